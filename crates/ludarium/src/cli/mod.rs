//! Each command: its arguments in, a call to the lab, and text or JSON out.

mod arguments;
mod files;
mod fmt;
mod jobs;
mod life;
mod pages;
mod players;
mod progress;
mod report;
mod solve;
mod summary;

use std::process::ExitCode;

pub use arguments::Arguments;
use arguments::{Command, HostOptions, Open, SettingOptions};
use ludarium_core::settings::to_toml;
use ludarium_lab::{Choices, Confinement, Destination, Error, Host, Result, Run, Worlds};

use crate::Connect;
use crate::console::say;
use crate::server::Server;
use crate::signals::Signals;

/// What every command runs in.
pub struct Shell<'a> {
    pub worlds: Worlds,
    pub signals: Signals,
    pub connect: Connect<'a>,
}

pub fn run(arguments: Arguments, shell: &Shell) -> Result<ExitCode> {
    let command = arguments.command.unwrap_or(Command::Open(Open::default()));
    let has_tried_recovery = matches!(command, Command::Resume(_) | Command::Job(_));
    dispatch(command, shell).map_err(|error| match error.damaged_simulation() {
        Some(path) if !has_tried_recovery => Error::Failed(format!(
            "{error}\nTo go on from its last good checkpoint: ludarium resume {}",
            path.display()
        )),
        _ => error,
    })
}

fn dispatch(command: Command, shell: &Shell) -> Result<ExitCode> {
    let worlds = shell.worlds;
    match command {
        Command::Job(job) => jobs::start(job, None, shell),
        Command::Sweep { vary, but, seeds, job } => jobs::start(job, Some((&vary, &but, seeds)), shell),
        Command::Branch(options) => life::branch(&options, shell),
        Command::Edit { file, edits, json } => done(life::edit(worlds, &file, &edits, json)),
        Command::Import { file, steps, job } => life::import(&file, steps, &job, shell),
        Command::Resume(options) => jobs::resume(&options, shell),
        Command::Check { game, players, seed, settings, host } => players::check(
            worlds,
            &game,
            &players,
            &settings.choices(worlds, &game)?,
            seed,
            &host.host(shell),
            host.json,
        ),
        Command::Open(options) => done(open(options, shell)),
        Command::Report(options) => done(pages::report(worlds, options)),
        Command::Export(options) => done(files::export(worlds, &options)),
        Command::Verify { file, json } => done(files::verify(worlds, &file, json)),
        Command::New { game, language, out } => done(players::new(worlds, &game, &language, out)),
        Command::Bot { game, name, preset, seed, move_time } => {
            done(players::bot(worlds, &game, &name, preset.as_deref(), seed, move_time))
        }
        Command::Fmt { files, check } => fmt::fmt(&files, check),
        Command::Solve(options) => solve::solve(&options, shell),
        Command::Settings { world, settings } => done(print_settings(worlds, &world, &settings)),
    }
}

fn done(result: Result<()>) -> Result<ExitCode> {
    result.map(|()| ExitCode::SUCCESS)
}

fn open(options: Open, shell: &Shell) -> Result<()> {
    let host = Host::new(None, confinement(options.unconfined), shell.signals.catch());
    let path = options.path.as_deref().unwrap_or(Destination::USUAL_FOLDER.as_ref());
    if options.path.is_some() && !path.is_dir() {
        Run::open(shell.worlds, path)?;
    }
    let server = Server::bind(shell.worlds, path, options.port.unwrap_or(0), host)?;
    say(format!("Ludarium is at {}", server.address()))?;
    if !options.no_browser {
        server.open_browser();
    }
    server.serve()
}

fn print_settings(worlds: Worlds, name: &str, options: &SettingOptions) -> Result<()> {
    let world = worlds.get(name)?;
    let (values, about) = (options.choices(worlds, name)?.resolve(world)?, world.about());
    let presets: String =
        about.presets.iter().map(|preset| format!("#   {}: {}\n", preset.name, preset.about)).collect();
    let mut text = format!("# Settings for {}. Save this, edit it, and pass it to a job with --config.\n", about.name);
    text += &format!("# Presets:\n{presets}\n{}", to_toml(&about.fields, &values));
    if !about.built_ins.is_empty() {
        text += "\n# Commands for other kinds of file, with {} for the file.\n# [launchers]\n# exe = \"mono {}\"";
    }
    say(text.trim_end())
}

fn key_and_value(text: &str) -> Result<(&str, &str)> {
    text.split_once('=').ok_or_else(|| Error::Usage(format!("write KEY=VALUE, not `{text}`")))
}

fn confinement(unconfined: bool) -> Confinement {
    if unconfined { Confinement::Unconfined } else { Confinement::Confined }
}

impl HostOptions {
    fn host(&self, shell: &Shell) -> Host {
        Host::new(self.threads.map(usize::from), confinement(self.unconfined), shell.signals.catch())
    }

    /// It connects before signals are caught, so that Ctrl-C ends a wait for workers.
    fn host_on(&self, cluster: Option<&str>, shell: &Shell) -> Result<Host> {
        let cluster = cluster.map(|address| (shell.connect)(address, self.threads.map(usize::from))).transpose()?;
        Ok(Host { cluster, ..self.host(shell) })
    }
}

impl SettingOptions {
    fn choices(&self, worlds: Worlds, world: &str) -> Result<Choices> {
        let mut choices = Choices::default();
        choices.preset.clone_from(&self.preset);
        if let Some(config) = &self.config {
            choices.read_config(config, Some(worlds.get(world)?))?;
        }
        for setting in &self.set {
            let (key, value) = key_and_value(setting)?;
            choices.set(key, value.into());
        }
        Ok(choices)
    }
}
