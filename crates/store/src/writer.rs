use std::io::{self, Write};
use std::ops::Deref;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, MAIN_DB, params};
use serde_json::to_string;

use crate::beside::Beside;
use crate::error::on;
use crate::lock::Lock;
use crate::{APPLICATION_ID, Draft, Error, FORMAT, Header, Player, Problem, RunFile};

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
    /// The file appears whole or not at all: with the job's `tables`, and with what `fill` puts in them. No other job
    /// can take its name meanwhile.
    pub fn create<E: From<Error>>(
        path: &Path,
        header: &Header,
        players: &[Player],
        tables: &str,
        fill: impl FnOnce(&Self) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut writer = on(path, || Self::blank(Connection::open_in_memory()?, path, tables, Lock::take_new(path)?))?;
        writer.describe(header, players)?;
        fill(&writer)?;
        writer.commit()?;
        on(path, || {
            let mut draft = Draft::new(path)?;
            draft.file.write_all(&writer.file.connection.serialize(MAIN_DB)?)?;
            writer.move_into_place(|_| draft.publish())
        })?;
        Ok(writer)
    }

    /// Makes the tables in an empty database, which is to lie at `path` once it is filled.
    pub(crate) fn blank(connection: Connection, path: &Path, tables: &str, lock: Lock) -> Result<Self, Problem> {
        let schema = include_str!("schema.sql");
        // With `auto_vacuum` the file shrinks as soon as its history is thinned.
        connection.execute_batch(&format!(
            "PRAGMA auto_vacuum = full; PRAGMA journal_mode = memory; BEGIN;
             PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {schema}\n{tables}"
        ))?;
        Ok(Self { file: RunFile { connection, path: path.into() }, lock })
    }

    /// Goes on with the file that `put` leaves at its path. Windows moves no open file, so it is closed meanwhile.
    pub(crate) fn move_into_place<T>(&mut self, put: impl FnOnce(&Beside) -> io::Result<T>) -> Result<T, Problem> {
        self.file.connection = Connection::open_in_memory()?;
        let result = put(&self.lock.beside)?;
        self.file = RunFile::connect(&self.path)?;
        self.start_log().map(|()| result)
    }

    pub fn resume(path: &Path) -> Result<Self, Error> {
        on(path, || {
            let writer = Self { file: RunFile::connect_checked(path)?, lock: Lock::take(path)? };
            writer.start_log().map(|()| writer)
        })
    }

    fn start_log(&self) -> Result<(), Problem> {
        self.connection.pragma_update(None, "journal_mode", "wal")?;
        // Commits survive a killed process without waiting for the disk. A power cut may lose the last few.
        Ok(self.connection.pragma_update(None, "synchronous", "normal")?)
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
