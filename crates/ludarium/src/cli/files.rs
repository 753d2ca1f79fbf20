//! The commands that read a run file.

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use ludarium_core::text::count;
use ludarium_lab::{Error, Export, Handout, Report as Found, Result, Run, Worlds, has_extension, write_bytes};
use serde_json::json;

use super::arguments::{ExportOptions, Report};
use super::progress::Meter;
use super::{life, report};
use crate::console::{Out, say, say_json, warn};
use crate::page::page;

pub fn report(worlds: Worlds, options: Report) -> Result<()> {
    // In `report --html FILE` the parser takes the run for the page.
    let (file, named) = match (options.file, options.html.clone().flatten()) {
        (Some(file), named) => (file, named),
        (None, file) => (file.ok_or_else(|| Error::Usage("name the run file to report on".into()))?, None),
    };
    let run = Run::open(worlds, &file)?;
    if options.html.is_none() {
        return report::print(&run.report(true)?, options.json);
    }
    let player = options.player.as_deref().map(|name| Run::open(worlds, &file)?.contest()?.player(name)).transpose()?;
    let out = options.out.or(named).unwrap_or_else(|| page_beside(&file, options.player.as_deref()));
    if !has_extension(&out, "html") && !has_extension(&out, "htm") {
        return Err(Error::Usage(format!("{} must end in .html", out.display())));
    }
    let handout = run.handout(player)?;
    write_bytes(&out, page(Some(&handout)))?;
    if let Handout::Contest(handout) = &handout
        && handout.left_out > 0
    {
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

pub fn export(worlds: Worlds, options: &ExportOptions) -> Result<()> {
    let &ExportOptions { at, from, to, frames, scale, .. } = options;
    let cell = options.cell.as_deref().map(life::place).transpose()?;
    let colour = serde_json::from_value(json!(options.colour)).expect("the parser allows only these");
    let company = serde_json::from_value(json!(options.company)).expect("the parser allows only these");
    let what = options.what.to_lowercase();
    let export = Export { what, at, from, to, frames, colour, scale, company, cell, ..Export::default() };
    let run = Run::open(worlds, &options.file)?;
    match &options.out {
        Some(out) => run.export_to(export, out),
        None if export.what == "copy" => Err(Error::Usage("name the copy with -o".into())),
        None => run.export(&export, &mut BufWriter::new(Out)),
    }
}

pub fn verify(worlds: Worlds, file: &Path, json: bool) -> Result<()> {
    let run = Run::open(worlds, file)?;
    let card = run.card()?;
    let mut meter = Meter::new(card.job.unit(), Some(card.done));
    let found = run.verify(worlds, &mut |progress| meter.show(progress))?;
    drop(meter);
    let (replayed, hash) = match &found {
        _ if json => return say_json(&found),
        Found::Contest(summary) => (count(summary.games, "game"), &summary.hash),
        Found::Simulation(totals) => (count(totals.figures.steps - totals.first_step, "turn"), &totals.hash),
        Found::Evolution(evolved) => (count(evolved.generations, "generation"), &evolved.hash),
        Found::Sweep(findings) => (count(findings.runs, "run"), &findings.hash),
    };
    say(format!("{} is sound: {replayed} replayed as recorded, hash {hash}", file.display()))
}
