//! The jobs, and the one list of worlds. The command line and the server are thin fronts on this crate.
//!
//! Data flows one way: a [`Request`] becomes [`Work`], which fills a run file, which is read as a [`Run`].

mod catalogue;
mod chart;
mod cluster;
mod config;
mod contest;
mod error;
mod evolution;
mod export;
mod files;
mod pictures;
mod request;
mod run;
mod simulation;
mod solving;
mod sweep;
mod table;
mod timer;
mod work;

pub use catalogue::{About, Catalogued, CataloguedGame, Listing, Named, PresetValues, Worlds};
pub use cluster::{Cluster, Courier, work};
pub use config::{Choices, save_user_launchers, user_launchers};
pub use contest::away::clear_shelf;
pub use contest::*;
pub use error::{Error, Result};
pub use evolution::*;
pub use export::{Export, Format};
pub use files::{has_extension, read_inside, read_text, write_bytes};
use ludarium_agar::Agar;
pub use ludarium_arena::{Elo, Mean, Verdict};
use ludarium_battle::Battle;
use ludarium_cram::Cram;
pub use ludarium_evolve::{Company, Finding};
pub use ludarium_referee::{Confinement, Launchers, Line};
pub use request::{Changes, Destination, Host, Job, Request, draw_seed};
pub use run::{Handout, Run, RunCard};
pub use simulation::*;
pub use solving::{Problem, Solved};
pub use sweep::*;
pub use timer::{unless_stopped, with_allowance};
pub use work::{Outlook, Progress, Report, Work};

/// Every world that ships with Ludarium. As a constant, they would be compiled again in each crate that named it.
pub static WORLDS: Worlds = Worlds(&[
    &Listing::<Cram>::NEW,
    &simulation::LifeListing,
    &Listing::<Agar>::EVOLVING,
    &Listing::<Battle>::EVOLVING,
]);
