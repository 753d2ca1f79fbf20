//! What a caller asks for.

use std::path::{Path, PathBuf};

use ludarium_core::Stop;
use ludarium_core::settings::Values;
use ludarium_life::Edit;
use ludarium_referee::Confinement;
use ludarium_store::{Header, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Choices, Cluster, Contest, Error, PlayerSpec, Result, Start, Varied};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Job {
    /// Up to this turn, or until it is stopped.
    Simulate {
        steps: Option<u64>,
    },
    Evolve {
        generations: u64,
    },
    /// Another job, for each combination of settings and each of so many seeds.
    Sweep {
        job: Box<Job>,
        vary: Vec<Varied>,
        /// Each combination is also run with each of these sets of changes, one set at a time.
        #[serde(default)]
        but: Vec<Vec<(String, String)>>,
        seeds: u64,
    },
    #[serde(untagged)]
    Contest(Contest),
}

impl Job {
    /// What its length is counted in.
    pub fn unit(&self) -> &'static str {
        match self {
            Self::Simulate { .. } => "turn",
            Self::Evolve { .. } => "generation",
            Self::Sweep { .. } => "run",
            Self::Contest(_) => "game",
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Simulate { .. } => "simulate",
            Self::Evolve { .. } => "evolve",
            Self::Sweep { .. } => "sweep",
            Self::Contest(contest) => contest.name(),
        }
    }

    /// What a new run file says of itself.
    pub(crate) fn header(&self, world: &str, seed: u64, settings: Values) -> Header {
        Header { world: world.into(), job: serde_json::json!(self), seed, settings: settings.into(), hash: None }
    }

    /// The header of a run that is to go on as this job, and so is no longer finished.
    pub(crate) fn reopening(&self, header: Header) -> Header {
        Header { job: serde_json::json!(self), hash: None, ..header }
    }
}

#[derive(Deserialize, TS)]
#[ts(rename = "JobRequest")]
pub struct Request {
    pub world: String,
    pub job: Job,
    /// For `evolve`, at most the one to start from.
    pub players: Vec<PlayerSpec>,
    /// The opponents in `evolve`.
    #[serde(default)]
    #[ts(as = "Option<Vec<PlayerSpec>>", optional)]
    pub against: Vec<PlayerSpec>,
    #[serde(flatten)]
    pub choices: Choices,
    pub seed: Option<u64>,
    /// What a simulation begins with, if not the first bot.
    #[ts(optional)]
    pub start: Option<Start>,
    /// Turns a second.
    #[ts(optional)]
    pub max_speed: Option<f64>,
}

/// What is to be different when a job is resumed.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Changes {
    /// Late entries.
    pub add: Vec<PlayerSpec>,
    /// Mended entries. Each takes the place of the player with its name, whose games are played again.
    pub replace: Vec<PlayerSpec>,
    /// A new total, in the unit of the job.
    pub rounds: Option<u64>,
    pub games: Option<u64>,
    pub steps: Option<u64>,
    pub generations: Option<u64>,
    /// Whether a simulation forgets its total and runs until it is stopped.
    pub endless: bool,
    /// Made before a simulation goes on.
    pub edits: Vec<Edit>,
    pub max_speed: Option<f64>,
    /// Whether to launch the file's programs even if this user has never run them.
    pub trusted: bool,
    /// Only its launchers are used.
    #[serde(skip)]
    pub choices: Choices,
}

impl Changes {
    /// Whether it asks only for what is `allowed`: `players`, `edits`, or a total in a unit such as `rounds`.
    pub(crate) fn asks_only(&self, allowed: &[&str]) -> bool {
        let asked = [
            ("players", !self.add.is_empty() || !self.replace.is_empty()),
            ("edits", !self.edits.is_empty()),
            ("rounds", self.rounds.is_some()),
            ("games", self.games.is_some()),
            ("steps", self.steps.is_some()),
            ("generations", self.generations.is_some()),
        ];
        asked.iter().all(|(what, is_asked)| !is_asked || allowed.contains(what))
    }
}

pub enum Destination {
    File(PathBuf),
    /// Under the first free name.
    Folder(PathBuf),
}

impl Destination {
    /// Where runs go unless a file is named.
    pub const USUAL_FOLDER: &str = "runs";

    pub fn of(file: Option<PathBuf>) -> Self {
        file.map_or(Self::Folder(Self::USUAL_FOLDER.into()), Self::File)
    }

    /// Fails early, before any slow preparation, if the file is taken.
    pub(crate) fn check(&self) -> Result<&Path> {
        match self {
            Self::File(path) if path.exists() => {
                Err(ludarium_store::Error { path: path.clone(), problem: Problem::Exists }.into())
            }
            Self::File(path) | Self::Folder(path) => Ok(path),
        }
    }

    /// In a folder the name is `stem` and a number.
    pub(crate) fn create<T>(&self, stem: &str, mut create: impl FnMut(&Path) -> Result<T>) -> Result<T> {
        let is_taken = |error: &Error| matches!(error.file_problem(), Some(Problem::Exists | Problem::InUse));
        match self {
            Self::File(path) => create(path),
            Self::Folder(folder) => (1..)
                .map(|number| create(&folder.join(format!("{stem}-{number}.lud"))))
                .find(|attempt| !attempt.as_ref().is_err_and(is_taken))
                .expect("some name is free"),
        }
    }
}

/// How this machine runs a job. None of it is stored, and none of it changes a result.
#[derive(Clone)]
pub struct Host {
    pub threads: usize,
    pub confinement: Confinement,
    pub stop: Stop,
    /// Without one, all runs on its own threads.
    pub cluster: Option<Cluster>,
}

impl Host {
    pub fn new(threads: Option<usize>, confinement: Confinement, stop: Stop) -> Self {
        let all = || std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads: threads.unwrap_or_else(all), confinement, stop, cluster: None }
    }

    /// How many batches are under way at once.
    pub(crate) fn width(&self) -> usize {
        self.cluster.as_ref().map_or(self.threads, |cluster| cluster.width)
    }
}

/// Below 2^53, so that every JSON reader keeps it exact.
pub fn draw_seed() -> u64 {
    getrandom::u64().expect("the system has randomness") >> 11
}
