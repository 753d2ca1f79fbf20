//! Cram: two players take turns to cover two free, neighbouring cells with a domino. The last to move wins.

mod board;
mod dialect;
mod game;
mod players;
mod protocol;
mod responder;
mod settings;

pub use board::{Board, Cell, Domino, Misfit};
pub use dialect::Dialect;
pub use game::{Cram, Frame, Setup};
pub use players::Strategy;
pub use protocol::Lines;
pub use settings::Settings;
