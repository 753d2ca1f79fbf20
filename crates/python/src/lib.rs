//! The native part of the Python package. Settings and reports cross as JSON, and everything large as NumPy arrays.
//! What makes it pleasant to call is in `python/ludarium`.

mod agar;
mod battle;
mod brain;
mod cluster;
mod cram;
mod crossing;
mod jobs;
mod life;
mod run;
mod window;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        agar::AgarWorlds,
        battle::BattleWorlds,
        brain::{Brain, score},
        cluster::{clear_shelf, work},
        cram::CramGame,
        crossing::LudariumError,
        jobs::{main, resume, settings, start},
        life::Life,
        run::{export, picture, report, table, verify},
    };
}
