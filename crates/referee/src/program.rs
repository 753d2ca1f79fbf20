//! A built entry, ready to be launched any number of times.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ludarium_core::Limits;

use crate::Luggage;
use crate::bot::MEGABYTE;
use crate::os::{Launch, Process};
use crate::tree::{Scratch, Tree};
use crate::workshop::Yard;

/// A command with its tools found.
pub(crate) struct Invocation {
    /// Absolute, or relative to the working folder.
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<String>,
    pub(crate) environment: Vec<(&'static str, OsString)>,
    /// None if it runs unconfined.
    pub(crate) readable: Option<Vec<PathBuf>>,
}

impl Invocation {
    pub(crate) fn spawn(&self, folder: &Path, limits: &Limits, seed: u64) -> io::Result<Process> {
        // Left alone the JVM sizes its heap by the whole machine, and writes under /tmp.
        let java_options =
            format!("-Xmx{}m -XX:-UsePerfData \"-Djava.io.tmpdir={}\"", limits.memory * 3 / 4, folder.display());
        let mut environment = self.environment.clone();
        environment.extend([
            ("HOME", folder.into()),
            (if cfg!(windows) { "TEMP" } else { "TMPDIR" }, folder.into()),
            ("LANG", "C.UTF-8".into()),
            ("JAVA_TOOL_OPTIONS", java_options.into()),
            ("LUDARIUM_MOVE_TIME", limits.move_time.to_string().into()),
            // 31 bits fit every language's plain integer.
            ("LUDARIUM_SEED", (seed >> 33).to_string().into()),
        ]);
        Process::spawn(&Launch {
            program: &folder.join(&self.program),
            arguments: &self.arguments,
            environment: &environment,
            folder,
            readable: self.readable.as_deref(),
            largest_file: (limits.disk + 1) * MEGABYTE,
        })
    }
}

pub struct Program {
    pub(crate) invocation: Invocation,
    /// The entry's files as they were when the job began, and what its build made.
    pub(crate) stage: Scratch,
    pub(crate) tree: Tree,
    pub(crate) words: BTreeMap<String, String>,
    pub(crate) digest: String,
    pub(crate) yard: Arc<Yard>,
    pub(crate) luggage: Option<Luggage>,
}

impl Program {
    /// Of the entry's files, before any build.
    pub fn digest(&self) -> &str {
        &self.digest
    }

    /// If its workshop was packing.
    pub fn luggage(&self) -> Option<&Luggage> {
        self.luggage.as_ref()
    }

    /// Starts it in a fresh copy of its files. A running executable cannot be written to, so that is not copied.
    pub(crate) fn launch(&self, limits: &Limits, seed: u64) -> io::Result<(Process, Scratch)> {
        let scratch = Scratch::new_in(self.yard.path(), "game-")?;
        self.tree.copy(self.stage.path(), scratch.path(), Some(&self.invocation.program))?;
        Ok((self.invocation.spawn(scratch.path(), limits, seed)?, scratch))
    }
}
