//! `simulate`: a life world, kept as checkpoints, the edits between them, figures and a tree of clades.

mod beginning;
mod charts;
mod experiment;
mod export;
mod handout;
mod history;
mod pictures;
mod projector;
mod recorder;
mod recovery;
mod work;

pub(crate) use beginning::LifeListing;
pub use beginning::Start;
pub use charts::{Charts, RecordedEdit, Sample};
pub use experiment::{Edited, branch, edit};
pub use handout::LifeHandout;
pub use history::{History, Totals};
pub use projector::{FrameHeader, FrameWanted, Projector};
pub(crate) use work::check_speed;
pub use work::{Remote, Simulation};
