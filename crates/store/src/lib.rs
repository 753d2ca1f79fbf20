//! Run files: one SQLite database for each job, which can be read while it grows and after a crash.
//!
//! While a job writes, the file has SQLite's log and a lock file beside it. At rest it is alone.

mod error;
mod lock;
mod reader;
mod rows;
mod writer;

pub use error::{Error, Problem};
pub use reader::RunFile;
pub use rows::{Details, Header, Log, Match, Player};
pub use writer::Writer;

/// The version of the layout in `schema.sql`.
const FORMAT: i32 = 1;
/// "Ludr", in the database header.
const APPLICATION_ID: i32 = 0x4C75_6472;
