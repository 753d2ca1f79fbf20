//! Life: bots with 64-gene programs feed, fight, form colonies and mutate in a sunlit sea.
//!
//! The rules are in `turn` (one bot), `strip` (one part of the field) and `crew` (the order of the parts).

mod bot;
mod checkpoint;
mod command;
mod crew;
mod descent;
mod edit;
mod field;
mod genesis;
mod genome;
mod lineage;
mod listing;
mod phylogeny;
mod picture;
mod settings;
mod strip;
mod survey;
mod turn;
mod world;

pub use bot::{Creature, Diet};
pub use crew::Crew;
pub use edit::Edit;
pub use field::{Content, Place};
pub use genesis::import;
pub use genome::Genome;
pub use listing::{Gene, Reach};
pub use phylogeny::{Clade, CladeId, Phylogeny};
pub use picture::{Colouring, Picture};
pub use settings::Settings;
pub use world::{Figures, Inspection, Life, Setup};
