//! A run file of any kind. Opening one runs nothing that it names.

use std::io::Write;
use std::path::Path;
use std::time::UNIX_EPOCH;

use ludarium_store::RunFile;
use serde::Serialize;
use ts_rs::TS;

use crate::files::write_whole;
use crate::{
    Audience, ContestHandout, ContestRun, Error, EvolutionHandout, EvolutionRun, Export, Findings, Format, History,
    Job, LifeHandout, Progress, Reel, Report, Result, Screening, SweepRun, Worlds,
};

pub enum Run {
    Contest(ContestRun),
    Simulation(History),
    Evolution(EvolutionRun),
    Sweep(SweepRun),
}

/// A line in a list of runs.
#[derive(Serialize, TS)]
pub struct RunCard {
    pub world: String,
    pub job: Job,
    pub players: Vec<String>,
    /// Games, turns, generations or runs.
    pub done: u64,
    pub planned: Option<u64>,
    pub finished: bool,
    /// Seconds since 1970.
    pub modified: u64,
}

/// All that a page needs to show a run without a server.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Handout {
    Contest(Box<ContestHandout>),
    Simulation(Box<LifeHandout>),
    Evolution(Box<EvolutionHandout>),
    Sweep { findings: Box<Findings> },
}

pub(crate) fn job_of(file: &RunFile) -> Result<Job> {
    serde_json::from_value(file.header()?.job).map_err(|error| Error::not_understood(file, error))
}

/// A page that is passed on should not tell where the run was kept.
pub(crate) fn name_of(file: &RunFile) -> String {
    file.path().file_name().unwrap_or_default().display().to_string()
}

impl Run {
    pub fn open(worlds: Worlds, path: &Path) -> Result<Self> {
        let file = RunFile::open(path)?;
        Ok(match job_of(&file)? {
            Job::Contest(_) => Self::Contest(ContestRun::of(worlds, file)?),
            Job::Simulate { .. } => Self::Simulation(History { file }),
            Job::Evolve { .. } => Self::Evolution(EvolutionRun::of(worlds, file)?),
            Job::Sweep { .. } => Self::Sweep(SweepRun { file }),
        })
    }

    /// Whether a job, of any process, is writing to the file.
    pub fn is_live(path: &Path) -> bool {
        RunFile::is_live(path)
    }

    pub fn request_stop(path: &Path) -> Result<()> {
        Ok(RunFile::request_stop(path)?)
    }

    pub fn contest(self) -> Result<ContestRun> {
        if let Self::Contest(run) = self {
            Ok(run)
        } else {
            Err(Error::Usage("this run has no players or games".into()))
        }
    }

    pub fn history(self) -> Result<History> {
        if let Self::Simulation(run) = self {
            Ok(run)
        } else {
            Err(Error::Usage("this run is not a simulation".into()))
        }
    }

    pub fn evolution(self) -> Result<EvolutionRun> {
        if let Self::Evolution(run) = self { Ok(run) } else { Err(Error::Usage("nothing evolved in this run".into())) }
    }

    /// A contest's game, or a round of a generation.
    pub fn reel(self, number: u64, screening: &Screening) -> Result<Reel> {
        match self {
            Self::Evolution(run) => run.reel(number, screening),
            run => run.contest()?.reel(number),
        }
    }

    fn file(&self) -> &RunFile {
        let (Self::Contest(ContestRun { file, .. })
        | Self::Simulation(History { file })
        | Self::Evolution(EvolutionRun { file, .. })
        | Self::Sweep(SweepRun { file })) = self;
        file
    }

    pub fn card(&self) -> Result<RunCard> {
        let (file, job) = (self.file(), job_of(self.file())?);
        let (done, planned) = match (self, &job) {
            (Self::Contest(run), _) => (file.count_matches()?, Some(run.description.planned())),
            (Self::Sweep(run), _) => run.progress()?,
            (_, job) => (
                file.checkpoint_before(u64::MAX)?.unwrap_or(0),
                match *job {
                    Job::Simulate { steps } => steps,
                    Job::Evolve { generations } => Some(generations),
                    _ => None,
                },
            ),
        };
        let (header, modified) =
            (file.header()?, file.path().metadata().and_then(|it| it.modified()).unwrap_or(UNIX_EPOCH));
        Ok(RunCard {
            world: header.world,
            job,
            players: file.players()?.into_iter().map(|player| player.name).collect(),
            done,
            planned,
            finished: header.hash.is_some(),
            modified: modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
        })
    }

    /// What the job itself would report. With `in_full`, `play` lists its matches.
    pub fn report(&self, in_full: bool) -> Result<Report> {
        Ok(match self {
            Self::Contest(run) => Report::Contest(run.summary(in_full)?.into()),
            Self::Simulation(run) => Report::Simulation(run.totals()?.into()),
            Self::Evolution(run) => Report::Evolution(run.evolved()?.into()),
            Self::Sweep(run) => Report::Sweep(run.findings()?.into()),
        })
    }

    /// Plays the recording again, and checks it against what is stored.
    pub fn verify(&self, worlds: Worlds, progress: &mut dyn FnMut(Progress)) -> Result<Report> {
        self.file().check_pages()?;
        match self {
            Self::Contest(run) => run.verify()?,
            Self::Simulation(run) => run.verify(progress)?,
            Self::Evolution(run) => run.verify(progress)?,
            Self::Sweep(run) => run.verify(worlds, progress)?,
        }
        self.report(false)
    }

    pub fn export(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        match self {
            Self::Contest(run) => run.export(export, out),
            Self::Simulation(run) => run.export(export, out),
            Self::Evolution(run) => run.export(export, out),
            Self::Sweep(run) => run.export(export, out),
        }
    }

    /// The format that a file's name asks for.
    pub fn format_of(&self, path: &Path) -> Result<Format> {
        let own = match self {
            Self::Simulation(_) => Some("genome"),
            Self::Evolution(run) => run.world.about().strategy_file,
            Self::Contest(_) | Self::Sweep(_) => None,
        };
        Format::of(path, own.unwrap_or("txt"))
    }

    /// In the format of its extension. What a person may have edited is never written over.
    pub fn export_to(self, export: Export, path: &Path) -> Result<()> {
        match export.what.as_str() {
            "copy" => self.copy_to(path),
            "genome" | "champion" if path.exists() => Err(Error::Usage(format!(
                "{} exists already, and may have your edits; name another file",
                path.display()
            ))),
            _ => {
                let export = Export { format: self.format_of(path)?, ..export };
                write_whole(path, |file| {
                    self.export(&export, file)?;
                    if export.stop.requested() { Err(Error::Stopped) } else { Ok(()) }
                })
            }
        }
    }

    /// Only a contest's depends on its audience.
    pub fn handout(&self, audience: Audience) -> Result<Handout> {
        Ok(match self {
            Self::Contest(run) => Handout::Contest(run.handout(audience)?.into()),
            Self::Simulation(run) => Handout::Simulation(run.handout()?.into()),
            Self::Evolution(run) => Handout::Evolution(run.handout()?.into()),
            Self::Sweep(run) => {
                Handout::Sweep { findings: Findings { run: name_of(&run.file), ..run.findings()? }.into() }
            }
        })
    }

    /// A snapshot, as a new file.
    pub(crate) fn copy_to(self, path: &Path) -> Result<()> {
        let (Self::Contest(ContestRun { file, .. })
        | Self::Simulation(History { file })
        | Self::Evolution(EvolutionRun { file, .. })
        | Self::Sweep(SweepRun { file })) = self;
        Ok(file.copy_to(path)?)
    }
}
