//! What every world stands on: keyed random streams, settings, and the [`World`] and [`Game`] traits.
//!
//! Nothing here touches a file, a clock or a process.

mod allowance;
mod analysis;
mod bits;
pub mod cholesky;
mod fault;
mod game;
mod json_lines;
mod picture;
mod playout;
mod protocol;
pub mod random;
mod report;
pub mod settings;
mod stop;
pub mod text;
mod world;

pub use allowance::Allowance;
pub use analysis::{Analysis, Depth, Slip};
pub use bits::bits;
pub use fault::{Fault, FaultKind};
pub use game::{Bout, BuiltIn, Game, Outcome, Player, Seat, Seeds};
pub use json_lines::{JsonLines, Spoken};
pub use picture::Picture;
pub use playout::{Ended, Playout, Recording};
pub use protocol::{Flow, Greeting, Limits, Protocol, Reply, Responder, Starter};
pub use report::{RuleUse, SeatReport};
pub use stop::Stop;
pub use world::{Refusal, World};
