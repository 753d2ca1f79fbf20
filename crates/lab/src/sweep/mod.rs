//! `sweep`: any job, over many settings and seeds.
//!
//! Each of its runs is an ordinary run file, in a folder named after the sweep's own. All are made before any runs, so
//! sweeping is resuming each in turn. The sweep's file keeps their outcomes, and can be read without them.

mod findings;
mod outcome;
mod plan;
mod work;

pub use findings::{Findings, SweepRun, Variant};
pub use plan::Varied;
pub use work::Sweep;
