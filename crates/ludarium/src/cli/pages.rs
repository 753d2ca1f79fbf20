//! `report`, and the pages that it writes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ludarium_core::text::count;
use ludarium_lab::{Audience, Error, Handout, Result, Run, Worlds, has_extension, write_bytes};
use serde_json::json;

use super::arguments::Report;
use super::report::print;
use crate::console::{say, say_json, warn};
use crate::page::page;

pub fn report(worlds: Worlds, options: Report) -> Result<()> {
    // In `report --html FILE` the parser takes the run for the page.
    let (file, named) = match (options.file, options.html.clone().flatten()) {
        (Some(file), named) => (file, named),
        (None, file) => (file.ok_or_else(|| Error::Usage("name the run file to report on".into()))?, None),
    };
    let (run, named) = (Run::open(worlds, &file)?, options.out.or(named));
    if options.html.is_none() {
        return print(&run.report(true)?, options.json);
    }
    let out = if options.hand_out {
        let folder = named.unwrap_or_else(|| beside(&file, "-reports"));
        hand_out(&run, &Run::open(worlds, &file)?.contest()?.names(), &folder)?;
        folder
    } else {
        let (audience, ending) = match &options.player {
            Some(name) => (
                Audience::Player(Run::open(worlds, &file)?.contest()?.player(name)?),
                format!("-{}.html", file_name(name)),
            ),
            None => (Audience::Owner, ".html".into()),
        };
        let out = named.unwrap_or_else(|| beside(&file, &ending));
        if !has_extension(&out, "html") && !has_extension(&out, "htm") {
            return Err(Error::Usage(format!("{} must end in .html", out.display())));
        }
        write_page(&run, audience, &out)?;
        out
    };
    if options.json { say_json(&json!({ "html": out.to_string_lossy() })) } else { say(out.to_string_lossy()) }
}

fn hand_out(run: &Run, names: &[String], folder: &Path) -> Result<()> {
    let players = names.iter().enumerate().map(|(player, name)| (Audience::Player(player), file_name(name)));
    // Names that differ only in case, or in signs that no file may have, must not share a page.
    let mut taken = BTreeSet::new();
    for (audience, mut name) in [(Audience::Everyone, "everyone".into())].into_iter().chain(players) {
        while !taken.insert(name.to_lowercase()) {
            name.push('_');
        }
        write_page(run, audience, &folder.join(name + ".html"))?;
    }
    Ok(())
}

fn write_page(run: &Run, audience: Audience, out: &Path) -> Result<()> {
    let handout = run.handout(audience)?;
    write_bytes(out, page(Some(&handout)))?;
    if let Handout::Contest(handout) = &handout
        && handout.left_out > 0
    {
        let (kept, rest) = (count(handout.rows.len() as u64, "game"), count(handout.left_out, "more game"));
        warn(format!("{} replays {kept}, faults first. Its tables also count {rest}.", out.display()));
    }
    Ok(())
}

fn file_name(player: &str) -> String {
    player.replace(|symbol: char| "/\\:*?\"<>|".contains(symbol), "_")
}

fn beside(file: &Path, ending: &str) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(ending);
    file.with_file_name(name)
}
