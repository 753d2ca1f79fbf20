//! Reading an evolution's run file.

use std::ops::RangeInclusive;
use std::path::Path;

use ludarium_core::Stop;
use ludarium_core::settings::Values;
use ludarium_store::{Header, Player, RunFile};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::breeder::{Breeder, Stock};
use super::tables::{Assessment, Row};
use crate::contest::strategies;
use crate::run::job_of;
use crate::{
    CataloguedGame, Choices, Company, Error, Finding, Job, PlayerSpec, Progress, Reel, Result, Scores, SessionRequest,
    Worlds, Yardstick,
};

const CURVE_POINTS: u64 = 400;
/// The most copies of a champion that a person meets.
const CHAMPIONS_MET: usize = 9;
/// The note on the player that a run started from. The others are its opponents.
pub(super) const ANCESTOR: &str = "the run started from it";

pub struct EvolutionRun {
    pub(crate) file: RunFile,
    pub(crate) world: &'static dyn CataloguedGame,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Evolved {
    pub run: String,
    pub world: String,
    pub job: Job,
    pub seed: u64,
    pub hash: String,
    pub agent_steps: u64,
    /// Those that are done.
    pub generations: u64,
    pub evaluations: u64,
    pub finished: bool,
    #[ts(type = "Record<string, JsonValue>")]
    pub settings: Values,
    pub opponents: Vec<String>,
    /// The generation whose leader did best in the exam.
    pub champion: Option<Scores>,
    pub yardsticks: Vec<Yardstick>,
    /// How good the champion is, once the job has finished.
    pub findings: Vec<Finding>,
    /// The extension of a champion's file.
    pub strategy_file: &'static str,
}

/// Which of a generation's rounds to show.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct Screening {
    pub company: Company,
    /// By default, the number of the generation.
    pub round: Option<u64>,
}

/// Makes the training that `players` describe, before its first generation.
pub(super) fn breeder_of(
    world: &dyn CataloguedGame,
    players: &[Player],
    choices: &Choices,
    opponents_are_named: bool,
    seed: u64,
) -> Result<Box<dyn Breeder>> {
    let mut stock = Stock { choices, ancestor: None, opponents: Vec::new(), opponents_are_named, seed };
    for player in players {
        let strategy = strategies::of(world, player).ok_or_else(|| {
            let cause = player.problem.as_deref().unwrap_or("a program is too slow for the rounds of an evolution");
            Error::Usage(format!("{} cannot play: {cause}", player.name))
        })?;
        match player.note.as_deref() {
            Some(ANCESTOR) => stock.ancestor = Some(strategy),
            _ => stock.opponents.push(strategy),
        }
    }
    if stock.opponents.is_empty() && !world.about().yardsticks.is_empty() {
        return Err(Error::Usage("an evolution needs an opponent".into()));
    }
    world.breeder(&stock)
}

pub(super) fn stored_breeder(world: &dyn CataloguedGame, file: &RunFile) -> Result<Box<dyn Breeder>> {
    described_breeder(world, &file.header()?, &file.players()?).map_err(|it| Error::not_understood(file, it))
}

pub(crate) fn described_breeder(
    world: &dyn CataloguedGame,
    header: &Header,
    players: &[Player],
) -> Result<Box<dyn Breeder>> {
    let mut choices = Choices::default();
    choices.settings = header.settings.as_object().cloned().unwrap_or_default();
    breeder_of(world, players, &choices, false, header.seed)
}

/// The row of a generation, or of the last before it.
pub(super) fn row_before(file: &RunFile, generation: u64) -> Result<Option<Row>> {
    let query = "SELECT * FROM generations WHERE generation <= ? ORDER BY generation DESC LIMIT 1";
    Ok(file.select(query, &[generation])?.pop())
}

pub(super) fn champion(file: &RunFile) -> Result<Option<Row>> {
    row_before(file, u64::MAX)?.map_or(Ok(None), |newest| row_before(file, newest.scores.champion))
}

/// The text of a run's champion. An error continues "it cannot play: ".
pub(crate) fn champion_in(path: &Path, world: &str) -> Result<String, String> {
    let find = || {
        let file = RunFile::open(path)?;
        let has_evolved = file.header()?.world == world && matches!(job_of(&file)?, Job::Evolve { .. });
        if has_evolved { champion(&file) } else { Ok(None) }
    };
    let row = find().map_err(|error: Error| error.to_string())?;
    row.map(|row| row.leader).ok_or_else(|| format!("this run has no champion of {world}"))
}

pub(super) fn evolved(world: &dyn CataloguedGame, file: &RunFile) -> Result<Evolved> {
    let (header, newest) = (file.header()?, row_before(file, u64::MAX)?.map(|row| row.scores));
    let assessment: Option<Assessment> = file.select("SELECT * FROM assessment", &[])?.pop();
    let opponents = file.players()?.into_iter().filter(|player| player.note.as_deref() != Some(ANCESTOR));
    let so_far = |count: fn(&Scores) -> u64| newest.as_ref().map_or(0, count);
    Ok(Evolved {
        run: file.path().display().to_string(),
        world: header.world,
        job: job_of(file)?,
        seed: header.seed,
        agent_steps: so_far(|it| it.agent_steps),
        generations: so_far(|it| it.generation),
        evaluations: so_far(|it| it.evaluations),
        hash: newest.map_or_else(|| "0".repeat(32), |it| it.hash),
        finished: header.hash.is_some(),
        settings: header.settings.as_object().cloned().unwrap_or_default(),
        opponents: opponents.map(|player| player.name).collect(),
        champion: champion(file)?.map(|row| row.scores),
        yardsticks: file.select("SELECT * FROM yardsticks ORDER BY rowid", &[])?,
        findings: assessment.map(|it| it.findings).unwrap_or_default(),
        strategy_file: world.about().strategy_file.unwrap_or("txt"),
    })
}

impl EvolutionRun {
    pub(crate) fn of(worlds: Worlds, file: RunFile) -> Result<Self> {
        let world = worlds.game(&file.header()?.world).map_err(|error| Error::not_understood(&file, error))?;
        Ok(Self { file, world })
    }

    pub fn evolved(&self) -> Result<Evolved> {
        evolved(self.world, &self.file)
    }

    pub fn curves(&self) -> Result<Vec<Scores>> {
        self.spread(1..=self.newest()?)
    }

    /// Evenly spread, with the first and the last.
    pub(super) fn spread(&self, generations: RangeInclusive<u64>) -> Result<Vec<Scores>> {
        let (first, last) = generations.into_inner();
        let stride = last.saturating_sub(first).div_ceil(CURVE_POINTS).next_power_of_two();
        let chosen = (first..last).step_by(stride as usize).chain((first <= last).then_some(last));
        chosen.map(|generation| Ok(self.row(Some(generation))?.scores)).collect()
    }

    pub(super) fn newest(&self) -> Result<u64> {
        Ok(self.file.checkpoint_before(u64::MAX)?.unwrap_or(0))
    }

    /// By default the champion's.
    pub(super) fn row(&self, generation: Option<u64>) -> Result<Row> {
        let row = generation.map_or_else(|| champion(&self.file), |number| row_before(&self.file, number))?;
        match (row.filter(|row| generation.is_none_or(|it| it == row.scores.generation)), self.newest()?) {
            (Some(row), _) => Ok(row),
            (None, 0) => Err(Error::Usage("this run has not finished a generation yet".into())),
            (None, newest) => Err(Error::Usage(format!("this run has the generations from 1 to {newest}"))),
        }
    }

    pub fn reel(&self, generation: u64, screening: &Screening) -> Result<Reel> {
        let seats = self.world.rules(None, &self.evolved()?.settings)?.seats();
        if screening.company == Company::Alone && !seats.contains(&1) {
            return Err(Error::Usage(format!("nobody plays {} alone", self.world.name())));
        }
        let reel =
            stored_breeder(self.world, &self.file)?.reel(&self.row(Some(generation))?, screening, self.file.path());
        reel.map_err(|cause| Error::not_understood(&self.file, cause))
    }

    /// A person among copies of the champion.
    pub fn challenge(&self) -> Result<SessionRequest> {
        let seats = self.reel(self.row(None)?.scores.generation, &Screening::default())?.played.result.seats.len();
        let (champion, mut choices) = (PlayerSpec::named("champion", self.file.path()), Choices::default());
        choices.settings = self.evolved()?.settings;
        let seats = [None].into_iter().chain(vec![Some(champion); (seats - 1).clamp(1, CHAMPIONS_MET)]).collect();
        Ok(SessionRequest { world: self.world.name().into(), seats, choices })
    }

    /// Breeds every generation again.
    pub(crate) fn verify(&self, progress: &mut dyn FnMut(Progress)) -> Result<()> {
        let (mut breeder, newest) = (stored_breeder(self.world, &self.file)?, self.newest()?);
        for generation in 1..=newest {
            let (bred, stored) = (breeder.advance(&Stop::default()), row_before(&self.file, generation)?);
            // Peers are only there to be watched, and a file may have none.
            let agree = |(bred, it): (Row, Row)| {
                bred.peers.starts_with(&it.peers) && (bred.leader, bred.scores) == (it.leader, it.scores)
            };
            if !bred.zip(stored).is_some_and(agree) {
                return Err(self
                    .file
                    .damaged(format!("breeding it again does not give generation {generation}"))
                    .into());
            }
            progress(Progress { done: generation, detail: String::new() });
        }
        let sealed = self.file.header()?.hash;
        if self.file.checkpoint(newest)?.state != breeder.save() || sealed.is_some_and(|it| it != breeder.hash()) {
            return Err(self.file.damaged("its checkpoint or its final hash is not that of its generations").into());
        }
        Ok(())
    }
}
