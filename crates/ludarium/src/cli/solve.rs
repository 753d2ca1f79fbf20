//! The value of a position, and a way to win it.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, value_parser};
use ludarium_core::text::count;
use ludarium_lab::{Confinement, Host, Problem, Result, Solved};

use super::Shell;
use super::progress::Meter;
use crate::console::{say, say_json, warn};

/// With more regions than this, their values are only in the JSON.
const LISTED_REGIONS: usize = 12;

#[derive(Args)]
pub struct Solve {
    game: String,
    /// An empty board, such as 5x7, or a text file with a line for each row: `.` for a free cell and `#` for any other
    #[arg(value_name = "ROWSxCOLUMNS|FILE")]
    position: PathBuf,
    /// Opposite edges join
    #[arg(long)]
    torus: bool,
    /// The most megabytes for remembering positions. With too few it is slower, and still right
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = value_parser!(u64).range(1..=100_000))]
    memory: u64,
    /// [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn solve(options: &Solve, shell: &Shell) -> Result<ExitCode> {
    let problem = Problem::pose(shell.worlds, &options.game, &options.position, options.torus)?;
    let host = Host::new(options.threads.map(usize::from), Confinement::Confined, shell.signals.catch());
    let mut meter = Meter::new("position", None);
    let solved = problem.solve(options.memory, &host, &mut |progress| meter.show(progress));
    drop(meter);
    let Some(solved) = solved? else {
        warn("Stopped before it was solved");
        return Ok(shell.signals.exit_code());
    };
    if options.json { say_json(&solved) } else { say(describe(&solved)) }.map(|()| ExitCode::SUCCESS)
}

fn describe(Solved { grundy, winning_move, regions, drawing }: &Solved) -> String {
    let mut lines = vec![match winning_move {
        Some([x, y, other_x, other_y]) => format!(
            "Grundy value {grundy}: the player to move wins, with {x} {y} {other_x} {other_y} (columns and rows from 1)"
        ),
        None => format!("Grundy value {grundy}: the player to move loses"),
    }];
    if (2..=LISTED_REGIONS).contains(&regions.len()) {
        lines.extend(
            regions.iter().map(|it| format!("  A region of {}: {}", count(it.cells as u64, "cell"), it.grundy)),
        );
    }
    lines.extend(winning_move.map(|_| drawing.clone()));
    lines.join("\n")
}
