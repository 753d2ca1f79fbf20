//! A champion's report card: how well it eats and fights, and whether it shows the signs of the corner puzzle.

use ludarium_core::text::count;
use ludarium_core::{Bout, Game, Seeds};
use ludarium_evolve::Finding;
use rayon::prelude::*;

use crate::batch::{self, Ending};
use crate::dish::MOST_LANES;
use crate::evolving::ALONE_TICKS;
use crate::{Agar, Mind, Settings, Setup};

/// Each test has as many rounds as hold this many cells.
const CELLS_PLAYED: u32 = 40_960;
const CELLS_WATCHED: u32 = 160;
/// A corner is where both coordinates are this near to a wall, from the edge of the cell.
const CORNER: f32 = 0.2;

pub(crate) fn assess(settings: &Settings, champion: &Mind, seed: u64) -> Vec<Finding> {
    let (boards, mut findings) = (Agar::boards(settings), Vec::new());
    for (label, board) in &boards {
        let board = Settings { cells_each: 1, ..board.clone() };
        for (key, about, value, is_share) in (Tests { board, champion, seed }).run() {
            let (key, about) = if boards.len() > 1 {
                (format!("{key}_{label}"), format!("{about} ({label})"))
            } else {
                (key.into(), about)
            };
            findings.push(Finding { key, about, value, is_share });
        }
    }
    findings
}

struct Tests<'a> {
    board: Settings,
    champion: &'a Mind,
    seed: u64,
}

impl Tests<'_> {
    fn run(&self) -> [(&'static str, String, f64, bool); 7] {
        let (cells, champion) = (self.board.cells as usize, self.champion);
        let alone = |mind| {
            let board = Settings { ticks: ALONE_TICKS, ..self.board.clone() };
            self.mean(&board, &[mind], |_, ending| Some(ending.fates[0].pellets.into()))
        };
        let wins = |others| {
            let seats: Vec<_> = [champion].into_iter().chain(std::iter::repeat_n(others, cells - 1)).collect();
            self.mean(&self.board, &seats, |setup, ending| Some(f64::from(ending.outcome(setup).winner == Some(0))))
        };
        let cornered = self.mean(&self.board, &vec![champion; cells], |setup, ending| {
            let winner = ending.outcome(setup).winner?;
            let fate = ending.fates[setup.cells.iter().position(|cell| usize::from(cell.seat) == winner)?];
            let radius = self.board.size_and_speed(fate.mass as i32).0;
            Some(f64::from(fate.place.iter().all(|&along| along + radius > 1.0 - CORNER)))
        });
        let ([corner_time, straightness], others) = (self.habits(), count(cells as u64 - 1, "cell"));
        [
            ("alone", format!("Pellets eaten alone in {ALONE_TICKS} ticks"), alone(champion), false),
            ("greedy_alone", "The same for greedy".into(), alone(&Mind::Greedy), false),
            ("beats_random", format!("Rounds won against {others} of random"), wins(&Mind::Random), true),
            ("beats_greedy", format!("Rounds won against {others} of greedy"), wins(&Mind::Greedy), true),
            (
                "upper_right",
                "Among copies of itself: winners that end in the upper right corner".into(),
                cornered,
                true,
            ),
            ("corner_time", "Time in any corner while food remains".into(), corner_time, true),
            ("straightness", "Distance from the start over distance travelled".into(), straightness, true),
        ]
    }

    fn bout<'a>(&self, board: &'a Settings, seats: &[&'a Mind], round: u64) -> Bout<'a, Agar> {
        let seeds = Seeds::of_round(self.seed, round);
        Bout { board, seats: seats.iter().copied().map(Some).collect(), seeds, is_duel: false }
    }

    /// Over the rounds in which there is something to `measure`.
    fn mean(&self, board: &Settings, seats: &[&Mind], measure: impl Fn(&Setup, &Ending) -> Option<f64> + Sync) -> f64 {
        let rounds: Vec<_> = (0..CELLS_PLAYED.div_ceil(board.cells.max(10)).into()).collect();
        let play = |rounds: &[u64]| -> Vec<_> {
            let setups: Vec<_> = rounds.iter().map(|&round| Setup::deal(&self.bout(board, seats, round))).collect();
            let endings = batch::play(board, &setups.iter().collect::<Vec<_>>());
            setups.iter().zip(&endings).filter_map(|(setup, ending)| measure(setup, ending)).collect()
        };
        let values: Vec<_> = rounds.par_chunks(MOST_LANES).flat_map_iter(play).collect();
        if values.is_empty() { 0.0 } else { values.iter().sum::<f64>() / values.len() as f64 }
    }

    /// The share of time in corners, and the straightness of paths.
    fn habits(&self) -> [f64; 2] {
        let cells = self.board.cells as usize;
        let watch = |round: u32| {
            let (mut in_corners, mut with_food, mut travelled) = (0.0, 0.0, 0.0);
            let mut trips = vec![(None::<[i32; 2]>, [0.0f64; 2]); cells];
            Agar::watch(&self.bout(&self.board, &vec![self.champion; cells], round.into()), |Agar { dish, .. }| {
                for cell in &dish.cells {
                    let (now, (before, net)) = ([cell.x[0], cell.y[0]], &mut trips[cell.id[0] as usize]);
                    let before = before.replace(now).unwrap_or(now);
                    let step = [0, 1].map(|axis| f64::from(dish.space.length(now[axis].wrapping_sub(before[axis]))));
                    (*net, travelled) = ([net[0] + step[0], net[1] + step[1]], travelled + length(step));
                    if !dish.pellets.is_empty() {
                        let is_near_wall =
                            |at: &i32| (*at as f32).abs() + cell.radius[0] > (1.0 - CORNER) * dish.space.scale();
                        (in_corners, with_food) =
                            (in_corners + f64::from(now.iter().all(is_near_wall)), with_food + 1.0);
                    }
                }
            });
            [in_corners, with_food, trips.iter().map(|&(_, net)| length(net)).sum(), travelled]
        };
        let rounds: Vec<_> = (0..CELLS_WATCHED.div_ceil(self.board.cells)).into_par_iter().map(watch).collect();
        let total = |part: usize| rounds.iter().map(|round| round[part]).sum::<f64>();
        [0, 2].map(|part| total(part) / total(part + 1).max(f64::MIN_POSITIVE))
    }
}

fn length([x, y]: [f64; 2]) -> f64 {
    (x * x + y * y).sqrt()
}
