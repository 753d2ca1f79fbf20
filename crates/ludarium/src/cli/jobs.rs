//! Starting and resuming jobs, with their progress.

use std::ffi::OsString;
use std::io::{IsTerminal, stdin};
use std::process::ExitCode;

use ludarium_lab::{
    Changes, Contest, Destination, Error, Host, Job, PlayerSpec, Request, Result, Varied, Work, Worlds,
};

use super::arguments::{JobCommand, JobOptions, Resume};
use super::progress::{Meter, announce, while_preparing};
use super::{Shell, key_and_value, life, report};
use crate::console::warn;
use crate::server::Server;

pub fn specs(words: &[OsString]) -> Vec<PlayerSpec> {
    words.iter().map(|word| PlayerSpec::parse(word)).collect()
}

impl JobOptions {
    pub fn request(&self, worlds: Worlds, world: &str, job: Job, players: &[OsString]) -> Result<Request> {
        let choices = self.settings.choices(worlds, world)?;
        Ok(Request {
            world: world.into(),
            job,
            players: specs(players),
            against: Vec::new(),
            choices,
            seed: self.seed,
            start: None,
            max_speed: None,
        })
    }
}

/// `sweep` has the words of `--vary` and `--but`, and the number of seeds.
pub fn start(command: JobCommand, sweep: Option<(&[String], &[String], u64)>, shell: &Shell) -> Result<ExitCode> {
    let (mut request, options) = match &command {
        JobCommand::Simulate(options) => (life::request(shell.worlds, options)?, &options.job),
        JobCommand::Play { game, players, games, job } => {
            let mut request = job.request(shell.worlds, game, Job::Contest(Contest::Play { games: 0 }), players)?;
            let boards = request.choices.count_boards(shell.worlds.game(game)?)?;
            request.job = Job::Contest(Contest::Play { games: games.unwrap_or(boards) });
            (request, job)
        }
        &JobCommand::Tournament { ref game, ref players, rounds, gauntlet, ref job } => {
            (job.request(shell.worlds, game, Job::Contest(Contest::Tournament { rounds, gauntlet }), players)?, job)
        }
        &JobCommand::Compare { ref game, ref new, ref old, elo0, elo1, max_games, ref job } => (
            job.request(
                shell.worlds,
                game,
                Job::Contest(Contest::Compare { elo0, elo1, max_games }),
                &[new.clone(), old.clone()],
            )?,
            job,
        ),
        &JobCommand::Evolve { ref game, ref player, generations, ref against, ref job } => {
            let request = job.request(shell.worlds, game, Job::Evolve { generations }, player.as_slice())?;
            (Request { against: specs(against), ..request }, job)
        }
    };
    if let Some((vary, but, seeds)) = sweep {
        let varied = |text: &String| {
            key_and_value(text).map(|(key, values)| Varied {
                key: key.into(),
                values: values.split(',').map(|it| it.trim().into()).collect(),
            })
        };
        let change = |text: &str| key_and_value(text).map(|(key, value)| (key.trim().into(), value.trim().into()));
        let but = but.iter().map(|changes| changes.split(',').map(change).collect()).collect::<Result<_>>()?;
        let vary = vary.iter().map(varied).collect::<Result<_>>()?;
        request.job = Job::Sweep { job: request.job.into(), vary, but, seeds };
    }
    let host = options.host.host_on(options.cluster.as_deref(), shell)?;
    let goes_on = matches!(&command, JobCommand::Simulate(simulate) if simulate.go_on);
    let work = while_preparing(|| match options.out.as_ref().filter(|out| goes_on && out.exists()) {
        Some(path) => Work::continue_with(shell.worlds, path, &request, host.clone()),
        None => Work::start(shell.worlds, &request, &Destination::of(options.out.clone()), host.clone()),
    })?;
    watched(work, options, host, shell)
}

/// Sees the job through, with the app open on it if that was asked for. A job that ends well leaves the app open.
pub fn watched(work: Work, options: &JobOptions, host: Host, shell: &Shell) -> Result<ExitCode> {
    if options.cluster.is_some() && matches!(work, Work::Simulation(_)) {
        warn("One world cannot be shared out, so it runs here. A sweep of worlds can use a cluster.");
    }
    if !options.open {
        return see_through(work, options.host.json, shell);
    }
    let stop = host.stop.part();
    let server = Server::bind(shell.worlds, work.path(), 0, Host { stop: stop.clone(), cluster: None, ..host })?;
    warn(format!("Ludarium is at {} until you press Ctrl-C", server.address()));
    server.open_browser();
    std::thread::scope(|scope| {
        let serving = scope.spawn(|| server.serve());
        let code = see_through(work, options.host.json, shell).inspect_err(|_| stop.request());
        serving.join().expect("the server does not panic").and(code)
    })
}

pub fn resume(options: &Resume, shell: &Shell) -> Result<ExitCode> {
    let (add, replace) = (specs(&options.add), specs(&options.replace));
    let &Resume { rounds, games, steps, generations, max_speed, yes: trusted, .. } = options;
    let mut changes = Changes {
        add,
        replace,
        rounds,
        games,
        steps,
        generations,
        max_speed,
        trusted,
        edits: options.edits.edits()?,
        ..Changes::default()
    };
    if let Some(config) = &options.config {
        changes.choices.read_config(config, None)?;
    }
    let host = options.host.host_on(options.cluster.as_deref(), shell)?;
    let attempt =
        |changes: &Changes| while_preparing(|| Work::resume(shell.worlds, &options.file, changes, host.clone()));
    let work = match attempt(&changes) {
        Err(error @ Error::Untrusted(_)) if stdin().is_terminal() => {
            warn(format!("{error}\nLaunch them? [y/N]"));
            let answer =
                shell.signals.fatal_during(|| stdin().lines().next()).and_then(|line| line.ok()).unwrap_or_default();
            if !["y", "yes"].contains(&answer.trim().to_lowercase().as_str()) {
                return Err(Error::Failed("nothing was launched".into()));
            }
            attempt(&Changes { trusted: true, ..changes })?
        }
        Err(error @ Error::Untrusted(_)) => return Err(Error::Usage(format!("{error}\nTo launch them, pass --yes"))),
        work => work?,
    };
    see_through(work, options.host.json, shell)
}

pub fn see_through(work: Work, json: bool, shell: &Shell) -> Result<ExitCode> {
    work.notes().iter().for_each(warn);
    let outlook = work.outlook();
    announce(&outlook, work.path());
    let mut meter = Meter::new(outlook.unit, outlook.planned);
    let report = work.run(true, &mut |progress| meter.show(progress));
    drop(meter);
    let report = report?;
    let printed = report::print(&report, json);
    // After a hangup there may be nowhere to print, and the signal is still the cause to report.
    if report.is_finished() { printed.map(|()| ExitCode::SUCCESS) } else { Ok(shell.signals.exit_code()) }
}
