//! Going on from a run file that is cut or damaged.

use std::path::Path;

use ludarium_life::Life;
use ludarium_store::{CHECKPOINTS, Problem, Writer};

use super::history::{edits_between, load, load_before, newest_step, phylogeny};
use crate::run::job_of;
use crate::{Error, Result, Sample};

pub(super) fn tables() -> String {
    [CHECKPOINTS, include_str!("tables.sql")].join("\n")
}

/// The world to go on from, and what had to be done to get it. `writer` is None if the file would not even open.
pub(super) fn recover(path: &Path, writer: Option<Writer>) -> Result<(Writer, Life, Option<String>)> {
    if let Some(writer) = writer {
        match examine(&writer) {
            Ok(life) => return Ok((writer, life, None)),
            Err(error) if !matches!(error.file_problem(), Some(Problem::Damaged(_))) => return Err(error),
            Err(_) => {}
        }
    }
    let salvaged = Writer::salvage(path, &tables(), mend)?;
    let life = examine(&salvaged.writer)?;
    let (path, original, turn) = (path.display(), salvaged.original.display(), life.turn());
    let note = format!(
        "{path} was damaged, and goes on from its last good checkpoint, at turn {turn}. The damaged file is kept as {original}"
    );
    Ok((salvaged.writer, life, Some(note)))
}

fn examine(writer: &Writer) -> Result<Life> {
    writer.check_pages()?;
    phylogeny(writer)?;
    edits_between(writer, 0, u64::MAX)?;
    writer.select::<Sample>("SELECT * FROM figures", &[])?;
    load(writer, newest_step(writer)?)
}

fn mend(writer: &Writer, incomplete: &[String]) -> Result<(), Error> {
    job_of(writer)?;
    let turn = load_before(writer, u64::MAX)?.turn();
    writer.execute("DELETE FROM checkpoints WHERE step > ?", &[turn])?;
    writer.execute("UPDATE run SET hash = NULL", &[])?;
    if incomplete.iter().any(|table| table == "edits") || edits_between(writer, 0, u64::MAX).is_err() {
        // Without every edit a replay would be wrong, so the history begins anew.
        writer.execute("DELETE FROM edits", &[])?;
        writer.execute("DELETE FROM checkpoints WHERE step < ?", &[turn])?;
    }
    for step in writer.numbers("SELECT step FROM checkpoints", &[])? {
        if load(writer, step).is_err() {
            writer.execute("DELETE FROM checkpoints WHERE step = ?", &[step])?;
        }
    }
    writer.execute("DELETE FROM figures WHERE steps < (SELECT min(step) FROM checkpoints)", &[])?;
    for step in writer.numbers("SELECT steps FROM figures", &[])? {
        if writer.select::<Sample>("SELECT * FROM figures WHERE steps = ?", &[step]).is_err() {
            writer.execute("DELETE FROM figures WHERE steps = ?", &[step])?;
        }
    }
    if phylogeny(writer).is_err() {
        writer.execute("DELETE FROM clades", &[])?;
    }
    Ok(())
}
