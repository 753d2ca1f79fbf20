//! The rules of battle, and what any army needs to move its [`groups`].
//!
//! A [`Battlefield`] is the whole truth. An army is handed only its [`Knowledge`], turned so that both sides see the map
//! from the same end, and answers with [`Orders`] in that frame. So no player needs to break ties symmetrically.

mod army;
mod base;
mod battlefield;
mod cell;
mod combat;
mod drawing;
pub mod groups;
mod informing;
mod kind;
mod knowledge;
mod landscape;
mod moves;
mod orders;
mod roster;
mod scenario;
mod setup;
mod sight;
mod sky;
mod terrain;
mod unit;
mod victory;

pub use army::{Army, Tally};
pub use battlefield::Battlefield;
pub use cell::{Cell, Direction};
pub use drawing::Drawing;
pub use kind::{Kind, Kinds};
pub use knowledge::{FULL_TREE, Knowledge, Sighting, Soldier, Trail};
pub use orders::{Command, Impossible, MOST_MESSAGES, Message, Note, Order, Orders, Remark};
pub use roster::{Prowess, Roster, Stats};
pub use scenario::Scenario;
pub use setup::{Camp, Setup};
pub use sight::CellSet;
pub use sky::{ROUNDS_A_DAY, Sky, Weather};
pub use terrain::{Ground, Terrain};
pub use unit::{Deed, Step, Unit};
