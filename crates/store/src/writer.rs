use std::fs::{self, File};
use std::io::ErrorKind;
use std::ops::Deref;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, params};
use serde_json::to_string;

use crate::error::on;
use crate::lock::Lock;
use crate::{APPLICATION_ID, Details, Error, FORMAT, Header, Match, Player, Problem, RunFile};

/// The one job that writes to a run file. Changes are kept from [`Writer::commit`] on, all of them or none.
pub struct Writer {
    /// Before the lock, so that it closes first.
    file: RunFile,
    lock: Lock,
}

impl Deref for Writer {
    type Target = RunFile;

    fn deref(&self) -> &RunFile {
        &self.file
    }
}

impl Writer {
    pub fn create(path: &Path, header: &Header, players: &[Player]) -> Result<Self, Error> {
        on(path, || create_empty(path))?;
        let fill = || {
            let writer = on(path, || Self::take(RunFile::connect(path)?))?;
            writer.write(|connection| {
                connection.pragma_update(None, "application_id", APPLICATION_ID)?;
                connection.pragma_update(None, "user_version", FORMAT)?;
                Ok(connection.execute_batch(include_str!("schema.sql"))?)
            })?;
            writer.describe(header, players)?;
            writer.commit().map(|()| writer)
        };
        fill().inspect_err(|_| drop(fs::remove_file(path)))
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

    pub fn add_match(&self, played: &Match, details: &Details) -> Result<(), Error> {
        self.write(|connection| {
            let times: Vec<u8> = details.times.iter().flat_map(|time| time.to_le_bytes()).collect();
            let (culprit, fault) = played.fault.as_ref().map(|(culprit, fault)| (culprit, fault)).unzip();
            connection.prepare_cached("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(
                params![
                    played.game,
                    played.board,
                    to_string(&played.seats)?,
                    played.winner,
                    played.reason,
                    played.steps,
                    played.actions,
                    to_string(&played.scores)?,
                    played.digest as i64,
                    culprit,
                    fault,
                    details.recording,
                    (!times.is_empty()).then_some(times),
                ],
            )?;
            for log in &details.logs {
                let row = params![played.game, log.player, log.stderr, log.lines.to_string()];
                connection.prepare_cached("INSERT INTO logs VALUES (?, ?, ?, ?)")?.execute(row)?;
            }
            Ok(())
        })
    }

    pub fn remove_games_after(&self, game: u64) -> Result<(), Error> {
        self.remove("game > ?", game)
    }

    pub fn remove_games_of(&self, player: usize) -> Result<(), Error> {
        self.remove("EXISTS (SELECT 1 FROM json_each(seats) WHERE value = ?)", player as u64)
    }

    fn remove(&self, condition: &str, parameter: u64) -> Result<(), Error> {
        self.write(|connection| {
            connection.execute(
                &format!("DELETE FROM logs WHERE game IN (SELECT game FROM matches WHERE {condition})"),
                [parameter],
            )?;
            connection.execute(&format!("DELETE FROM matches WHERE {condition}"), [parameter])?;
            Ok(())
        })
    }

    /// Renumbers games to leave room at the end of each round, which grows from `old` games to `new`.
    pub fn widen_rounds(&self, old: u64, new: u64) -> Result<(), Error> {
        self.write(|connection| {
            for table in ["matches", "logs"] {
                // By way of negative numbers, so that no two rows ever share one.
                let moved = format!("UPDATE {table} SET game = -(game + (game - 1) / ?1 * ?2) WHERE game > ?1");
                connection.execute(&moved, [old, new - old])?;
                connection.execute(&format!("UPDATE {table} SET game = -game WHERE game < 0"), [])?;
            }
            Ok(())
        })
    }

    /// Marks the job as finished, with the hash of its results.
    pub fn seal(&self, hash: &str) -> Result<(), Error> {
        self.write(|connection| Ok(connection.execute("UPDATE run SET hash = ?", [hash]).map(drop)?))
    }

    pub fn is_asked_to_stop(&self) -> bool {
        self.lock.is_asked_to_stop()
    }

    pub fn commit(&self) -> Result<(), Error> {
        on(&self.path, || {
            if self.connection.is_autocommit() { Ok(()) } else { Ok(self.connection.execute_batch("COMMIT")?) }
        })
    }

    fn write(&self, change: impl FnOnce(&Connection) -> Result<(), Problem>) -> Result<(), Error> {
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

pub(crate) fn create_empty(path: &Path) -> Result<(), Problem> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(Problem::Exists),
        created => Ok(created.map(drop)?),
    }
}
