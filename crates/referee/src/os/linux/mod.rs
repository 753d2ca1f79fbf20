//! Programs on Linux: confined without privileges or namespaces, measured through `/proc`, and pinned to a core.
#![allow(unsafe_code)]

mod census;
mod cores;
mod files;
mod process;
mod sandbox;
mod seccomp;

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

pub use cores::{Core, cores};
pub(crate) use files::readable;
pub(crate) use process::Process;
pub use sandbox::check_confinement;

/// A program's output is a pipe in packet mode, where one read returns one write.
pub(crate) const KEEPS_WRITES_APART: bool = true;

/// Gives this core to the program that was just written to. A quick one has answered by the time that this returns,
/// which spares a `poll` and its timer: half the cost of a move.
pub(crate) fn hand_over() {
    rustix::thread::sched_yield();
}

pub(crate) fn free_space(path: &Path) -> Option<u64> {
    rustix::fs::statvfs(path).ok().map(|disk| disk.f_bavail * disk.f_frsize)
}

pub(crate) fn is_own(metadata: &Metadata) -> bool {
    metadata.uid() == rustix::process::geteuid().as_raw()
}
