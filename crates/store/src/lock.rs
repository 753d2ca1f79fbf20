//! The right to write to one run file.
//!
//! It is a lock on a file beside the database. Locking the database itself was rejected: closing any second handle on
//! it would drop SQLite's own locks.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::Duration;

use crate::Problem;
use crate::beside::{Beside, LOCK};

pub(crate) struct Lock {
    pub(crate) beside: Beside,
    file: File,
}

impl Lock {
    /// A reader may hold the lock for a moment, so this tries `attempts` times.
    pub(crate) fn take(database: &Path, attempts: u32) -> Result<Self, Problem> {
        let beside = Beside::of(database)?;
        for attempt in 0..attempts {
            std::thread::sleep(Duration::from_millis(attempt.min(10).into()));
            let file = File::options().create(true).append(true).open(beside.path(LOCK))?;
            match file.try_lock() {
                // Its last holder may have removed it since it was opened.
                Ok(()) if file.metadata()?.len() > 0 => {}
                Ok(()) => {
                    beside.clear();
                    return Ok(Self { beside, file });
                }
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
        }
        Err(Problem::InUse)
    }

    pub(crate) fn is_held(database: &Path) -> bool {
        let file = Beside::of(database).and_then(|beside| File::open(beside.path(LOCK))).ok();
        file.is_some_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Whether a job has the lock, or had it when it was killed.
    pub(crate) fn exists(database: &Path) -> bool {
        Beside::of(database).is_ok_and(|beside| beside.path(LOCK).exists())
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A length marks it as removed, for whoever has it open and is about to lock it.
        let _ = fs::remove_file(self.beside.path(LOCK)).and_then(|()| self.file.set_len(1));
        self.beside.clear();
    }
}
