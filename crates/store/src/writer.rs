use std::fs::{self, File};
use std::ops::Deref;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, params};
use serde_json::to_string;
use tempfile::TempPath;

use crate::error::on;
use crate::lock::Lock;
use crate::{APPLICATION_ID, Error, FORMAT, Header, Player, Problem, RunFile};

/// The one job that writes to a run file. Changes are kept from [`Writer::commit`] on, all of them or none.
pub struct Writer {
    /// Before the lock, so that it closes first.
    file: RunFile,
    pub(crate) lock: Lock,
}

impl Deref for Writer {
    type Target = RunFile;

    fn deref(&self) -> &RunFile {
        &self.file
    }
}

impl Writer {
    /// The file appears whole or not at all: with the job's `tables`, and with what `fill` puts in them.
    pub fn create<E: From<Error>>(
        path: &Path,
        header: &Header,
        players: &[Player],
        tables: &str,
        fill: impl FnOnce(&Self) -> Result<(), E>,
    ) -> Result<Self, E> {
        if path.exists() {
            return Err(Error { path: path.into(), problem: Problem::Exists }.into());
        }
        let (draft, writer) = on(path, || Self::draft(path, &[include_str!("schema.sql"), tables].join("\n")))?;
        writer.describe(header, players)?;
        fill(&writer)?;
        writer.commit()?;
        drop(writer);
        on(path, || Ok(draft.persist_noclobber(path).map_err(|failed| failed.error)?))?;
        Ok(Self::resume(path)?)
    }

    /// An empty run file under a temporary name, beside `path`.
    pub(crate) fn draft(path: &Path, tables: &str) -> Result<(TempPath, Self), Problem> {
        let folder = std::path::absolute(path)?.with_file_name("");
        fs::create_dir_all(&folder)?;
        let draft = tempfile::Builder::new()
            .suffix(".lud-new")
            .make_in(folder, |path| File::create_new(path))?
            .into_temp_path();
        let (lock, mut file) = (Lock::take(&draft, 1)?, RunFile::connect(&draft)?);
        file.path = path.into();
        // With `auto_vacuum` the file shrinks as soon as its history is thinned.
        file.connection.execute_batch(&format!(
            "PRAGMA auto_vacuum = full; PRAGMA journal_mode = memory; PRAGMA synchronous = off; BEGIN;
             PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {tables}"
        ))?;
        Ok((draft, Self { file, lock }))
    }

    pub fn resume(path: &Path) -> Result<Self, Error> {
        on(path, || {
            let file = RunFile::connect(path)?;
            file.check_format()?;
            Self::take(file)
        })
    }

    fn take(file: RunFile) -> Result<Self, Problem> {
        let lock = Lock::take(&file.path, 20)?;
        file.connection.pragma_update(None, "journal_mode", "wal")?;
        // Commits survive a killed process without waiting for the disk. A power cut may lose the last few.
        file.connection.pragma_update(None, "synchronous", "normal")?;
        Ok(Self { file, lock })
    }

    /// Replaces the header and the players.
    pub fn describe(&self, header: &Header, players: &[Player]) -> Result<(), Error> {
        self.write(|connection| {
            connection.execute_batch("DELETE FROM run; DELETE FROM players")?;
            let Header { world, job, seed, settings, hash } = header;
            let row = params![world, job.to_string(), seed.to_string(), settings.to_string(), hash];
            connection.execute("INSERT INTO run VALUES (?, ?, ?, ?, ?)", row)?;
            for (id, Player { name, source, authors, note, problem, recipe, digest }) in players.iter().enumerate() {
                let row = params![id, name, source, to_string(authors)?, note, problem, recipe, digest];
                connection.execute("INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)?;
            }
            Ok(())
        })
    }

    /// Marks the job as finished, with the hash of its results.
    pub fn seal(&self, hash: &str) -> Result<(), Error> {
        self.write(|connection| Ok(connection.execute("UPDATE run SET hash = ?", [hash]).map(drop)?))
    }

    pub fn commit(&self) -> Result<(), Error> {
        on(&self.path, || {
            if self.connection.is_autocommit() { Ok(()) } else { Ok(self.connection.execute_batch("COMMIT")?) }
        })
    }

    pub(crate) fn write(&self, change: impl FnOnce(&Connection) -> Result<(), Problem>) -> Result<(), Error> {
        on(&self.path, || {
            if self.connection.is_autocommit() {
                self.connection.execute_batch("BEGIN IMMEDIATE")?;
            }
            change(&self.connection)
        })
    }
}

impl Drop for Writer {
    /// Leaves one file. If readers or a full disk prevent that, the next to open it does it.
    fn drop(&mut self) {
        let _ = self.connection.execute_batch("ROLLBACK");
        for _ in 0..50 {
            match self.fold_log() {
                Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                    std::thread::sleep(Duration::from_millis(10));
                }
                _ => break,
            }
        }
    }
}
