//! Whole states of a world, compressed.

use std::io::{self, Read, Write};

use rusqlite::params;

use crate::error::on;
use crate::{Error, Problem, RunFile, Writer};

/// The table that these methods need.
pub const CHECKPOINTS: &str = "CREATE TABLE checkpoints (
    step  INTEGER PRIMARY KEY,
    hash  TEXT NOT NULL, -- of the state
    state BLOB NOT NULL  -- zstd, with a checksum
);";
const LARGEST_STATE: u64 = 1 << 30;

pub struct Checkpoint {
    pub step: u64,
    pub hash: String,
    pub state: Vec<u8>,
}

impl RunFile {
    /// The step of the latest checkpoint that is not after `step`.
    pub fn checkpoint_before(&self, step: u64) -> Result<Option<u64>, Error> {
        self.number("SELECT max(step) FROM checkpoints WHERE step <= ?", step)
    }

    /// The step of the earliest checkpoint that is not before `step`.
    pub fn checkpoint_after(&self, step: u64) -> Result<Option<u64>, Error> {
        self.number("SELECT min(step) FROM checkpoints WHERE step >= ?", step)
    }

    pub fn checkpoint(&self, step: u64) -> Result<Checkpoint, Error> {
        let damaged = || Problem::Damaged(format!("the checkpoint of step {step} cannot be read"));
        let mut found = self.rows("SELECT hash, state FROM checkpoints WHERE step = ?", [step], |row| {
            let (packed, mut state) = (row.get_ref(1)?.as_blob().map_err(|_| damaged())?, Vec::new());
            zstd::Decoder::new(packed)
                .and_then(|it| it.take(LARGEST_STATE).read_to_end(&mut state))
                .map_err(|_| damaged())?;
            Ok(Checkpoint { step, hash: row.get(0)?, state })
        })?;
        found.pop().ok_or_else(|| Error { path: self.path.clone(), problem: damaged() })
    }

    /// The size that the file has once its changes are committed.
    pub fn bytes(&self) -> Result<u64, Error> {
        let pages = self.figure("PRAGMA page_count")?.saturating_sub(self.figure("PRAGMA freelist_count")?);
        Ok(pages * self.figure("PRAGMA page_size")?)
    }
}

impl Writer {
    pub fn put_checkpoint(&self, checkpoint: &Checkpoint) -> Result<(), Error> {
        let pack = || -> io::Result<_> {
            let mut encoder = zstd::Encoder::new(Vec::new(), 1)?;
            encoder.include_checksum(true)?;
            encoder.set_pledged_src_size(Some(checkpoint.state.len() as u64))?;
            encoder.write_all(&checkpoint.state)?;
            encoder.finish().map(padded)
        };
        self.write(|connection| {
            let row = params![checkpoint.step, checkpoint.hash, pack()?];
            Ok(connection
                .prepare_cached("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?)")?
                .execute(row)
                .map(drop)?)
        })
    }

    /// Keeps SQLite's log beside the file in proportion to a limit on the file.
    pub fn limit_log(&self, file_limit: u64) -> Result<(), Error> {
        let pages = (file_limit / 4096 / 8).clamp(1, 1000);
        let pragmas = format!("PRAGMA wal_autocheckpoint = {pages}; PRAGMA journal_size_limit = {}", 2 * pages * 4096);
        on(&self.path, || Ok(self.connection.execute_batch(&pragmas)?))
    }
}

/// Makes a row take more than half of its leaf page, so that it never shares one. SQLite then has no reason to move an old
/// checkpoint toward the end of the file, where a cut would take it along with the newest.
fn padded(mut packed: Vec<u8>) -> Vec<u8> {
    // By SQLite's file format, a leaf holds the start of a row, and overflow pages of this size the rest.
    const OVERFLOW_PAGE: usize = 4092;
    const SKIPPABLE_FRAME: u32 = 0x184D_2A50;
    let in_leaf = packed.len() % OVERFLOW_PAGE;
    if !(2100..4000).contains(&in_leaf) {
        let padding = (OVERFLOW_PAGE + 2100 - in_leaf) % OVERFLOW_PAGE;
        packed.extend([SKIPPABLE_FRAME, padding as u32].map(u32::to_le_bytes).as_flattened());
        packed.resize(packed.len() + padding, 0);
    }
    packed
}
