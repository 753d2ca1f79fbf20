//! A sound run file from what can still be read of a damaged one.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use crate::beside::{Beside, LOG};
use crate::error::on;
use crate::lock::Lock;
use crate::{Error, Problem, RunFile, Writer};

pub struct Salvaged {
    pub writer: Writer,
    /// The damaged file, under its new name.
    pub original: PathBuf,
}

impl RunFile {
    /// Opens a file even if its end is missing. What lay there cannot be read.
    pub fn open_cut(path: &Path) -> Result<Self, Error> {
        on(path, || {
            let file = Self::connect(path)?;
            // This is how SQLite is told to accept a file that is shorter than its header says.
            file.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_WRITABLE_SCHEMA, true)?;
            file.check_format().map(|()| file)
        })
    }
}

impl Writer {
    /// Copies every readable row into a new file with the job's `tables`. `mend` is told which tables lost rows, and
    /// only if it accepts the new file does that take the place of the damaged one.
    pub fn salvage<E: From<Error>>(
        path: &Path,
        tables: &str,
        mend: impl FnOnce(&Self, &[String]) -> Result<(), E>,
    ) -> Result<Salvaged, E> {
        let lock = on(path, || Lock::take(path))?;
        let draft = on(path, || Ok(lock.spare_file()?))?;
        let mut writer = on(path, || Self::blank(Connection::open(&draft)?, path, tables, lock))?;
        let damaged = RunFile::open_cut(path)?;
        let mut incomplete = Vec::new();
        for table in writer
            .rows("SELECT name FROM sqlite_schema WHERE type = 'table'", [], |row| Ok(row.get::<_, String>(0)?))?
        {
            if !on(path, || copy_rows(&damaged.connection, &writer.connection, &table))? {
                incomplete.push(table);
            }
        }
        mend(&writer, &incomplete)?;
        writer.commit()?;
        drop(damaged);
        let exchange = |beside: &Beside| {
            let mut names = (1..).map(|number| beside.path(&format!(".damaged-{number}")));
            let original = names.find(|name| !name.exists()).expect("some name is free");
            fs::rename(beside.path(""), &original)?;
            // A log that could not be folded in belongs to the damaged file.
            let _ = fs::rename(beside.path(LOG), original.with_added_extension("wal"));
            beside.remove_logs();
            Ok(draft.persist(beside.path("")).map(|()| original)?)
        };
        Ok(Salvaged { original: on(path, || writer.move_into_place(exchange))?, writer })
    }
}

/// Says whether nothing was lost. Rows are sought from both ends, since a scan stops at the first bad page.
fn copy_rows(from: &Connection, to: &Connection, table: &str) -> Result<bool, Problem> {
    let (mut ids, mut is_whole) = (BTreeSet::<i64>::new(), true);
    for order in ["ASC", "DESC"] {
        let mut scan = || -> rusqlite::Result<()> {
            let mut statement = from.prepare(&format!("SELECT rowid FROM {table} ORDER BY rowid {order}"))?;
            statement.query_map([], |row| row.get(0))?.try_for_each(|id| id.map(|id| _ = ids.insert(id)))
        };
        is_whole &= scan().is_ok();
    }
    for id in ids {
        let read = |row: &rusqlite::Row| (0..row.as_ref().column_count()).map(|column| row.get(column)).collect();
        let row: rusqlite::Result<Vec<Value>> =
            from.query_row(&format!("SELECT * FROM {table} WHERE rowid = ?"), [id], read);
        let insert = |row: Vec<_>| {
            to.execute(
                &format!("INSERT INTO {table} VALUES ({})", vec!["?"; row.len()].join(", ")),
                params_from_iter(row),
            )
        };
        match row.and_then(insert).map_err(Problem::from) {
            Err(Problem::DiskFull) => return Err(Problem::DiskFull),
            copied => is_whole &= copied.is_ok(),
        }
    }
    Ok(is_whole)
}
