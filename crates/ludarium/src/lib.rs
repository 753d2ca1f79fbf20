//! The command line and the server. Both are thin fronts on `ludarium_lab`.

mod cli;
mod console;
mod page;
mod server;
mod signals;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use ludarium_lab::{Cluster, Error, Result, Worlds};

use crate::cli::Shell;
use crate::console::warn;
use crate::signals::Signals;

/// Reaches the cluster at an address, to keep so many batches out, or as many as suit it.
pub type Connect<'a> = &'a dyn Fn(&str, Option<usize>) -> Result<Cluster>;

/// The whole command, for these worlds. `words` begin with its own name.
pub fn main(worlds: Worlds, words: impl IntoIterator<Item = OsString>) -> ExitCode {
    let advice = "--cluster needs the command that comes with the Python package, and Dask";
    main_with_clusters(worlds, words, &|_, _| Err(Error::Usage(advice.into())))
}

/// The same for the Python package, which can reach a cluster.
pub fn main_with_clusters(worlds: Worlds, words: impl IntoIterator<Item = OsString>, connect: Connect) -> ExitCode {
    let shell = Shell { worlds, signals: Signals::default(), connect };
    cli::run(cli::Arguments::parse_from(words), &shell).unwrap_or_else(|error| {
        warn(format!("ludarium: {error}"));
        match error {
            Error::Stopped => shell.signals.exit_code(),
            _ if error.is_wrong_call() => ExitCode::from(2),
            _ => ExitCode::FAILURE,
        }
    })
}
