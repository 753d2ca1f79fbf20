use std::path::{Path, PathBuf};

use ludarium_store::RunFile;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::run::job_of;
use crate::{Error, Job, Result};

const MOST_RUNS: u64 = 10_000;

/// A setting, and the values to try, as they were typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Varied {
    pub key: String,
    pub values: Vec<String>,
}

/// Runs are numbered from 1, all variants of one seed before the next seed.
pub(super) struct Plan {
    pub(super) job: Job,
    /// Every combination of the varied values, as pairs of a key and a value.
    pub(super) variants: Vec<Vec<(String, String)>>,
    pub(super) runs: u64,
}

impl Plan {
    pub(super) fn new(sweep: &Job) -> Result<Self> {
        let wrong = |cause: &str| Err(Error::Usage(cause.into()));
        let Job::Sweep { job, vary, but, seeds } = sweep else { return wrong("this is not a sweep") };
        match **job {
            Job::Sweep { .. } => return wrong("a sweep cannot sweep sweeps"),
            Job::Simulate { steps: None } => return wrong("each run of a sweep must end: give --steps"),
            _ => {}
        }
        let runs = vary.iter().fold(seeds.saturating_mul(1 + but.len() as u64), |runs, varied| {
            runs.saturating_mul(varied.values.len() as u64)
        });
        if !(1..=MOST_RUNS).contains(&runs) {
            return wrong(&format!("a sweep has from 1 to {MOST_RUNS} runs, and this comes to {runs}"));
        }
        let mut variants = vec![Vec::new()];
        for (index, Varied { key, values }) in vary.iter().enumerate() {
            if vary[..index].iter().any(|earlier| earlier.key == *key) {
                return wrong(&format!("`{key}` is varied twice"));
            }
            let extend = |before: &Vec<_>| {
                values.iter().map(|value| [&before[..], &[(key.clone(), value.clone())]].concat()).collect::<Vec<_>>()
            };
            variants = variants.iter().flat_map(extend).collect();
        }
        let changes = [&[Vec::new()], &but[..]].concat();
        let variants =
            changes.iter().flat_map(|it| variants.iter().map(|variant| [&variant[..], it].concat())).collect();
        Ok(Self { job: (**job).clone(), variants, runs })
    }

    pub(super) fn of(file: &RunFile) -> Result<Self> {
        Self::new(&job_of(file)?).map_err(|error| Error::not_understood(file, error))
    }

    pub(super) fn variant_of(&self, run: u64) -> usize {
        (run.wrapping_sub(1) % self.variants.len() as u64) as usize
    }

    /// Every variant meets the same seeds: the sweep's own, and those after it.
    pub(super) fn seed_of(&self, run: u64, first: u64) -> u64 {
        first.wrapping_add((run - 1) / self.variants.len() as u64)
    }

    pub(super) fn label(&self, variant: usize) -> String {
        let parts: Vec<_> = self.variants[variant].iter().map(|(key, value)| format!("{key}={value}")).collect();
        if parts.is_empty() { if self.variants.len() > 1 { "as given" } else { "all" }.into() } else { parts.join(" ") }
    }
}

pub(super) fn folder_of(sweep: &Path) -> PathBuf {
    sweep.with_extension("runs")
}

/// Where the runs are made, until the sweep's own file is there. So what a kill leaves is known not to be anyone's work.
pub(super) fn draft_of(sweep: &Path) -> PathBuf {
    sweep.with_extension("runs-new")
}

pub(super) fn path_of(sweep: &Path, run: u64) -> PathBuf {
    folder_of(sweep).join(format!("{run}.lud"))
}
