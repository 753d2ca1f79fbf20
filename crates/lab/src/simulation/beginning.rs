//! The worlds that a simulation can begin with.

use std::io::Write;

use ludarium_core::settings::{self, Values};
use ludarium_core::{Starter, World};
use ludarium_life::{Edit, Genome, Life, Settings, Setup};
use serde::Deserialize;
use ts_rs::TS;

use crate::{About, Catalogued, CataloguedGame, Choices, Error, Request, Result, Run, Simulation, Worlds};

/// A run file, made by the commands under "The evolved world" in the manual.
const EVOLVED: &[u8] = include_bytes!("evolved.lud");

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Start {
    /// One bot, with the genome in this text.
    Genome { text: String },
    /// The text of a `_matrix.gns` file.
    Saved { text: String },
    /// The world that ships with Ludarium.
    Evolved,
}

impl Simulation {
    pub(crate) fn first_world(worlds: Worlds, request: &Request, choices: &Choices, seed: u64) -> Result<Life> {
        if worlds.get(&request.world)?.name() != Life::NAME {
            return Err(Error::Usage(format!("{} has players; use `play` or `tournament`", request.world)));
        }
        let settings: Settings = settings::resolve(choices.preset.as_deref(), &choices.settings)?;
        let setup = match &request.start {
            None => Ok(Setup::first_bot(&settings, seed, Genome::default())),
            Some(Start::Genome { text }) => text.parse().map(|genome| Setup::first_bot(&settings, seed, genome)),
            Some(Start::Saved { text }) => ludarium_life::import(text, seed),
            Some(Start::Evolved) => return evolved(worlds, &settings, seed),
        };
        setup.and_then(|setup| Life::start(&settings, &setup)).map_err(Error::Usage)
    }
}

fn evolved(worlds: Worlds, settings: &Settings, seed: u64) -> Result<Life> {
    let mut file = tempfile::NamedTempFile::new().map_err(Error::unwritten)?;
    file.write_all(EVOLVED).map_err(Error::unwritten)?;
    let mut life = Run::open(worlds, file.path())?.history()?.world_at(None)?;
    life.edit(&Edit::Set { settings: settings::values_of(settings) }).map_err(Error::Usage)?;
    life.reseed(seed);
    Ok(life)
}

/// Life's line in the list of worlds.
pub(crate) struct LifeListing;

impl Catalogued for LifeListing {
    fn name(&self) -> &'static str {
        Life::NAME
    }

    fn about(&self) -> About {
        About::of::<Life>()
    }

    fn resolve(&self, preset: Option<&str>, changes: &Values) -> Result<Values> {
        Ok(settings::values_of::<Settings>(&settings::resolve(preset, changes)?))
    }

    fn starters(&self) -> Vec<Starter> {
        vec![Starter { language: "genome", file: "first.genome", source: Genome::default().to_string().into() }]
    }

    fn game(&self) -> Option<&dyn CataloguedGame> {
        None
    }
}
