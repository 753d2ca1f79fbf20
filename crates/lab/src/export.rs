//! A run's tables, for spreadsheets and scripts.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde_json::{Value, json};

use crate::{Error, Result, Run};

#[derive(Clone, Copy, Debug)]
pub enum Table {
    Standings,
    Games,
}

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Csv,
    Json,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv") => Ok(Self::Csv),
            Some("json") => Ok(Self::Json),
            _ => Err(Error::Usage(format!("{} must end in .csv or .json", path.display()))),
        }
    }
}

impl Run {
    /// As CSV with a header, or as a JSON list of objects.
    pub fn export(&self, table: Table, format: Format, out: &mut dyn Write) -> Result<()> {
        let columns: &[&str] = match table {
            Table::Standings => &["rank", "name", "wins", "losses", "draws", "elo", "elo_low", "elo_high", "problem"],
            Table::Games => &["game", "round", "board", "first", "second", "winner", "reason", "steps", "fault"],
        };
        match format {
            Format::Csv => {
                let mut csv = csv::Writer::from_writer(out);
                csv.write_record(columns).map_err(Error::unwritten)?;
                self.each_row(table, |row| {
                    csv.write_record(row.iter().map(spreadsheet_cell)).map_err(Error::unwritten)
                })?;
                csv.flush().map_err(Error::unwritten)
            }
            Format::Json => {
                let mut separator = "";
                out.write_all(b"[").map_err(Error::unwritten)?;
                self.each_row(table, |row| {
                    let object: Value = columns.iter().copied().zip(row).collect();
                    write!(out, "{}\n{object}", std::mem::replace(&mut separator, ",")).map_err(Error::unwritten)
                })?;
                out.write_all(b"\n]\n").map_err(Error::unwritten)
            }
        }
    }

    fn each_row(&self, table: Table, mut write: impl FnMut([Value; 9]) -> Result<()>) -> Result<()> {
        let players = &self.description.players;
        let name = |player: Option<&usize>| json!(player.map(|&player| &players[player].name));
        match table {
            Table::Standings => {
                for standing in self.summary(false)?.standings {
                    let (record, rating) = (standing.record, standing.rating);
                    let [wins, losses, draws] = [record.wins, record.losses, record.draws].map(Value::from);
                    let [elo, low, high] = [rating.elo, rating.elo_low, rating.elo_high].map(Value::from);
                    write([
                        json!(standing.rank),
                        json!(standing.name),
                        wins,
                        losses,
                        draws,
                        elo,
                        low,
                        high,
                        Value::Null,
                    ])?;
                }
                players.iter().filter(|player| player.problem.is_some()).try_for_each(|player| {
                    let mut row = <[Value; 9]>::default();
                    (row[1], row[8]) = (json!(player.name), json!(player.problem));
                    write(row)
                })
            }
            Table::Games => {
                let (boards, per_round) =
                    (self.description.rules.boards(), self.description.plan.schedule.games_per_round());
                self.each_match(|played| {
                    write([
                        json!(played.game),
                        json!(played.game.div_ceil(per_round)),
                        json!(boards[played.board]),
                        name(played.seats.first()),
                        name(played.seats.get(1)),
                        name(played.winner.as_ref()),
                        json!(played.reason),
                        json!(played.steps),
                        json!(played.fault.map(|(culprit, fault)| format!("{} {fault}", players[culprit].name))),
                    ])
                })
            }
        }
    }
}

/// An apostrophe keeps a spreadsheet from taking text for a formula.
fn spreadsheet_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => format!("'{text}"),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Writes a file that appears complete or not at all. What was there stays until then.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let failed = |error: io::Error| Error::Failed(format!("cannot write {}: {error}", path.display()));
    let folder = std::path::absolute(path).map_err(failed)?.with_file_name("");
    std::fs::create_dir_all(&folder).map_err(failed)?;
    let temporary = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path)).map_err(failed)?;
    let mut out = BufWriter::new(temporary);
    fill(&mut out)?;
    out.into_inner().map_err(io::Error::from).and_then(|file| Ok(file.persist(path).map(drop)?)).map_err(failed)
}
