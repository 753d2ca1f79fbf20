//! How brains are trained, and what makes one fit.

use std::sync::Arc;

use ludarium_core::{Bout, Game, Picture};
use ludarium_evolve::{Appraisal, Drill, Evolvable, Finding, Genes};

use crate::batch::{self, Ending, Fate};
use crate::{Agar, Mind, Selection, Settings, Setup, genes};

pub(crate) const ALONE_TICKS: u32 = 300;
const IN_COMPANY: &[&str] = &["wins", "food", "survival"];
const ALONE: &[&str] = &["alone"];

impl Evolvable for Agar {
    const YARDSTICKS: &'static [&'static str] = &["random", "greedy"];

    fn breeding(settings: &Settings) -> &ludarium_evolve::Settings {
        &settings.breeding
    }

    fn adopt(settings: &Settings, ancestor: &Mind) -> Settings {
        if let Mind::Brain(brain) = ancestor { genes::settings_for(settings, brain) } else { settings.clone() }
    }

    fn gene_count(settings: &Settings) -> Result<usize, String> {
        Ok(genes::count(settings))
    }

    fn genes_of(settings: &Settings, ancestor: &Mind) -> Result<Genes, String> {
        match ancestor {
            Mind::Brain(brain) => Ok(genes::of(settings, brain)),
            _ => Err("only a brain can be evolved. To train against a built-in, name it with --against".into()),
        }
    }

    fn express(settings: &Settings, _ancestor: Option<&Mind>, genes: &[f64]) -> Mind {
        Mind::Brain(Arc::new(genes::express(settings, genes)))
    }

    fn write_strategy(mind: &Mind) -> String {
        if let Mind::Brain(brain) = mind { brain.to_string() } else { unreachable!("genes make brains") }
    }

    fn drills(settings: &Settings) -> Vec<Drill<Self>> {
        let boards = Self::boards(settings);
        let part = 1.0 / boards.len() as f64;
        let alone_weight = if settings.selection == Selection::Fitness { settings.alone_weight } else { 0.0 };
        let drill = |board: &Settings, ticks, seats, share, weight, figures| Drill {
            board: Settings { ticks, cells_each: 1, ..board.clone() },
            seats,
            is_duel: false,
            share: share * part,
            weight: weight * part,
            figures,
        };
        let ticks = settings.ticks.min(settings.training_ticks);
        let in_company = boards.iter().map(|(_, it)| drill(it, ticks, settings.cells as usize, 1.0, 1.0, IN_COMPANY));
        // A lone cell costs a scan of every pellet, so it trains in a dish of at most the usual size.
        let lonely =
            |board: &Settings| Settings { pellets: board.pellets.min(Settings::default().pellets), ..board.clone() };
        let alone = boards.iter().map(|(_, it)| drill(&lonely(it), ALONE_TICKS, 1, 0.125, alone_weight, ALONE));
        in_company.chain(alone).collect()
    }

    fn appraise(Drill { board, figures, .. }: &Drill<Self>, bouts: &[Bout<Self>], learners: usize) -> Vec<Appraisal> {
        let setups: Vec<_> = bouts.iter().map(Setup::deal).collect();
        let endings = batch::play(board, &setups.iter().collect::<Vec<_>>());
        let appraisal = |(setup, ending): (&Setup, Ending)| {
            let (winner, width) = (ending.outcome(setup).winner, 1 + figures.len());
            let mut marks = vec![0.0; learners * width];
            for (cell, fate) in setup.cells.iter().zip(&ending.fates) {
                let seat = usize::from(cell.seat);
                match marks.get_mut(seat * width..(seat + 1) * width) {
                    Some([fitness, alone]) => (*fitness, *alone) = (food_share(board, fate), fate.pellets.into()),
                    Some(marks) => marks.copy_from_slice(&mark(board, fate, winner == Some(seat))),
                    None => {}
                }
            }
            Appraisal { agent_steps: ending.agent_steps, marks }
        };
        setups.iter().zip(endings).map(appraisal).collect()
    }

    fn assess(settings: &Settings, champion: &Mind, _opponents: &[(&str, &Mind)], seed: u64) -> Vec<Finding> {
        crate::assessment::assess(settings, champion, seed)
    }

    fn map(bouts: &[Bout<Self>]) -> Option<Picture> {
        Some(crate::picture::map(bouts))
    }
}

fn food_share(board: &Settings, fate: &Fate) -> f64 {
    f64::from(fate.pellets) / f64::from(board.pellets.max(1))
}

/// Fitness, and the figures of a round in company.
fn mark(board: &Settings, fate: &Fate, has_won: bool) -> [f64; 4] {
    let mass = f64::from(fate.mass) / f64::from(board.cells * board.start_mass + board.pellets);
    let survival = fate.eaten_at.map_or(1.0, |tick| f64::from(tick - 1) / f64::from(board.ticks));
    let fitness = match board.selection {
        Selection::Winner => mass,
        Selection::Fitness => {
            board.food_weight * food_share(board, fate)
                + board.survival_weight * survival
                + board.mass_weight * mass
                + board.win_weight * f64::from(has_won)
        }
    };
    [fitness, has_won.into(), fate.pellets.into(), survival]
}
