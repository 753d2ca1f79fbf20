//! Is the new player better? A generalised sequential probability ratio test on pairs of games.

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;

use crate::elo::{Elo, POINTS, head_to_head, logistic, scored};

/// Both kinds of error are this likely.
const ERROR_RATE: f64 = 0.05;
/// With no new game in this many pairs on each board, playing on would teach nothing.
const STALE_PAIRS: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Better,
    NotBetter,
    Undecided,
}

/// The evidence so far for `elo1` against `elo0`.
#[derive(Clone, Debug)]
pub struct Comparison {
    elo0: f64,
    elo1: f64,
    patience: u64,
    /// Pairs in which the new player scored 0, ½, 1, 1½ and 2.
    counts: [f64; 5],
    pairs: u64,
    seen: [BTreeSet<u64>; 2],
    stale_pairs: u64,
    llr: f64,
}

impl Comparison {
    pub fn new(elo0: f64, elo1: f64, boards: usize) -> Self {
        let patience = STALE_PAIRS * boards as u64;
        Self { elo0, elo1, patience, counts: [0.0; 5], pairs: 0, seen: Default::default(), stale_pairs: 0, llr: 0.0 }
    }

    /// The ratio, either side of 0, at which the test decides.
    pub fn bound() -> f64 {
        libm::log((1.0 - ERROR_RATE) / ERROR_RATE)
    }

    /// `half_points` is the new player's score in the pair, from 0 to 4. Equal digests mark a repeated game.
    pub fn add_pair(&mut self, half_points: usize, digests: [u64; 2]) {
        self.counts[half_points] += 1.0;
        self.pairs += 1;
        let fresh = self.seen[0].insert(digests[0]) | self.seen[1].insert(digests[1]);
        self.stale_pairs = if fresh { 0 } else { self.stale_pairs + 1 };
        self.llr = self.weight() * log_likelihood_ratio(&self.counts, self.elo0, self.elo1);
    }

    /// None while more games could help.
    pub fn verdict(&self) -> Option<Verdict> {
        if self.llr >= Self::bound() {
            Some(Verdict::Better)
        } else if self.llr <= -Self::bound() {
            Some(Verdict::NotBetter)
        } else {
            (self.stale_pairs >= self.patience).then_some(Verdict::Undecided)
        }
    }

    pub fn llr(&self) -> f64 {
        self.llr
    }

    pub fn games(&self) -> u64 {
        2 * self.pairs
    }

    pub fn distinct_games(&self) -> u64 {
        (self.seen[0].len() + self.seen[1].len()) as u64
    }

    pub fn elo(&self) -> Elo {
        head_to_head(&self.counts, self.weight())
    }

    fn weight(&self) -> f64 {
        self.distinct_games() as f64 / self.games().max(1) as f64
    }
}

/// How much likelier `counts` (as for [`head_to_head`]) are at `elo1` than at `elo0`, as a natural logarithm.
pub fn log_likelihood_ratio(counts: &[f64], elo0: f64, elo1: f64) -> f64 {
    // A score that has not occurred must stay possible, or some means could not be had at all.
    let samples = scored(counts).map(|(score, count)| (score, if count == 0.0 { 1e-3 } else { count }));
    let best_fit = |elo: f64| best_fit_with_mean(samples.clone(), logistic(elo / POINTS));
    best_fit(elo1) - best_fit(elo0)
}

/// The log likelihood of the samples under the likeliest distribution with this mean, less that under their own.
///
/// That distribution divides each frequency by `1 + tilt * (score - mean)`, for the one tilt that gives it the mean.
fn best_fit_with_mean(samples: impl Iterator<Item = (f64, f64)> + Clone, mean: f64) -> f64 {
    let (mut low, mut high, mut tilt) = (-1.0 / (1.0 - mean), 1.0 / mean, 0.0);
    for _ in 0..200 {
        let (mut excess, mut slope) = (0.0, 0.0);
        for (score, count) in samples.clone() {
            let term = (score - mean) / (1.0 + tilt * (score - mean));
            excess += count * term;
            slope += count * term * term;
        }
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
        let step = excess / slope;
        if step.abs() < 1e-12 {
            break;
        }
        // Newton's step where it stays between the bounds, otherwise bisection.
        tilt = if low < tilt + step && tilt + step < high { tilt + step } else { (low + high) / 2.0 };
    }
    samples.map(|(score, count)| -count * libm::log1p(tilt * (score - mean))).sum()
}
