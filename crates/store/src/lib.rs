//! Run files: one SQLite database for each job, which can be read while it grows and after a crash.
//!
//! While a job writes, the file has SQLite's log and a lock file beside it. At rest it is alone.

mod beside;
mod checkpoints;
mod draft;
mod error;
mod lock;
mod matches;
mod reader;
mod rows;
mod salvage;
mod tables;
mod writer;

pub use checkpoints::{CHECKPOINTS, Checkpoint};
pub use draft::Draft;
pub use error::{Error, Problem};
pub use matches::MATCHES;
pub use reader::RunFile;
pub use rows::{Details, Header, Log, Match, Player};
pub use salvage::Salvaged;
pub use writer::Writer;

/// The version of the layout of the tables.
const FORMAT: i32 = 1;
/// "Ludr", in the database header.
const APPLICATION_ID: i32 = 0x4C75_6472;
