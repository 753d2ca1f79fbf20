//! All that depends on the system. `linux` confines and measures programs; `portable` only runs them.

mod files;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(test, not(target_os = "linux")))]
#[cfg_attr(target_os = "linux", allow(dead_code, reason = "built here only to be tested"))]
mod portable;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

pub(crate) use files::{give_to_owner, link, private_folder};
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use portable as system;
pub use system::{Core, check_confinement, cores};
pub(crate) use system::{KEEPS_WRITES_APART, Process, free_space, hand_over, is_own, readable};

pub(crate) struct Launch<'a> {
    pub(crate) program: &'a Path,
    pub(crate) arguments: &'a [String],
    /// The whole environment: nothing is inherited.
    pub(crate) environment: &'a [(&'static str, OsString)],
    /// The working folder, and the only one that a confined program can write in.
    pub(crate) folder: &'a Path,
    /// What else it can read. None if it runs unconfined.
    pub(crate) readable: Option<&'a [PathBuf]>,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux limits programs"))]
    pub(crate) largest_file: u64,
}

impl Launch<'_> {
    fn command(&self) -> Command {
        let mut command = Command::new(self.program);
        command.args(self.arguments).env_clear().envs(self.environment.iter().cloned()).current_dir(self.folder);
        command
    }
}

pub(crate) enum Output<'a> {
    Piece(&'a [u8]),
    Nothing,
    Closed,
}

/// Totals over a program and all its descendants.
#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) tasks: u64,
    pub(crate) memory: u64,
    /// Bytes in open files that no folder lists.
    pub(crate) unnamed_files: u64,
}

/// How a program has fared with the scheduler so far.
#[derive(Default)]
pub(crate) struct Effort {
    /// Processor time, by process.
    ran: BTreeMap<i32, Duration>,
    /// Time spent ready but not running, by thread.
    waited: BTreeMap<i32, Duration>,
    /// The core that it shares with its referee, and the time that a hypervisor has taken from that core.
    stolen: (usize, Duration),
}

impl Effort {
    #[cfg(test)]
    pub(crate) fn of_one_thread(ran: Duration, waited: Duration) -> Self {
        Self { ran: [(1, ran)].into(), waited: [(1, waited)].into(), ..Self::default() }
    }

    pub(crate) fn ran_since(&self, before: &Self) -> Duration {
        growth(&before.ran, &self.ran)
    }

    /// Its own waits do not count if processes came or went: the work of those that went is unknown, and may be what the
    /// rest waited for.
    pub(crate) fn waited_since(&self, before: &Self) -> Duration {
        let is_same = self.ran.keys().eq(before.ran.keys());
        let waited = if is_same { growth(&before.waited, &self.waited) } else { Duration::ZERO };
        let is_same_core = self.stolen.0 == before.stolen.0;
        waited + if is_same_core { self.stolen.1.saturating_sub(before.stolen.1) } else { Duration::ZERO }
    }
}

fn growth(before: &BTreeMap<i32, Duration>, after: &BTreeMap<i32, Duration>) -> Duration {
    after.iter().map(|(id, time)| time.saturating_sub(before.get(id).copied().unwrap_or_default())).sum()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Exited(i32),
    /// By what, in plain words.
    Killed(&'static str),
}

impl Ending {
    pub(crate) fn is_failure(self) -> bool {
        self != Self::Exited(0)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(code) => write!(out, "exited with code {code}"),
            Self::Killed(cause) => write!(out, "was ended by {cause}"),
        }
    }
}
