//! `export` and `verify`.

use std::io::BufWriter;
use std::path::Path;

use ludarium_core::text::count;
use ludarium_lab::{Error, Export, Report, Result, Run, Worlds};
use serde_json::json;

use super::arguments::ExportOptions;
use super::life;
use super::progress::Meter;
use crate::console::{Out, say, say_json};

pub fn export(worlds: Worlds, options: &ExportOptions) -> Result<()> {
    let &ExportOptions { at, from, to, frames, scale, .. } = options;
    let cell = options.cell.as_deref().map(life::place).transpose()?;
    let colour = serde_json::from_value(json!(options.colour)).expect("the parser allows only these");
    let company = serde_json::from_value(json!(options.company)).expect("the parser allows only these");
    let what = options.what.to_lowercase();
    let export = Export {
        what,
        clade: options.clade.clone(),
        at,
        from,
        to,
        frames,
        colour,
        scale,
        company,
        cell,
        ..Export::default()
    };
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
        Report::Contest(summary) => (count(summary.games, "game"), &summary.hash),
        Report::Simulation(totals) => (count(totals.figures.steps - totals.first_step, "turn"), &totals.hash),
        Report::Evolution(evolved) => (count(evolved.generations, "generation"), &evolved.hash),
        Report::Sweep(findings) => (count(findings.runs, "run"), &findings.hash),
    };
    say(format!("{} is sound: {replayed} replayed as recorded, hash {hash}", file.display()))
}
