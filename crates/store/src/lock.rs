//! The right to write to one run file.
//!
//! It is a lock on a file beside the database. Locking the database itself was rejected: closing any second handle on
//! it would drop SQLite's own locks.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use tempfile::TempPath;

use crate::Problem;
use crate::beside::{Beside, LOCK};
use crate::draft::make_folder_of;

/// A reader may hold the lock for a moment, so a writer tries this many times.
const ATTEMPTS: u32 = 20;

pub(crate) struct Lock {
    pub(crate) beside: Beside,
    file: File,
}

impl Lock {
    pub(crate) fn take(database: &Path) -> Result<Self, Problem> {
        Self::attempt(database, ATTEMPTS)
    }

    pub(crate) fn take_if_free(database: &Path) -> Option<Self> {
        Self::attempt(database, 1).ok()
    }

    /// For a file that is about to be made. What a deleted file of that name left behind is cleared away.
    pub(crate) fn take_new(database: &Path) -> Result<Self, Problem> {
        let check_free = || if database.symlink_metadata().is_ok() { Err(Problem::Exists) } else { Ok(()) };
        check_free()?;
        make_folder_of(database)?;
        let lock = Self::take(database);
        check_free()?;
        lock.inspect(|lock| lock.beside.remove_logs())
    }

    fn attempt(database: &Path, attempts: u32) -> Result<Self, Problem> {
        let beside = Beside::of(database)?;
        for attempt in 0..attempts {
            std::thread::sleep(Duration::from_millis(attempt.min(10).into()));
            let file = File::options().write(true).create(true).truncate(false).open(beside.path(LOCK))?;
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

    /// An empty file beside the run, for SQLite to fill with more than memory may hold. If a kill leaves it, the next
    /// attempt takes it over.
    pub(crate) fn spare_file(&self) -> io::Result<TempPath> {
        let path = self.beside.path("-new");
        File::create(&path).and_then(|_| TempPath::try_from_path(path))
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
