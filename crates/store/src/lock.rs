//! The right to write to one run file.
//!
//! It is a lock on a file beside the database. Locking the database itself was rejected: closing any second handle on
//! it would drop SQLite's own locks.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::Problem;

const LOCK: &str = "-lock";
const STOP: &str = "-stop";

pub(crate) struct Lock {
    path: PathBuf,
    stop_request: PathBuf,
    file: File,
}

impl Lock {
    /// A reader may hold the lock for a moment, so this tries `attempts` times.
    pub(crate) fn take(database: &Path, attempts: u32) -> Result<Self, Problem> {
        let (path, stop_request) = (beside(database, LOCK)?, beside(database, STOP)?);
        for attempt in 0..attempts {
            std::thread::sleep(Duration::from_millis(attempt.min(10).into()));
            let file = File::options().create(true).append(true).open(&path)?;
            match file.try_lock() {
                // Its last holder may have removed it since it was opened.
                Ok(()) if file.metadata()?.len() > 0 => {}
                Ok(()) => {
                    let _ = fs::remove_file(&stop_request);
                    return Ok(Self { path, stop_request, file });
                }
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
        }
        Err(Problem::InUse)
    }

    pub(crate) fn is_held(database: &Path) -> bool {
        let file = beside(database, LOCK).ok().and_then(|path| File::open(path).ok());
        file.is_some_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Asks the holder, in whatever process, to stop.
    pub(crate) fn request_stop(database: &Path) -> std::io::Result<()> {
        let request = beside(database, STOP)?;
        File::create(&request)?;
        if !Self::is_held(database) {
            let _ = fs::remove_file(request);
        }
        Ok(())
    }

    pub(crate) fn is_asked_to_stop(&self) -> bool {
        self.stop_request.exists()
    }

    /// Whether a job has the lock, or had it when it was killed.
    pub(crate) fn exists(database: &Path) -> bool {
        beside(database, LOCK).is_ok_and(|path| path.exists())
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A length marks it as removed, for whoever has it open and is about to lock it.
        let _ = fs::remove_file(&self.path).and_then(|()| self.file.set_len(1));
        let _ = fs::remove_file(&self.stop_request);
    }
}

fn beside(database: &Path, suffix: &str) -> std::io::Result<PathBuf> {
    let mut path = database.canonicalize()?.into_os_string();
    path.push(suffix);
    Ok(path.into())
}
