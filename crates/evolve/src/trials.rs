//! Seating candidates at rounds, playing those on all threads, and averaging the marks in a fixed order.

use ludarium_core::random::{Stream, derive, derive_path};
use ludarium_core::{Bout, Seeds, Stop};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::post::Away;
use crate::{Appraisal, Drill, Evolvable};

/// No more rounds than this wait to be added up.
const ROUNDS_IN_HAND: usize = 1 << 16;

/// One candidate's means.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub fitness: f64,
    pub figures: Vec<(&'static str, f64)>,
}

/// The marks that a training would give these candidates, on the current rayon pool. With no opponents they meet each
/// other. None if it was stopped.
pub fn score<G: Evolvable>(
    settings: &G::Settings,
    candidates: &[G::Strategy],
    opponents: &[G::Strategy],
    seed: u64,
    stop: &Stop,
) -> Option<Vec<Marks>> {
    let trials = Trials::<G> { candidates, opponents, rounds: G::breeding(settings).rounds, seed, stop, away: None };
    Some(trials.run(G::drills(settings).iter().filter(|drill| drill.weight > 0.0))?.0)
}

/// Every candidate plays the same rounds, so that luck in the start counts for little.
pub(crate) struct Trials<'a, G: Evolvable> {
    pub(crate) candidates: &'a [G::Strategy],
    /// With none, the candidates meet each other.
    pub(crate) opponents: &'a [G::Strategy],
    pub(crate) rounds: u32,
    pub(crate) seed: u64,
    pub(crate) stop: &'a Stop,
    pub(crate) away: Option<Away<'a, G>>,
}

/// The candidates that learn from one round.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Table {
    round: u64,
    learners: Vec<usize>,
}

impl<G: Evolvable> Trials<'_, G> {
    /// Each candidate's marks, and the agent steps that they took. None if it was stopped.
    pub(crate) fn run<'d>(&self, drills: impl Iterator<Item = &'d Drill<G>>) -> Option<(Vec<Marks>, u64)> {
        let drills: Vec<_> = drills.collect();
        let drill = |(index, drill): (usize, &&Drill<G>)| self.drill(drill, index as u64);
        let results: Vec<_> = drills.par_iter().enumerate().map(drill).collect::<Option<_>>()?;
        let mut marks = vec![Marks::default(); self.candidates.len()];
        for (drill, (means, _)) in drills.iter().zip(&results) {
            for (marks, means) in marks.iter_mut().zip(means) {
                marks.fitness += drill.weight * means[0];
                for (&name, mean) in drill.figures.iter().zip(&means[1..]) {
                    let part = mean / drills.iter().filter(|other| other.figures.contains(&name)).count() as f64;
                    match marks.figures.iter_mut().find(|(known, _)| *known == name) {
                        Some((_, total)) => *total += part,
                        None => marks.figures.push((name, part)),
                    }
                }
            }
        }
        Some((marks, results.iter().map(|(_, agent_steps)| agent_steps).sum()))
    }

    fn drill(&self, drill: &Drill<G>, key: u64) -> Option<(Vec<Vec<f64>>, u64)> {
        let (seed, width) = (derive(self.seed, key), 1 + drill.figures.len());
        let rounds = (f64::from(self.rounds) * drill.share).ceil() as u64;
        let mut sums = vec![(vec![0.0; width], 0.0); self.candidates.len()];
        let (mut tables, mut agent_steps) = ((0..rounds).flat_map(|round| self.tables(drill, seed, round)), 0);
        loop {
            let tables: Vec<_> = tables.by_ref().take(ROUNDS_IN_HAND).collect();
            if tables.is_empty() {
                break;
            }
            let play = |tables: &[Table]| match &self.away {
                _ if self.stop.requested() => None,
                Some(away) => away.play(drill, seed, tables, self.stop),
                None => Some(self.play(drill, seed, tables)),
            };
            let share = self.away.as_ref().map_or(1, |away| tables.len().div_ceil(away.post.width));
            let pieces = tables.par_chunks(share.next_multiple_of(G::SIDE_BY_SIDE)).with_max_len(1);
            let played: Vec<Vec<Appraisal>> = pieces.map(play).collect::<Option<_>>()?;
            for (table, appraisal) in tables.iter().zip(played.iter().flatten()) {
                agent_steps += appraisal.agent_steps;
                for (&learner, marks) in table.learners.iter().zip(appraisal.marks.chunks(width)) {
                    let (totals, count) = &mut sums[learner];
                    totals.iter_mut().zip(marks).for_each(|(total, mark)| *total += mark);
                    *count += 1.0;
                }
            }
        }
        let means = sums.into_iter().map(|(totals, count)| totals.iter().map(|total| total / count).collect());
        Some((means.collect(), agent_steps))
    }

    /// Where candidates meet each other, some play twice so that every table is full.
    fn tables(&self, drill: &Drill<G>, seed: u64, round: u64) -> Vec<Table> {
        let mut order: Vec<_> = (0..self.candidates.len()).collect();
        let learners = if self.opponents.is_empty() { drill.seats } else { 1 };
        if learners > 1 {
            Stream::new(derive_path(seed, [round, 2])).shuffle(&mut order);
        }
        let table =
            |first| Table { round, learners: (first..first + learners).map(|at| order[at % order.len()]).collect() };
        (0..order.len()).step_by(learners).map(table).collect()
    }

    pub(crate) fn play(&self, drill: &Drill<G>, seed: u64, tables: &[Table]) -> Vec<Appraisal> {
        let bout = |table: &Table| {
            drill.bout(table.learners.iter().map(|&it| &self.candidates[it]), self.opponents, seed, table.round)
        };
        G::appraise(drill, &tables.iter().map(bout).collect::<Vec<_>>(), tables[0].learners.len())
    }
}

impl<G: Evolvable> Drill<G> {
    /// The learners take the first seats, and the `others` take turns at the rest.
    pub(crate) fn bout<'a>(
        &'a self,
        learners: impl Iterator<Item = &'a G::Strategy>,
        others: &'a [G::Strategy],
        seed: u64,
        round: u64,
    ) -> Bout<'a, G> {
        let others = others.iter().cycle().skip(round as usize % others.len().max(1));
        Bout {
            board: &self.board,
            seats: learners.chain(others).take(self.seats).map(Some).collect(),
            seeds: Seeds::of_round(seed, round),
            is_duel: self.is_duel,
        }
    }
}
