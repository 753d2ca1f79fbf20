//! An army's genes are its `tune` numbers, each scaled so that its range runs from -1 to 1.

use ludarium_army::{Army, Tune};
use ludarium_core::{Bout, Seeds};
use ludarium_evolve::{Appraisal, Drill, Evolvable, Finding, Genes};
use rayon::prelude::*;

use crate::{Battle, General, Settings};

const BATTLES_ASSESSED: u64 = 100;
const MOST_OPPONENTS_ASSESSED: usize = 10;
const NEEDS_TUNES: &str = "`evolve battle` improves an army that has lines such as `tune alarm = 3 between 1 and 10`";

fn army(general: &General) -> Option<&Army> {
    if let General::Army(army) = general { Some(army) } else { None }
}

fn middle_and_reach(Tune { least, most, .. }: &Tune) -> (f64, f64) {
    ((least + most) as f64 / 2.0, (most - least + 1) as f64 / 2.0)
}

/// The first player's points and its share of the value left. It has the second seat in about half the battles.
fn fight(bout: &Bout<Battle>) -> (f64, f64, u64) {
    let seat = (bout.seeds.game & 1) as usize;
    let ended = Bout { seats: vec![bout.seats[seat], bout.seats[1 - seat]], ..*bout }.play();
    (
        ended.outcome.winner.map_or(0.5, |winner| f64::from(winner == seat)),
        ended.outcome.scores[seat],
        ended.agent_steps,
    )
}

impl Evolvable for Battle {
    const YARDSTICKS: &'static [&'static str] = &["rush", "legion"];

    fn breeding(settings: &Settings) -> &ludarium_evolve::Settings {
        &settings.breeding
    }

    fn gene_count(_settings: &Settings) -> Result<usize, String> {
        Err(format!("{NEEDS_TUNES}; name its file"))
    }

    fn genes_of(_settings: &Settings, ancestor: &General) -> Result<Genes, String> {
        let gene = |tune: Tune| {
            let (middle, reach) = middle_and_reach(&tune);
            (tune.value as f64 - middle) / reach
        };
        let genes: Genes = army(ancestor).into_iter().flat_map(Army::tunes).map(gene).collect();
        if genes.is_empty() { Err(format!("{NEEDS_TUNES}, and this one has none")) } else { Ok(genes) }
    }

    fn express(_settings: &Settings, ancestor: Option<&General>, genes: &[f64]) -> General {
        let army = ancestor.and_then(army).expect("only an army has genes");
        let value = |(tune, gene): (Tune, &f64)| {
            let (middle, reach) = middle_and_reach(&tune);
            (middle + gene * reach).round() as i64
        };
        General::Army(army.retuned(army.tunes().zip(genes).map(value)))
    }

    fn write_strategy(general: &General) -> String {
        army(general).map(Army::text).unwrap_or_default()
    }

    fn drills(settings: &Settings) -> Vec<Drill<Self>> {
        vec![Drill { board: settings.clone(), seats: 2, is_duel: true, share: 1.0, weight: 1.0, figures: &["wins"] }]
    }

    fn appraise(_drill: &Drill<Self>, bouts: &[Bout<Self>], learners: usize) -> Vec<Appraisal> {
        let appraise = |bout| {
            let (points, share, agent_steps) = fight(bout);
            let marks =
                [(points, share), (1.0 - points, 1.0 - share)].map(|(points, share)| [points.midpoint(share), points]);
            Appraisal { agent_steps, marks: marks[..learners].concat() }
        };
        bouts.iter().map(appraise).collect()
    }

    fn assess(board: &Settings, champion: &General, opponents: &[(&str, &General)], seed: u64) -> Vec<Finding> {
        let against = |&(name, opponent): &(&str, &General)| {
            let halves = |battle| {
                let seeds = Seeds::of_round(seed, battle);
                (2.0 * fight(&Bout { board, seats: vec![Some(champion), Some(opponent)], seeds, is_duel: true }).0)
                    as u64
            };
            let value =
                (0..BATTLES_ASSESSED).into_par_iter().map(halves).sum::<u64>() as f64 / (2 * BATTLES_ASSESSED) as f64;
            Finding {
                key: format!("wins_against_{name}"),
                about: format!("Battles won against {name}"),
                value,
                is_share: true,
            }
        };
        let tune = |Tune { name, value, least, most, .. }| Finding {
            about: format!(
                "{name}, between {least} and {most}{}",
                if [least, most].contains(&value) { "; a wider range may do better" } else { "" }
            ),
            key: name,
            value: value as f64,
            is_share: false,
        };
        opponents
            .iter()
            .take(MOST_OPPONENTS_ASSESSED)
            .map(against)
            .chain(army(champion).into_iter().flat_map(Army::tunes).map(tune))
            .collect()
    }
}
