//! The commands for someone who is writing a player.

use std::ffi::OsString;
use std::io::{Write, stdin};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;

use ludarium_core::text::{count, duration, quote};
use ludarium_core::{Flow, Stop};
use ludarium_lab::{Checkup, Choices, Error, Host, Result, Worlds, draw_seed, with_allowance};
use serde_json::json;

use super::jobs::specs;
use super::report::shell_word;
use crate::console::{Out, say, say_json};

/// Of any preset, for a bot whose referee does not tell it.
const SHORTEST_MOVE_TIME: f64 = 0.5;

pub fn check(
    worlds: Worlds,
    world: &str,
    players: &[OsString],
    choices: &Choices,
    seed: Option<u64>,
    host: &Host,
    json: bool,
) -> Result<ExitCode> {
    let (seed, mut checkups) = (seed.unwrap_or_else(draw_seed), Vec::new());
    ludarium_lab::check(worlds, world, &specs(players), choices, seed, host, &mut |checkup| {
        let printed = if json { Ok(()) } else { say(describe(&checkup, seed)) };
        checkups.push(checkup);
        printed
    })?;
    let sound = checkups.iter().all(|checkup| checkup.sound);
    if json {
        say_json(&json!({ "sound": sound, "seed": seed, "players": checkups }))?;
    } else if checkups.len() > 1 {
        let unsound: Vec<_> = checkups.iter().filter(|it| !it.sound).map(|it| it.player.name.as_str()).collect();
        let but = if sound { String::new() } else { format!(" These are not: {}", unsound.join(", ")) };
        say(format!("\n{} of {} are sound.{but}", checkups.len() - unsound.len(), checkups.len()))?;
    }
    Ok(if sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn describe(checkup: &Checkup, seed: u64) -> String {
    let (player, trials) = (&checkup.player, &checkup.trials);
    let mut lines = vec![format!("{} is {}", player.name, if checkup.sound { "sound" } else { "NOT sound" })];
    lines.extend(
        player
            .note
            .iter()
            .map(|note| if note.contains('\n') { format!("Note: {note}\n") } else { format!("Note: {note}.") }),
    );
    lines
        .extend(player.command.iter().filter(|_| player.note.is_none()).map(|it| format!("It is launched with: {it}")));
    lines.extend(player.problem.iter().map(|problem| format!("It cannot play: {problem}")));
    match trials.last().and_then(|trial| Some((trial, trial.fault.as_ref()?))) {
        Some((trial, fault)) => {
            let (seat, moves) = (if trial.seat == 0 { "first" } else { "second" }, count(trial.steps, "move"));
            lines.push(format!(
                "It {fault}.\nThat was as {seat} player on {}, after {moves} ({}; seed {seed}).",
                trial.board, trial.reason
            ));
        }
        None if checkup.sound => {
            let (games, won) = (count(trials.len() as u64, "game"), trials.iter().filter(|trial| trial.won).count());
            let slowest = duration(trials.iter().map(|trial| trial.slowest).fold(0.0, f64::max));
            let pace =
                if player.command.is_some() { format!(" Its slowest move took {slowest}.") } else { String::new() };
            lines.push(format!("It played {games} without a fault and won {won}.{pace}"));
        }
        None => {}
    }
    lines.extend(checkup.advice.iter().map(|advice| format!("{advice}.")));
    if let Some(log) = &checkup.log {
        lines.push("The last lines:".into());
        lines.extend(
            log.lines
                .iter()
                .map(|it| format!("  {} {}", if it.from_program { "it said: " } else { "was told:" }, it.text)),
        );
        lines.extend(
            (!log.stderr.is_empty()).then(|| format!("The end of its stderr:\n  {}", log.stderr.replace('\n', "\n  "))),
        );
    }
    lines.join("\n").replace('\n', "\n  ")
}

pub fn new(worlds: Worlds, world: &str, language: &str, out: Option<PathBuf>) -> Result<()> {
    let world = worlds.get(world)?;
    let starters = world.starters();
    if let Some(extension) = world
        .about()
        .strategy_file
        .filter(|&it| it == language && starters.iter().all(|starter| starter.language != it))
    {
        return Err(Error::Usage(format!("a .{extension} file is bred: run `ludarium evolve {}`", world.name())));
    }
    let starter = starters.iter().find(|it| it.language.eq_ignore_ascii_case(language)).ok_or_else(|| {
        let languages: Vec<_> = starters.iter().map(|starter| starter.language).collect();
        Error::Usage(format!("there is no starter in `{language}`; choose from {}", languages.join(", ")))
    })?;
    let folder = out.unwrap_or_else(|| format!("{}-{}", world.name(), starter.language).into());
    let file = folder.join(starter.file);
    if file.exists() {
        return Err(Error::Usage(format!("{} exists already; name another folder with -o", file.display())));
    }
    ludarium_lab::write_bytes(&file, starter.source.as_bytes())?;
    let trial = match world.game() {
        Some(_) if world.about().strategy_file == Some(starter.language) => {
            format!("check {} {}", world.name(), shell_word(&file.to_string_lossy()))
        }
        Some(_) => format!("check {} {}", world.name(), shell_word(&folder.to_string_lossy())),
        None => format!("simulate {} --genome {} --open", world.name(), shell_word(&file.to_string_lossy())),
    };
    say(format!("Wrote {}\nTry it: ludarium {trial}", file.display()))
}

fn variable<T: std::str::FromStr>(name: &str) -> Option<T> {
    std::env::var(name).ok()?.parse().ok()
}

pub fn bot(
    worlds: Worlds,
    world: &str,
    name: &str,
    preset: Option<&str>,
    seed: Option<u64>,
    move_time: Option<f64>,
) -> Result<()> {
    let seed = seed.or_else(|| variable("LUDARIUM_SEED")).unwrap_or_else(draw_seed);
    let seconds = move_time.or_else(|| variable("LUDARIUM_MOVE_TIME")).unwrap_or(SHORTEST_MOVE_TIME);
    if !(0.001..=3600.0).contains(&seconds) {
        return Err(Error::Usage(format!("the time for a move must be from 0.001 to 3600 seconds, not {seconds}")));
    }
    let mut responder = worlds.game(world)?.responder(name, preset, seed)?;
    let (mut line, mut reply, stop) = (String::new(), String::new(), Stop::default());
    // A built-in trusts its views, and one that was typed or made up can contradict itself in countless ways.
    std::panic::set_hook(Box::new(|_| {}));
    while stdin().read_line(&mut line).map_err(|error| Error::Failed(format!("cannot read: {error}")))? > 0 {
        let hear = || with_allowance(seconds, &stop, |allowance| responder.hear(&line, allowance, &mut reply)).0;
        let heard = catch_unwind(AssertUnwindSafe(hear))
            .unwrap_or_else(|_| Err(format!("no game leads to the line {}", quote(line.trim()))));
        if heard.map_err(Error::Failed)? == Flow::End {
            break;
        }
        if !reply.is_empty() {
            reply.push('\n');
            Out.write_all(reply.as_bytes()).map_err(Error::unwritten)?;
        }
        line.clear();
        reply.clear();
    }
    Ok(())
}
