//! The files beside a live run, through which any process can stop its job or watch it.
//!
//! A watcher leaves a request, and the job answers with a snapshot when it suits it. So an unwatched job does no work for
//! watchers, and a slow watcher just sees fewer frames.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::error::on;
use crate::{Error, RunFile, Writer};

pub(crate) const LOCK: &str = "-lock";
pub(crate) const LOG: &str = "-wal";
const STOP: &str = "-stop";
const WATCH: &str = "-watch";
const SNAPSHOT: &str = "-live";
const PATIENCE: Duration = Duration::from_millis(500);

pub(crate) struct Beside(PathBuf);

impl Beside {
    /// The file need not exist yet.
    pub(crate) fn of(database: &Path) -> io::Result<Self> {
        database.canonicalize().or_else(|_| std::path::absolute(database)).map(Self)
    }

    pub(crate) fn path(&self, suffix: &str) -> PathBuf {
        let mut path = self.0.clone().into_os_string();
        path.push(suffix);
        path.into()
    }

    pub(crate) fn clear(&self) {
        self.remove(&[STOP, WATCH, SNAPSHOT]);
    }

    /// SQLite would apply them to whichever database next has this name.
    pub(crate) fn remove_logs(&self) {
        self.remove(&[LOG, "-shm", "-journal"]);
    }

    fn remove(&self, suffixes: &[&str]) {
        suffixes.iter().for_each(|suffix| drop(fs::remove_file(self.path(suffix))));
    }

    /// Leaves nothing behind if the job has just ended.
    fn request(&self, suffix: &str) -> io::Result<bool> {
        File::create(self.path(suffix))?;
        let is_live = RunFile::is_live(&self.0);
        if !is_live {
            self.remove(&[suffix]);
        }
        Ok(is_live)
    }
}

impl RunFile {
    pub fn request_stop(path: &Path) -> Result<(), Error> {
        on(path, || Ok(Beside::of(path)?.request(STOP).map(drop)?))
    }

    /// The job's latest snapshot, which is fresh unless the job is slow to answer. None if there is no job.
    pub fn request_snapshot(path: &Path) -> Option<Vec<u8>> {
        let beside = Beside::of(path).ok().filter(|_| Self::is_live(path))?;
        let (asked, request) = (Instant::now(), beside.path(WATCH));
        beside.request(WATCH).ok().filter(|&is_live| is_live)?;
        while request.exists() && asked.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(1));
        }
        // It is written over in place, so another watcher's request may tear it.
        (0..3).find_map(|_| {
            let bytes = fs::read(beside.path(SNAPSHOT)).ok()?;
            let (hash, snapshot) = bytes.split_first_chunk::<32>()?;
            (blake3::hash(snapshot) == *hash).then(|| snapshot.into())
        })
    }
}

impl Writer {
    pub fn is_asked_to_stop(&self) -> bool {
        self.lock.beside.path(STOP).exists()
    }

    /// Makes a snapshot only if one is wanted. A failure is the watcher's loss, and not the job's.
    pub fn answer_watchers(&self, snapshot: impl FnOnce() -> Vec<u8>) {
        let request = self.lock.beside.path(WATCH);
        if request.exists() {
            let (snapshot, path) = (snapshot(), self.lock.beside.path(SNAPSHOT));
            // Truncating or renaming would make the file system flush it to disk each time.
            let _ = File::options().write(true).create(true).truncate(false).open(path).and_then(|mut file| {
                file.write_all(blake3::hash(&snapshot).as_bytes())?;
                file.write_all(&snapshot)?;
                file.set_len(32 + snapshot.len() as u64)
            });
            let _ = fs::remove_file(request);
        }
    }
}
