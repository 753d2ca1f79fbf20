//! The army language.
//!
//! Text goes through `lexer`, `sentence` (one line, by the table in `grammar`), `outline` (blocks), `resolve` (names and
//! types) and `lint` to become an [`Army`], which a [`Commander`] carries out. The first three never fail: what they cannot
//! read is reported and left out, so the same code serves the command line, the formatter and the editor.

mod advice;
mod command;
mod diagnostic;
mod editing;
mod evaluate;
mod format;
mod grammar;
mod layout;
mod lexer;
mod lint;
mod outline;
mod phrases;
mod program;
mod rehearsal;
mod resolve;
mod sentence;
mod sketch;
mod sources;
mod term;
mod tile;

pub use command::Commander;
pub use editing::{Analysis, Completion, Highlight, Picture, Problem, Question, Role, analyse};
pub use format::format;
pub use phrases::reference;
pub use program::{Army, Tune};
pub use sources::{STANDARD, pack};
