//! The jobs, and the one list of worlds. The command line and the server are thin fronts on this crate.
//!
//! Data flows one way: a [`Request`] becomes [`Work`], which fills a run file, which is read as a [`Run`].

mod catalogue;
mod check;
mod config;
mod error;
mod export;
mod games;
mod job;
mod resume;
mod roster;
mod rules;
mod run;
mod runner;
mod sequence;
mod session;
mod sitting;
mod summary;
mod trust;
mod verify;
mod work;

use ludarium_cram::Cram;

pub use catalogue::{About, Catalogued, Listing, Named, PresetValues, Worlds};
pub use check::{Checkup, Trial, check};
pub use config::{Choices, save_user_launchers, user_launchers};
pub use error::{Error, Result};
pub use export::{Format, Table, write_whole};
pub use games::{Filter, GameFault, GamePage, GameRow, Handout, PlayerLog, Replay};
pub use job::Job;
pub use ludarium_arena::{Elo, Verdict};
pub use ludarium_referee::{Confinement, Launchers, Line};
pub use resume::Changes;
pub use roster::{PlayerCard, PlayerSpec, discover};
pub use run::{Run, RunCard};
pub use sequence::Decision;
pub use session::{Position, Session, SessionRequest};
pub use summary::{MatchResult, Record, Standing, Summary};
pub use work::{Destination, Host, Outlook, Request, Work, draw_seed};

/// Every world that ships with Ludarium.
pub const WORLDS: Worlds = Worlds(&[&Listing::<Cram>::NEW]);
