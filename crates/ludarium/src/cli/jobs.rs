//! Starting and resuming jobs, with their progress.

use std::ffi::OsString;
use std::io::{IsTerminal, stdin};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use ludarium_core::text::{count, duration};
use ludarium_lab::{Changes, Destination, Error, Host, Job, PlayerSpec, Request, Result, WORLDS, Work};

use super::arguments::{JobOptions, Resume};
use super::{RUNS, summary};
use crate::console::warn;
use crate::server::Server;
use crate::signals::Signals;

/// Without a terminal, progress is a line this often.
const LOG_EVERY: Duration = Duration::from_secs(30);

pub fn specs(words: &[OsString]) -> Vec<PlayerSpec> {
    words.iter().map(|word| PlayerSpec::parse(word)).collect()
}

/// `job` is given the number of boards.
pub fn start(
    world: &str,
    players: &[OsString],
    options: &JobOptions,
    signals: &Signals,
    job: impl Fn(u64) -> Job,
) -> Result<ExitCode> {
    let choices = options.settings.choices(world)?;
    let job = job(choices.count_boards(WORLDS.get(world)?)?);
    let request = Request { world: world.into(), job, players: specs(players), choices, seed: options.seed };
    let destination = options.out.clone().map_or(Destination::Folder(RUNS.into()), Destination::File);
    let host = options.host.host(signals);
    let work = while_preparing(|| Work::start(WORLDS, &request, &destination, host.clone()))?;
    let path = work.path().to_owned();
    watched(options.open.then_some(&path), host, || see_through(work, options.host.json, signals))
}

/// Runs `job`, with the app open on `run` if there is one. A job that ends well leaves the app open.
fn watched(run: Option<&PathBuf>, host: Host, job: impl FnOnce() -> Result<ExitCode>) -> Result<ExitCode> {
    let Some(run) = run else { return job() };
    let stop = host.stop.part();
    let server = Server::bind(run, 0, Host { stop: stop.clone(), ..host })?;
    warn(format!("Ludarium is at {} until you press Ctrl-C", server.address()));
    server.open_browser();
    std::thread::scope(|scope| {
        let serving = scope.spawn(|| server.serve());
        let code = job().inspect_err(|_| stop.request());
        serving.join().expect("the server does not panic").and(code)
    })
}

pub fn resume(options: &Resume, signals: &Signals) -> Result<ExitCode> {
    let (add, replace) = (specs(&options.add), specs(&options.replace));
    let mut changes = Changes {
        add,
        replace,
        rounds: options.rounds,
        games: options.games,
        trusted: options.yes,
        ..Changes::default()
    };
    if let Some(config) = &options.config {
        changes.choices.read_config(config, None)?;
    }
    let host = options.host.host(signals);
    let attempt = |changes: &Changes| while_preparing(|| Work::resume(WORLDS, &options.file, changes, host.clone()));
    let work = match attempt(&changes) {
        Err(error @ Error::Untrusted(_)) if stdin().is_terminal() => {
            warn(format!("{error}\nLaunch them? [y/N]"));
            let answer = signals.fatal_during(|| stdin().lines().next()).and_then(|line| line.ok()).unwrap_or_default();
            if !["y", "yes"].contains(&answer.trim().to_lowercase().as_str()) {
                return Err(Error::Failed("nothing was launched".into()));
            }
            attempt(&Changes { trusted: true, ..changes })?
        }
        Err(error @ Error::Untrusted(_)) => return Err(Error::Usage(format!("{error}\nTo launch them, pass --yes"))),
        work => work?,
    };
    see_through(work, options.host.json, signals)
}

fn while_preparing<T>(prepare: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message("Building the players");
    spinner.enable_steady_tick(Duration::from_millis(100));
    let prepared = prepare();
    spinner.finish_and_clear();
    prepared
}

fn see_through(work: Work, json: bool, signals: &Signals) -> Result<ExitCode> {
    for player in work.players() {
        player.note.iter().for_each(|note| warn(format!("{}: {note}", player.name)));
        player.problem.iter().for_each(|it| warn(format!("{} cannot play: {}", player.name, summary::first_line(it))));
    }
    let outlook = work.outlook();
    let up_to = if matches!(work.job(), Job::Compare { .. }) { "up to " } else { "" };
    let time = outlook.longest_seconds.map_or("no clocks, since only built-ins play".into(), |seconds| {
        format!("at most {} if every program uses all its time", duration(seconds))
    });
    if outlook.games_left > 0 {
        let (games, path) = (count(outlook.games_left, "game"), work.path().display());
        warn(format!(
            "Playing {up_to}{games}, {} at a time; {time}. Seed {}, saving to {path}",
            outlook.at_once,
            work.seed()
        ));
    }
    let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} games, about {eta} left");
    let bar = ProgressBar::new(outlook.planned).with_style(style.expect("a valid template"));
    let mut logged = Instant::now();
    let summary = work.run(true, &mut |games| {
        bar.set_position(games);
        if bar.is_hidden() && logged.elapsed() >= LOG_EVERY {
            logged = Instant::now();
            warn(format!("{games} of {up_to}{}", count(outlook.planned, "game")));
        }
    });
    bar.finish_and_clear();
    let summary = summary?;
    let printed = summary::print(&summary, json);
    // After a hangup there may be nowhere to print, and the signal is still the cause to report.
    if summary.finished { printed.map(|()| ExitCode::SUCCESS) } else { Ok(signals.exit_code()) }
}
