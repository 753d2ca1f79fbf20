//! A job of any kind, from its request to its report.

use std::path::Path;

use ludarium_store::{RunFile, Writer};
use serde::Serialize;
use ts_rs::TS;

use crate::contest::Field;
use crate::run::job_of;
use crate::{
    Changes, ContestWork, Destination, Error, Evolution, Evolved, Findings, Host, Job, Request, Result, Simulation,
    Summary, Sweep, Totals, Worlds, draw_seed,
};

/// A job whose run file is open, ready to run.
pub enum Work {
    Contest(Box<ContestWork>),
    Simulation(Box<Simulation>),
    Evolution(Box<Evolution>),
    Sweep(Box<Sweep>),
}

/// What is ahead of a job as it starts.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Outlook {
    pub seed: u64,
    /// What is counted: a game, a turn, a generation or a run.
    pub unit: &'static str,
    /// None if it runs until it is stopped.
    pub left: Option<u64>,
    pub planned: Option<u64>,
    pub may_end_early: bool,
    pub at_once: usize,
    /// If every program took all the time that it may. None if no program plays.
    pub longest_seconds: Option<f64>,
}

impl Outlook {
    /// Of a job that does one thing at a time, to its end, with no programs.
    pub(crate) fn new(seed: u64, unit: &'static str, left: Option<u64>, planned: Option<u64>) -> Self {
        Self { seed, unit, left, planned, may_end_early: false, at_once: 1, longest_seconds: None }
    }
}

pub struct Progress {
    pub done: u64,
    pub detail: String,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Report {
    Contest(Box<Summary>),
    Simulation(Box<Totals>),
    Evolution(Box<Evolved>),
    Sweep(Box<Findings>),
}

impl Report {
    pub fn is_finished(&self) -> bool {
        match self {
            Self::Contest(summary) => summary.finished,
            Self::Simulation(totals) => totals.finished,
            Self::Evolution(evolved) => evolved.finished,
            Self::Sweep(findings) => findings.finished,
        }
    }
}

impl Work {
    pub fn start(worlds: Worlds, request: &Request, destination: &Destination, host: Host) -> Result<Self> {
        let seed = request.seed.unwrap_or_else(draw_seed);
        Ok(match request.job {
            Job::Contest(job) => {
                let (world, field) =
                    (worlds.game(&request.world)?, Field::muster(worlds, request, job, destination, &host)?);
                Self::Contest(ContestWork::start(world, job, &field, &request.choices, seed, destination, host)?.into())
            }
            Job::Simulate { steps } => {
                crate::simulation::check_speed(request.max_speed)?;
                let life = Simulation::first_world(worlds, request, &request.choices, seed)?;
                Self::Simulation(
                    Simulation::begin(life, steps, destination, "life", host)?
                        .with_max_speed(request.max_speed)?
                        .into(),
                )
            }
            Job::Evolve { generations } => Self::Evolution(
                Evolution::start(worlds, request, &request.choices, generations, seed, destination, host)?.into(),
            ),
            Job::Sweep { .. } => Self::Sweep(Sweep::start(worlds, request, seed, destination, host)?.into()),
        })
    }

    pub fn resume(worlds: Worlds, path: &Path, changes: &Changes, host: Host) -> Result<Self> {
        let opened = Writer::resume(path).map_err(Error::from).and_then(|writer| Ok((job_of(&writer)?, writer)));
        Ok(match opened {
            Ok((Job::Contest(_), writer)) => Self::Contest(ContestWork::resume(worlds, writer, changes, host)?.into()),
            Ok((Job::Evolve { .. }, writer)) => {
                Self::Evolution(Evolution::resume(worlds, writer, changes, host)?.into())
            }
            Ok((Job::Sweep { .. }, writer)) => Self::Sweep(Sweep::resume(worlds, writer, changes, host)?.into()),
            Ok((Job::Simulate { .. }, writer)) => {
                Self::Simulation(Simulation::resume(path, Some(writer), changes, host)?.into())
            }
            Err(error) if error.damaged_simulation().is_some() => {
                Self::Simulation(Simulation::resume(path, None, changes, host)?.into())
            }
            Err(error) => return Err(error),
        })
    }

    /// Resumes a simulation up to the total in `request`, which may be the very request that began it.
    pub fn continue_with(worlds: Worlds, path: &Path, request: &Request, host: Host) -> Result<Self> {
        let Job::Simulate { steps } = request.job else {
            return Err(Error::Usage("only a simulation can be continued".into()));
        };
        let (file, choices) = (RunFile::open_cut(path)?, &request.choices);
        let (header, asked) = (file.header()?, choices.resolve(worlds.get(&request.world)?)?);
        let has_chosen = choices.preset.is_some() || !choices.settings.is_empty();
        let differs =
            asked.iter().find(|(key, value)| has_chosen && header.settings.get(key).is_some_and(|it| it != *value));
        let began = match differs {
            _ if !matches!(job_of(&file)?, Job::Simulate { .. }) => Some("another kind of job".into()),
            Some((key, _)) => Some(format!("{key} = {}", header.settings[key])),
            None => request.seed.filter(|&seed| seed != header.seed).map(|_| format!("the seed {}", header.seed)),
        };
        if let Some(began) = began {
            let advice = "Give the options that it began with, or none; `resume --set` changes a setting";
            return Err(Error::Usage(format!("{} began with {began}. {advice}", path.display())));
        }
        drop(file);
        Self::resume(
            worlds,
            path,
            &Changes { steps, endless: steps.is_none(), max_speed: request.max_speed, ..Changes::default() },
            host,
        )
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Contest(work) => work.writer.path(),
            Self::Simulation(work) => work.path(),
            Self::Evolution(work) => work.path(),
            Self::Sweep(work) => work.path(),
        }
    }

    pub fn outlook(&self) -> Outlook {
        match self {
            Self::Contest(work) => work.outlook(),
            Self::Simulation(work) => work.outlook(),
            Self::Evolution(work) => work.outlook(),
            Self::Sweep(work) => work.outlook(),
        }
    }

    /// What the user should know before it runs.
    pub fn notes(&self) -> Vec<String> {
        match self {
            Self::Contest(work) => work.notes(),
            Self::Simulation(work) => work.note.iter().cloned().collect(),
            Self::Evolution(_) | Self::Sweep(_) => Vec::new(),
        }
    }

    /// Does what is left. A stop is no error: the report is then unfinished. With `in_full`, `play` lists its matches.
    pub fn run(self, in_full: bool, progress: &mut dyn FnMut(Progress)) -> Result<Report> {
        let path = self.path().to_owned();
        let report = match self {
            Self::Contest(work) => work.run(in_full, progress).map(|summary| Report::Contest(summary.into())),
            Self::Simulation(work) => work.run(progress).map(|totals| Report::Simulation(totals.into())),
            Self::Evolution(work) => work.run(progress).map(|evolved| Report::Evolution(evolved.into())),
            Self::Sweep(work) => work.run(progress).map(|findings| Report::Sweep(findings.into())),
        };
        report.map_err(|error| {
            Error::Failed(format!("{error}. What was saved is kept: resume {} to go on", path.display()))
        })
    }
}
