//! A run file, understood: its world, its plan and its players. Opening one runs nothing that it names.

use std::sync::Arc;

use ludarium_store::{Header, Match, Player, RunFile};

use super::plan::Plan;
use super::roster;
use super::rules::Rules;
use crate::catalogue::CataloguedGame;
use crate::{Error, Result, Worlds};

/// What a run file says of its job.
pub(crate) struct Description {
    pub(crate) world: &'static dyn CataloguedGame,
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) plan: Plan,
    pub(crate) header: Header,
    pub(crate) players: Vec<Player>,
}

impl Description {
    pub(crate) fn read(worlds: Worlds, file: &RunFile) -> Result<Self> {
        let (header, players) = (file.header()?, file.players()?);
        let understand = || -> Result<_> {
            let world = worlds.game(&header.world)?;
            let rules =
                world.rules(None, header.settings.as_object().ok_or(Error::Failed("it has no settings".into()))?)?;
            let job = serde_json::from_value(header.job.clone()).map_err(|error| Error::Failed(error.to_string()))?;
            Ok((world, Plan::new(job, players.len(), &*rules, header.seed)?, rules))
        };
        let (world, plan, rules) = understand().map_err(|error| Error::not_understood(file, error))?;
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

pub struct ContestRun {
    pub(crate) file: RunFile,
    pub(crate) description: Box<Description>,
}

impl ContestRun {
    pub(crate) fn of(worlds: Worlds, file: RunFile) -> Result<Self> {
        Ok(Self { description: Description::read(worlds, &file)?.into(), file })
    }

    pub fn names(&self) -> Vec<String> {
        self.description.players.iter().map(|player| player.name.clone()).collect()
    }

    /// A player's place among the players.
    pub fn player(&self, name: &str) -> Result<usize> {
        roster::find_player(&self.description.players, name)
    }

    pub(crate) fn each_match(&self, visit: impl FnMut(Match) -> Result<()>) -> Result<()> {
        self.description.each_match(&self.file, visit)
    }
}
