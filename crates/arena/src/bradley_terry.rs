//! One joint fit of all ratings: the first mover's log odds are its rating, less the other's, plus a shared advantage.
//!
//! Updating ratings game by game was rejected, since the result would depend on the order of the games.

use crate::elo::{Elo, POINTS, Z_95, logistic};
use ludarium_core::cholesky::Cholesky;

/// A normal prior, about 700 Elo wide, keeps a player who never lost finite and makes the ratings average 0.
const PRIOR_PRECISION: f64 = 1.0 / 16.0;

/// A player is apart from the pack if its distance from the middle one is this many times less certain than most.
const OUTLYING: f64 = 3.0;

/// All the games that `first` began against `second`.
#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    pub first: usize,
    pub second: usize,
    pub games: u64,
    /// What `first` scored: 1 for a win, ½ for a draw.
    pub points: f64,
    /// How many of the games differ. A repeated game is no new evidence, so only these narrow the intervals.
    pub distinct_games: u64,
}

#[derive(Clone, Debug)]
pub struct Ratings {
    pub players: Vec<Elo>,
    pub first_move: Elo,
}

pub fn fit(players: usize, pairings: &[Pairing]) -> Ratings {
    let strengths = most_likely_strengths(players, pairings);
    let precision = curvature(&strengths, pairings, |pairing| pairing.distinct_games);
    let mean = strengths[..players].iter().sum::<f64>() / players as f64;
    let pack = pack(&strengths[..players], &precision);
    let rating = |index: usize| {
        let is_player = index < players;
        let mut contrast = vec![0.0; players + 1];
        pack.iter().filter(|_| is_player).for_each(|&player| contrast[player] = -1.0 / pack.len() as f64);
        contrast[index] += 1.0;
        let elo = POINTS * (strengths[index] - if is_player { mean } else { 0.0 });
        let margin = POINTS * Z_95 * precision.inverse_form(&contrast).sqrt();
        Elo { elo, elo_low: elo - margin, elo_high: elo + margin }
    };
    Ratings { players: (0..players).map(rating).collect(), first_move: rating(players) }
}

/// The players whose average the intervals are measured from: usually all. One that loses every game could be anywhere
/// far below, and its doubt would widen everyone's interval alike, which says nothing of who is better.
fn pack(strengths: &[f64], precision: &Cholesky) -> Vec<usize> {
    let middle_of = |values: &[f64]| {
        let mut order: Vec<_> = (0..values.len()).collect();
        order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
        order.get(values.len() / 2).copied().unwrap_or(0)
    };
    let middle = middle_of(strengths);
    let doubt = |player: usize| {
        let mut contrast = vec![0.0; strengths.len() + 1];
        contrast[player] += 1.0;
        contrast[middle] -= 1.0;
        precision.inverse_form(&contrast).sqrt()
    };
    let doubts: Vec<_> = (0..strengths.len()).map(doubt).collect();
    let usual = middle_of(&doubts);
    (0..doubts.len()).filter(|&player| doubts[player] <= OUTLYING * doubts[usual]).collect()
}

/// Each player's log odds and then the first move's, by Newton's method.
fn most_likely_strengths(players: usize, pairings: &[Pairing]) -> Vec<f64> {
    let mut strengths = vec![0.0; players + 1];
    for _ in 0..200 {
        let mut gradient: Vec<f64> = strengths.iter().map(|strength| -PRIOR_PRECISION * strength).collect();
        for pairing in pairings {
            let surprise = pairing.points - pairing.games as f64 * logistic(pairing.advantage(&strengths));
            pairing.terms(players).into_iter().for_each(|(index, sign)| gradient[index] += sign * surprise);
        }
        let step = curvature(&strengths, pairings, |pairing| pairing.games).solve(&gradient);
        // The curvature changes by a factor of at most e for each unit of log odds, so a step this short gains.
        let reach = pairings.iter().map(|pairing| pairing.advantage(&step).abs()).fold(0.0, f64::max);
        strengths.iter_mut().zip(&step).for_each(|(strength, step)| *strength += step / reach.max(1.0));
        if reach < 1e-9 {
            break;
        }
    }
    strengths
}

fn curvature(strengths: &[f64], pairings: &[Pairing], weight: impl Fn(&Pairing) -> u64) -> Cholesky {
    let mut matrix = vec![vec![0.0; strengths.len()]; strengths.len()];
    matrix.iter_mut().enumerate().for_each(|(index, row)| row[index] = PRIOR_PRECISION);
    for pairing in pairings {
        let chance = logistic(pairing.advantage(strengths));
        let information = weight(pairing) as f64 * chance * (1.0 - chance);
        let terms = pairing.terms(strengths.len() - 1);
        for (row, row_sign) in terms {
            terms.into_iter().for_each(|(column, sign)| matrix[row][column] += row_sign * sign * information);
        }
    }
    Cholesky::of(&matrix)
}

impl Pairing {
    /// The strengths that make up the first mover's advantage, with their signs.
    fn terms(&self, players: usize) -> [(usize, f64); 3] {
        [(self.first, 1.0), (self.second, -1.0), (players, 1.0)]
    }

    fn advantage(&self, strengths: &[f64]) -> f64 {
        self.terms(strengths.len() - 1).into_iter().map(|(index, sign)| sign * strengths[index]).sum()
    }
}
