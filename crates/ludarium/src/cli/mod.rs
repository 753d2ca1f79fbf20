//! Each command: its arguments in, a call to the lab, and text or JSON out.

mod arguments;
mod files;
mod jobs;
mod players;
mod summary;

use std::process::ExitCode;

pub use arguments::Arguments;
use arguments::{Command, HostOptions, Open, SettingOptions};
use ludarium_core::settings::to_toml;
use ludarium_lab::{Choices, Confinement, Error, Host, Job, Result, Run, WORLDS};

use crate::console::say;
use crate::server::Server;
use crate::signals::Signals;

const RUNS: &str = "runs";

pub fn run(arguments: Arguments, signals: &Signals) -> Result<ExitCode> {
    match arguments.command.unwrap_or(Command::Open(Open::default())) {
        Command::Play { game, players, games, job } => {
            jobs::start(&game, &players, &job, signals, |boards| Job::Play { games: games.unwrap_or(boards) })
        }
        Command::Tournament { game, players, rounds, gauntlet, job } => {
            jobs::start(&game, &players, &job, signals, |_| Job::Tournament { rounds, gauntlet })
        }
        Command::Compare { game, new, old, elo0, elo1, max_games, job } => {
            jobs::start(&game, &[new, old], &job, signals, |_| Job::Compare { elo0, elo1, max_games })
        }
        Command::Resume(options) => jobs::resume(&options, signals),
        Command::Check { game, players, seed, settings, host } => {
            players::check(&game, &players, &settings.choices(&game)?, seed, &host.host(signals), host.json)
        }
        Command::Open(options) => done(open(options, signals)),
        Command::Report(options) => done(files::report(options)),
        Command::Export { file, what, out } => done(files::export(&file, what, out.as_deref())),
        Command::Verify { file, json } => done(files::verify(&file, json)),
        Command::New { game, language, out } => done(players::new(&game, &language, out)),
        Command::Bot { game, name, preset, seed } => done(players::bot(&game, &name, preset.as_deref(), seed)),
        Command::Settings { world, settings } => done(print_settings(&world, &settings)),
    }
}

fn done(result: Result<()>) -> Result<ExitCode> {
    result.map(|()| ExitCode::SUCCESS)
}

fn open(options: Open, signals: &Signals) -> Result<()> {
    let host = Host::new(None, confinement(options.unconfined), signals.catch());
    let path = options.path.as_deref().unwrap_or(RUNS.as_ref());
    if options.path.is_some() && !path.is_dir() {
        Run::open(WORLDS, path)?;
    }
    let server = Server::bind(path, options.port.unwrap_or(0), host)?;
    say(format!("Ludarium is at {}", server.address()))?;
    if !options.no_browser {
        server.open_browser();
    }
    server.serve()
}

fn print_settings(world: &str, options: &SettingOptions) -> Result<()> {
    let (values, about) = (options.choices(world)?.resolve(WORLDS.get(world)?)?, WORLDS.get(world)?.about());
    let presets: String =
        about.presets.iter().map(|preset| format!("#   {}: {}\n", preset.name, preset.about)).collect();
    say(format!(
        "# Settings for {}. Save this, edit it, and pass it to a job with --config.\n# Presets:\n{presets}\n{}\n\
         # Commands for other kinds of file, with {{}} for the file.\n# [launchers]\n# exe = \"mono {{}}\"",
        about.name,
        to_toml(&about.fields, &values)
    ))
}

fn confinement(unconfined: bool) -> Confinement {
    if unconfined { Confinement::Unconfined } else { Confinement::Confined }
}

impl HostOptions {
    fn host(&self, signals: &Signals) -> Host {
        Host::new(self.threads.map(usize::from), confinement(self.unconfined), signals.catch())
    }
}

impl SettingOptions {
    fn choices(&self, world: &str) -> Result<Choices> {
        let mut choices = Choices::default();
        choices.preset.clone_from(&self.preset);
        if let Some(config) = &self.config {
            choices.read_config(config, Some(WORLDS.get(world)?))?;
        }
        for setting in &self.set {
            let lacks_value = || Error::Usage(format!("--set takes KEY=VALUE, not `{setting}`"));
            let (key, value) = setting.split_once('=').ok_or_else(lacks_value)?;
            choices.set(key, value.into());
        }
        Ok(choices)
    }
}
