//! The real binary, in temporary folders. One test program, since each takes seconds to link.
#![cfg(target_os = "linux")]

mod agar;
mod battle;
mod bench;
mod class;
mod confinement;
mod damage;
mod endings;
mod entries;
mod evolve;
mod faults;
mod files;
mod jobs;
mod kept;
mod life;
mod life_files;
mod resume;
mod server;
mod settings;
mod solve;
mod sweep;
mod texts;
