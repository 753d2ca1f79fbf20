//! `compare`'s test, fed in the order of the games however they finish.

use std::collections::BTreeMap;

use ludarium_arena::{Comparison, Elo, Verdict};
use ludarium_store::Match;
use serde::Serialize;
use ts_rs::TS;

use super::plan::Plan;
use crate::Contest;

const TRACE_POINTS: usize = 400;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Decision {
    pub verdict: Verdict,
    pub llr: f64,
    /// The ratio, either side of 0, at which the test decides.
    pub llr_bound: f64,
    /// The new player's advantage.
    #[serde(flatten)]
    pub elo: Elo,
    pub distinct_games: u64,
    /// Whether it ended because games kept repeating.
    pub repeating: bool,
    /// Games and the ratio after them, evenly thinned.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<(u64, f64)>>", optional)]
    pub trace: Vec<(u64, f64)>,
}

pub(crate) struct Sequence {
    comparison: Comparison,
    /// The new player's half points and the digest, for games that wait for an earlier one.
    waiting: BTreeMap<u64, (usize, u64)>,
    trace: Vec<(u64, f64)>,
    trace_step: u64,
}

impl Sequence {
    pub(crate) fn of(plan: &Plan) -> Option<Self> {
        let Contest::Compare { elo0, elo1, .. } = plan.job else { return None };
        let comparison = Comparison::new(elo0, elo1, plan.schedule.boards);
        Some(Self { comparison, waiting: BTreeMap::new(), trace: vec![(0, 0.0)], trace_step: 2 })
    }

    pub(crate) fn add(&mut self, played: &Match) {
        let half_points = played.winner.map_or(1, |winner| if winner == 0 { 2 } else { 0 });
        self.waiting.insert(played.game, (half_points, played.digest));
        while !self.is_decided() && [1, 2].iter().all(|next| self.waiting.contains_key(&(self.games() + next))) {
            let [a, b] = [(); 2].map(|()| self.waiting.pop_first().expect("both are there").1);
            self.comparison.add_pair(a.0 + b.0, [a.1, b.1]);
            if self.games().is_multiple_of(self.trace_step) {
                self.trace.push((self.games(), self.comparison.llr()));
            }
            if self.trace.len() > TRACE_POINTS {
                self.trace_step *= 2;
                self.trace.retain(|(games, _)| games.is_multiple_of(self.trace_step));
            }
        }
    }

    /// The games that the test has taken.
    pub(crate) fn games(&self) -> u64 {
        self.comparison.games()
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.comparison.verdict().is_some()
    }

    pub(crate) fn decision(mut self) -> Decision {
        self.trace.push((self.games(), self.comparison.llr()));
        self.trace.dedup();
        Decision {
            verdict: self.comparison.verdict().unwrap_or(Verdict::Undecided),
            llr: self.comparison.llr(),
            llr_bound: Comparison::bound(),
            elo: self.comparison.elo(),
            distinct_games: self.comparison.distinct_games(),
            repeating: self.comparison.verdict() == Some(Verdict::Undecided),
            trace: self.trace,
        }
    }
}
