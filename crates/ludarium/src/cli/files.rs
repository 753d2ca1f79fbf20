//! The commands that read a run file.

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use ludarium_core::text::count;
use ludarium_lab::{Error, Format, Result, Run, Table, WORLDS, write_whole};
use serde_json::json;

use super::arguments::{Exported, Report};
use super::summary;
use crate::console::{Out, say, say_json, warn};
use crate::page::page;

pub fn report(options: Report) -> Result<()> {
    // In `report --html FILE` the parser takes the run for the page.
    let (file, named) = match (options.file, options.html.clone().flatten()) {
        (Some(file), named) => (file, named),
        (None, file) => (file.ok_or_else(|| Error::Usage("name the run file to report on".into()))?, None),
    };
    let run = Run::open(WORLDS, &file)?;
    if options.html.is_none() {
        return summary::print(&run.summary(true)?, options.json);
    }
    let player = options.player.as_deref().map(|name| run.player(name)).transpose()?;
    let out = options.out.or(named).unwrap_or_else(|| page_beside(&file, options.player.as_deref()));
    if !out.extension().is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm")) {
        return Err(Error::Usage(format!("{} must end in .html", out.display())));
    }
    let handout = run.handout(player)?;
    write_whole(&out, |file| file.write_all(page(Some(&handout)).as_bytes()).map_err(Error::unwritten))?;
    if handout.left_out > 0 {
        let (kept, rest) = (count(handout.rows.len() as u64, "game"), count(handout.left_out, "more game"));
        warn(format!("The page replays {kept}, faults first. Its tables also count {rest}."));
    }
    if options.json { say_json(&json!({ "html": out.to_string_lossy() })) } else { say(out.to_string_lossy()) }
}

fn page_beside(file: &Path, player: Option<&str>) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    if let Some(player) = player {
        name.push("-");
        name.push(player.replace(|symbol: char| "/\\:*?\"<>|".contains(symbol), "_"));
    }
    name.push(".html");
    file.with_file_name(name)
}

pub fn export(file: &Path, what: Exported, out: Option<&Path>) -> Result<()> {
    let run = Run::open(WORLDS, file)?;
    let table = match what {
        Exported::Standings => Table::Standings,
        Exported::Games => Table::Games,
        Exported::Copy => return run.copy_to(out.ok_or_else(|| Error::Usage("name the copy with -o".into()))?),
    };
    match out {
        Some(out) => Format::of(out).and_then(|format| write_whole(out, |file| run.export(table, format, file))),
        None => run.export(table, Format::Csv, &mut BufWriter::new(Out)),
    }
}

pub fn verify(file: &Path, json: bool) -> Result<()> {
    let summary = Run::open(WORLDS, file)?.verify()?;
    if json {
        return say_json(&summary);
    }
    say(format!(
        "{} is sound: {} replayed as recorded, hash {}",
        summary.run,
        count(summary.games, "game"),
        summary.hash
    ))
}
