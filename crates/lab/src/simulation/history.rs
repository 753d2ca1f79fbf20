//! Reading a world's past. Any turn is a checkpoint and a replay from it.

use ludarium_core::settings::{Values, values_of};
use ludarium_core::text::count;
use ludarium_life::{Clade, Crew, Figures, Life, Phylogeny};
use ludarium_store::RunFile;
use serde::Serialize;
use ts_rs::TS;

use crate::run::job_of;
use crate::{Error, Job, Progress, RecordedEdit, Result, Sample};

pub struct History {
    pub(crate) file: RunFile,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Totals {
    pub run: String,
    pub world: String,
    pub job: Job,
    pub seed: u64,
    pub hash: String,
    #[serde(flatten)]
    pub figures: Figures,
    /// The turn at which this run's history begins.
    pub first_step: u64,
    pub finished: bool,
    /// The last turn in which a bot ran, if none is left.
    pub extinct_at: Option<u64>,
    /// The living ones.
    pub clades: usize,
    /// Of the clades that have lived on prey, the one with most bots over time.
    #[ts(skip)]
    pub predators: Option<Clade>,
    /// As they are now, after any edits.
    #[ts(type = "Record<string, JsonValue>")]
    pub settings: Values,
}

impl Totals {
    pub(super) fn of(file: &RunFile, life: &Life) -> Result<Self> {
        let (header, (figures, clades)) = (file.header()?, life.survey());
        Ok(Self {
            run: file.path().display().to_string(),
            world: header.world,
            job: job_of(file)?,
            seed: header.seed,
            hash: life.hash(),
            figures,
            first_step: first_step(file)?,
            finished: header.hash.is_some(),
            extinct_at: life.extinction(),
            clades: clades.len(),
            predators: greatest_clade(file, "diet = 'prey'")?,
            settings: values_of(life.settings()),
        })
    }
}

pub(super) fn first_step(file: &RunFile) -> Result<u64> {
    Ok(file.checkpoint_after(0)?.ok_or_else(|| file.damaged("it has no checkpoint"))?)
}

pub(super) fn newest_step(file: &RunFile) -> Result<u64> {
    file.checkpoint_before(u64::MAX)?.map_or_else(|| first_step(file), Ok)
}

pub(super) fn phylogeny(file: &RunFile) -> Result<Phylogeny> {
    Ok(file.select::<Clade>("SELECT * FROM clades ORDER BY id", &[])?.into_iter().collect())
}

/// The clade with most bots over time, of those that meet a condition in SQL.
pub(super) fn greatest_clade(file: &RunFile, condition: &'static str) -> Result<Option<Clade>> {
    Ok(file.select(&format!("SELECT * FROM clades WHERE {condition} ORDER BY weight DESC, id LIMIT 1"), &[])?.pop())
}

/// The edits after one turn, up to and including another.
pub(super) fn edits_between(file: &RunFile, after: u64, until: u64) -> Result<Vec<RecordedEdit>> {
    Ok(file.select("SELECT step, edit FROM edits WHERE step > ? AND step <= ? ORDER BY step, id", &[after, until])?)
}

pub(super) fn load(file: &RunFile, step: u64) -> Result<Life> {
    let checkpoint = file.checkpoint(step)?;
    let life = Life::from_bytes(&checkpoint.state).filter(|life| life.turn() == step && life.hash() == checkpoint.hash);
    Ok(life.ok_or_else(|| file.damaged(format!("the checkpoint of turn {step} does not match its hash")))?)
}

/// The latest sound checkpoint that is not after `step`.
pub(super) fn load_before(file: &RunFile, step: u64) -> Result<Life> {
    let (mut next, mut failure) = (file.checkpoint_before(step)?, None);
    while let Some(step) = next {
        match load(file, step) {
            Ok(life) => return Ok(life),
            Err(error) => failure = failure.or(Some(error)),
        }
        next = step.checked_sub(1).map_or(Ok(None), |earlier| file.checkpoint_before(earlier))?;
    }
    Err(failure.unwrap_or_else(|| file.damaged("it has no checkpoint").into()))
}

/// Runs `life` on to `turn`, making the recorded edits on the way.
pub(super) fn replay(file: &RunFile, life: &mut Life, turn: u64, crew: &Crew) -> Result<()> {
    for RecordedEdit { step, edit } in edits_between(file, life.turn(), turn)? {
        life.advance_to(step, crew);
        life.edit(&edit).map_err(|cause| file.damaged(format!("the edit at turn {step} cannot be made: {cause}")))?;
    }
    life.advance_to(turn, crew);
    Ok(())
}

pub(super) fn crew_for(life: &Life) -> Crew {
    Crew::new(std::thread::available_parallelism().map_or(1, usize::from), life.settings())
}

impl History {
    pub fn totals(&self) -> Result<Totals> {
        Totals::of(&self.file, &load(&self.file, newest_step(&self.file)?)?)
    }

    /// `turn` itself if the run has it; by default the newest.
    pub(super) fn vet(&self, turn: Option<u64>) -> Result<u64> {
        let (first, newest) = (first_step(&self.file)?, newest_step(&self.file)?);
        Some(turn.unwrap_or(newest)).filter(|turn| (first..=newest).contains(turn)).ok_or_else(|| {
            Error::Usage(format!("this run has the turns from {first} to {newest}, and not {}", turn.unwrap_or(newest)))
        })
    }

    /// By default at the newest turn.
    pub fn world_at(&self, turn: Option<u64>) -> Result<Life> {
        let turn = self.vet(turn)?;
        let mut life = load_before(&self.file, turn)?;
        let crew = crew_for(&life);
        replay(&self.file, &mut life, turn, &crew).map(|()| life)
    }

    /// Moves `life` to a later turn, by way of a checkpoint if that is shorter.
    pub(super) fn wind(&self, life: &mut Life, turn: u64, crew: &Crew) -> Result<()> {
        if self.file.checkpoint_before(turn)?.is_some_and(|step| step > life.turn()) {
            *life = load_before(&self.file, turn)?;
        }
        replay(&self.file, life, turn, crew)
    }

    /// Replays the whole run from its first checkpoint, past every other and every row of figures.
    pub(crate) fn verify(&self, progress: &mut dyn FnMut(Progress)) -> Result<()> {
        let file = &self.file;
        let mut life = load(file, first_step(file)?)?;
        let (crew, newest) = (crew_for(&life), newest_step(file)?);
        let differs = |what: &str, turn| {
            Err(file.damaged(format!("replaying it does not give the {what} of turn {turn}")).into())
        };
        for step in file.numbers("SELECT step FROM checkpoints UNION SELECT steps FROM figures ORDER BY 1", &[])? {
            replay(file, &mut life, step.min(newest), &crew)?;
            let (figures, samples) =
                (life.survey().0, file.select::<Sample>("SELECT * FROM figures WHERE steps = ?", &[step])?);
            if samples.iter().any(|sample| sample.figures != figures) {
                return differs("figures", step);
            }
            if file.checkpoint_before(step)? == Some(step) && load(file, step)?.hash() != life.hash() {
                return differs("checkpoint", step);
            }
            progress(Progress { done: step, detail: count(figures.bots, "bot") });
        }
        if file.header()?.hash.is_some_and(|sealed| sealed != life.hash()) {
            differs("final hash", life.turn())
        } else {
            Ok(())
        }
    }
}
