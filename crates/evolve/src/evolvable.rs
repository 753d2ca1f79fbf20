use ludarium_core::{Bout, Game, Picture};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Genes, Settings};

/// A game whose strategies can be made from genes.
pub trait Evolvable: Game {
    /// Built-ins that learners are measured against. The last is the opponent when none is given.
    const YARDSTICKS: &'static [&'static str];

    fn breeding(settings: &Self::Settings) -> &Settings;

    /// The settings with those taken over that a run's ancestor decides, such as the shape of a brain.
    fn adopt(settings: &Self::Settings, _ancestor: &Self::Strategy) -> Self::Settings {
        settings.clone()
    }

    /// For a run without an ancestor.
    fn gene_count(settings: &Self::Settings) -> Result<usize, String>;

    fn genes_of(settings: &Self::Settings, ancestor: &Self::Strategy) -> Result<Genes, String>;

    fn express(settings: &Self::Settings, ancestor: Option<&Self::Strategy>, genes: &[f64]) -> Self::Strategy;

    /// As [`Game::read_strategy`] reads it.
    fn write_strategy(strategy: &Self::Strategy) -> String;

    /// The first is the one to watch.
    fn drills(settings: &Self::Settings) -> Vec<Drill<Self>>;

    /// Plays rounds of one drill, and marks the first `learners` seats of each.
    fn appraise(drill: &Drill<Self>, bouts: &[Bout<Self>], learners: usize) -> Vec<Appraisal>;

    /// How good a champion is, in rounds that come from `seed`. `opponents` are those of its exams, with their names.
    fn assess(
        settings: &Self::Settings,
        champion: &Self::Strategy,
        opponents: &[(&str, &Self::Strategy)],
        seed: u64,
    ) -> Vec<Finding>;

    /// Where the players of these rounds spend their time.
    fn map(_bouts: &[Bout<Self>]) -> Option<Picture> {
        None
    }
}

/// One kind of round that learners play.
pub struct Drill<G: Game> {
    pub board: G::Settings,
    pub seats: usize,
    pub is_duel: bool,
    /// Its rounds, as a share of the settings `rounds` and `exam_rounds`.
    pub share: f64,
    /// What it counts for in fitness. With 0 it is played only in exams, for its figures.
    pub weight: f64,
    /// The names of what it measures besides fitness.
    pub figures: &'static [&'static str],
}

/// One round.
#[derive(Serialize, Deserialize)]
pub struct Appraisal {
    pub agent_steps: u64,
    /// For each learner in turn, its fitness and then the drill's figures.
    pub marks: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Finding {
    pub key: String,
    pub about: String,
    pub value: f64,
    /// Whether the value is from 0 to 1, and reads best as a percentage.
    pub is_share: bool,
}
