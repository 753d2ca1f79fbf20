use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, Row};
use serde::de::DeserializeOwned;

use crate::error::on;
use crate::lock::Lock;
use crate::{APPLICATION_ID, Error, FORMAT, Header, Player, Problem};

/// A run file as it stood when it was opened, whatever a job has added since.
pub struct RunFile {
    pub(crate) connection: Connection,
    pub(crate) path: PathBuf,
}

impl RunFile {
    pub fn open(path: &Path) -> Result<Self, Error> {
        on(path, || {
            let file = Self::connect_checked(path)?;
            let in_log_mode =
                file.connection.pragma_query_value(None, "journal_mode", |row| row.get::<_, String>(0))? == "wal";
            if (in_log_mode || Lock::exists(path))
                && let Some(_lock) = Lock::take_if_free(path)
            {
                // Its job was killed. If another reader is here too, the last to leave folds the log in.
                let _ = file.fold_log();
            }
            file.connection.execute_batch("BEGIN")?;
            Ok(file)
        })
    }

    /// Whether a job is writing to it now.
    pub fn is_live(path: &Path) -> bool {
        Lock::is_held(path)
    }

    pub(crate) fn connect(path: &Path) -> Result<Self, Problem> {
        if !path.metadata()?.is_file() {
            return Err(Problem::Foreign);
        }
        // A whole path, or SQLite would read one that starts with `file:` as an address.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
        // The file may come from anyone, so no code in it runs.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
        Ok(Self { connection, path: path.into() })
    }

    pub(crate) fn connect_checked(path: &Path) -> Result<Self, Problem> {
        let file = Self::connect(path)?;
        file.check_format()?;
        // SQLite accepts a column whose name is not text, and its bindings then panic.
        let is_text = |row: &Row| Ok(row.get_ref(0)?.as_str_or_null().is_ok());
        if file.rows("SELECT sql FROM sqlite_schema", [], is_text).map_err(|error| error.problem)?.contains(&false) {
            return Err(Problem::Damaged("the names of its tables cannot be read".into()));
        }
        Ok(file)
    }

    pub(crate) fn check_format(&self) -> Result<(), Problem> {
        let number = |pragma| self.connection.pragma_query_value(None, pragma, |row| row.get::<_, i32>(0));
        match (number("application_id")?, number("user_version")?) {
            (APPLICATION_ID, FORMAT) => Ok(()),
            (APPLICATION_ID, newer) if newer > FORMAT => Err(Problem::Newer(newer)),
            _ => Err(Problem::Foreign),
        }
    }

    /// Makes it one file again. That fails, harmlessly, while another connection is open.
    pub(crate) fn fold_log(&self) -> rusqlite::Result<()> {
        self.connection.busy_timeout(Duration::ZERO)?;
        let folded = self.connection.pragma_update(None, "journal_mode", "delete");
        self.connection.busy_timeout(Duration::from_secs(5)).and(folded)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn damaged(&self, how: impl Into<String>) -> Error {
        Error { path: self.path.clone(), problem: Problem::Damaged(how.into()) }
    }

    pub fn header(&self) -> Result<Header, Error> {
        let headers = self.rows("SELECT world, job, seed, settings, hash FROM run", [], |row| {
            Ok(Header {
                world: row.get(0)?,
                job: json(row, 1)?,
                seed: json(row, 2)?,
                settings: json(row, 3)?,
                hash: row.get(4)?,
            })
        });
        headers?.pop().ok_or_else(|| self.damaged("it describes no job"))
    }

    pub fn players(&self) -> Result<Vec<Player>, Error> {
        self.rows("SELECT name, source, authors, note, problem, recipe, digest FROM players ORDER BY id", [], |row| {
            Ok(Player {
                name: row.get(0)?,
                source: row.get(1)?,
                authors: json(row, 2)?,
                note: row.get(3)?,
                problem: row.get(4)?,
                recipe: row.get(5)?,
                digest: row.get(6)?,
            })
        })
    }

    /// SQLite's own check of every page.
    pub fn check_pages(&self) -> Result<(), Error> {
        // SQLite reads the missing end of a page as zeroes, and says nothing.
        let page = self.figure("PRAGMA page_size")?;
        if self.path.metadata().is_ok_and(|file| !file.len().is_multiple_of(page)) {
            return Err(self.damaged("its end is missing"));
        }
        match self.rows("PRAGMA quick_check(1)", [], |row| Ok(row.get::<_, String>(0)?))?.concat() {
            verdict if verdict == "ok" => Ok(()),
            verdict => Err(self.damaged(verdict)),
        }
    }

    /// Writes a snapshot to a new file, even while a job is running.
    pub fn copy_to(self, path: &Path) -> Result<(), Error> {
        on(path, || {
            let lock = Lock::take_new(path)?;
            let draft = lock.spare_file()?;
            self.connection.execute_batch("COMMIT")?;
            self.connection.execute("VACUUM INTO CAST(? AS TEXT)", [draft.as_os_str().as_encoded_bytes()])?;
            Ok(draft.persist(path).map_err(std::io::Error::from)?)
        })
    }

    pub(crate) fn rows<T>(
        &self,
        query: &str,
        parameters: impl rusqlite::Params,
        read: impl Fn(&Row) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Error> {
        on(&self.path, || self.connection.prepare_cached(query)?.query_and_then(parameters, read)?.collect())
    }
}

pub(crate) fn json<T: DeserializeOwned>(row: &Row, column: usize) -> Result<T, Problem> {
    Ok(serde_json::from_str(row.get_ref(column)?.as_str().map_err(|error| Problem::Damaged(error.to_string()))?)?)
}
