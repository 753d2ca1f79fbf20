//! `play`, `tournament` and `compare`: one job with three schedules, for any game.

pub(crate) mod away;
mod check;
mod export;
mod games;
mod plan;
mod reel;
mod reports;
mod resume;
pub(crate) mod roster;
pub(crate) mod rules;
mod run;
mod runner;
mod sequence;
mod session;
mod sitting;
mod slips;
pub(crate) mod strategies;
mod summary;
mod trust;
mod verify;
mod work;

pub use check::{Checkup, Trial, check};
pub use games::{Audience, ContestHandout, Filter, GameFault, GamePage, GameRow, PlayerLog, Replay};
pub use plan::Contest;
pub use reel::Reel;
pub use roster::{PlayerCard, PlayerSpec, discover, strategy};
pub use run::ContestRun;
pub use sequence::Decision;
pub use session::{Position, Session, SessionRequest};
pub use slips::Slips;
pub use summary::{MatchResult, Record, Standing, Summary};
pub use work::ContestWork;
pub(crate) use work::Field;
