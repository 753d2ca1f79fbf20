//! A run file, understood: its world, its plan and its players. Opening one runs nothing that it names.

use std::path::Path;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use ludarium_store::{Header, Match, Player, RunFile};
use serde::Serialize;
use ts_rs::TS;

use crate::job::Plan;
use crate::rules::Rules;
use crate::{Catalogued, Error, Job, Result, Worlds, roster};

/// What a run file says of its job.
pub(crate) struct Description {
    pub(crate) world: &'static dyn Catalogued,
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) plan: Plan,
    pub(crate) header: Header,
    pub(crate) players: Vec<Player>,
}

impl Description {
    pub(crate) fn read(worlds: Worlds, file: &RunFile) -> Result<Self> {
        let (header, players) = (file.header()?, file.players()?);
        let unknown = |cause: String| {
            Error::Failed(format!("{} is damaged, or needs a newer Ludarium: {cause}", file.path().display()))
        };
        let understand = || {
            let world = worlds.get(&header.world)?;
            let rules =
                world.rules(None, header.settings.as_object().ok_or(Error::Failed("it has no settings".into()))?)?;
            let job = serde_json::from_value(header.job.clone()).map_err(|error| Error::Failed(error.to_string()))?;
            Ok((world, Plan::new(job, players.len(), &*rules, header.seed)?, rules))
        };
        let (world, plan, rules) = understand().map_err(|error: Error| unknown(error.to_string()))?;
        Ok(Self { world, rules, plan, header, players })
    }

    /// The games that the job has in all; for `compare`, at most.
    pub(crate) fn planned(&self) -> u64 {
        self.plan.games_among(self.players.iter().filter(|player| player.problem.is_none()).count())
    }

    /// Shows `visit` every match in order. What it sees is safe to index with.
    pub(crate) fn each_match(&self, file: &RunFile, mut visit: impl FnMut(Match) -> Result<()>) -> Result<()> {
        file.each_match(|played| visit(self.vet(file, played)?))
    }

    pub(crate) fn vet(&self, file: &RunFile, played: Match) -> Result<Match> {
        let fits = (1..=self.plan.last_game).contains(&played.game) && {
            let fixture = self.plan.schedule.fixture(played.game - 1);
            let mut named = played.winner.iter().chain(played.fault.as_ref().map(|(culprit, _)| culprit));
            (fixture.board, &fixture.seats, fixture.seats.len()) == (played.board, &played.seats, played.scores.len())
                && named.all(|player| played.seats.contains(player))
        };
        if fits {
            Ok(played)
        } else {
            Err(file.damaged(format!("game {} is not one of this job's", played.game)).into())
        }
    }
}

pub struct Run {
    pub(crate) file: RunFile,
    pub(crate) description: Description,
}

/// A line in a list of runs.
#[derive(Serialize, TS)]
pub struct RunCard {
    pub world: String,
    pub job: Job,
    pub players: Vec<String>,
    pub games: u64,
    pub planned: u64,
    pub finished: bool,
    /// Seconds since 1970.
    pub modified: u64,
}

impl Run {
    pub fn open(worlds: Worlds, path: &Path) -> Result<Self> {
        let file = RunFile::open(path)?;
        Ok(Self { description: Description::read(worlds, &file)?, file })
    }

    /// Whether a job, of any process, is writing to the file.
    pub fn is_live(path: &Path) -> bool {
        RunFile::is_live(path)
    }

    pub fn request_stop(path: &Path) -> Result<()> {
        Ok(RunFile::request_stop(path)?)
    }

    pub fn card(&self) -> Result<RunCard> {
        let Description { header, plan, players, .. } = &self.description;
        let modified = self.file.path().metadata().and_then(|metadata| metadata.modified()).unwrap_or(UNIX_EPOCH);
        Ok(RunCard {
            world: header.world.clone(),
            job: plan.job,
            players: players.iter().map(|player| player.name.clone()).collect(),
            games: self.file.count_matches()?,
            planned: self.description.planned(),
            finished: header.hash.is_some(),
            modified: modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
        })
    }

    /// A player's place among the players.
    pub fn player(&self, name: &str) -> Result<usize> {
        roster::find_player(&self.description.players, name)
    }

    /// A snapshot, as a new file.
    pub fn copy_to(self, path: &Path) -> Result<()> {
        Ok(self.file.copy_to(path)?)
    }

    pub(crate) fn each_match(&self, visit: impl FnMut(Match) -> Result<()>) -> Result<()> {
        self.description.each_match(&self.file, visit)
    }
}
