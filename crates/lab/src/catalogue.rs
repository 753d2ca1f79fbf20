//! Worlds by name. This is where a world's types end: beyond it settings are JSON and recordings are bytes.

use std::marker::PhantomData;
use std::sync::Arc;

use ludarium_core::random::Stream;
use ludarium_core::settings::{self, Field, Settings, Values};
use ludarium_core::{Game, Protocol, Responder, Starter, World};
use ludarium_evolve::Evolvable;
use serde::Serialize;
use ts_rs::TS;

use crate::contest::rules::{AnyStrategy, Rules, Typed};
use crate::evolution::breeder::{Breeder, Stock, breeder};
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub struct Worlds(pub &'static [&'static dyn Catalogued]);

impl Worlds {
    /// With one more world, for a program that brings its own. Call it once: the list is never freed.
    pub fn and(self, world: &'static dyn Catalogued) -> Self {
        Self([self.0, &[world]].concat().leak())
    }

    pub fn get(self, name: &str) -> Result<&'static dyn Catalogued> {
        self.0.iter().copied().find(|world| world.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = self.0.iter().map(|world| world.name()).collect();
            Error::Usage(format!("there is no world `{name}`; choose from {}", names.join(", ")))
        })
    }

    pub fn game(self, name: &str) -> Result<&'static dyn CataloguedGame> {
        self.get(name)?.game().ok_or_else(|| Error::Usage(format!("{name} has no players; run it with `simulate`")))
    }
}

/// What menus, forms and help need to know of a world.
#[derive(Serialize, TS)]
pub struct About {
    pub name: &'static str,
    pub about: &'static str,
    pub fields: Vec<Field>,
    pub presets: Vec<PresetValues>,
    /// The first is the sparring partner of `check`.
    pub built_ins: Vec<Named>,
    /// The words of its protocol that a player may respell.
    pub words: Vec<&'static str>,
    /// The extension of its players' own kind of file.
    pub strategy_file: Option<&'static str>,
    /// The built-ins that learners are measured against. With none, it cannot evolve.
    pub yardsticks: Vec<&'static str>,
}

impl About {
    /// As a world without players.
    pub(crate) fn of<W: World>() -> Self {
        let presets = W::Settings::PRESETS.iter().map(|preset| PresetValues {
            name: preset.name,
            about: preset.about,
            values: settings::values_of(&(preset.settings)()),
        });
        let fields = settings::fields::<W::Settings>();
        Self {
            name: W::NAME,
            about: W::ABOUT,
            fields,
            presets: presets.collect(),
            built_ins: Vec::new(),
            words: Vec::new(),
            strategy_file: None,
            yardsticks: Vec::new(),
        }
    }
}

#[derive(Serialize, TS)]
pub struct PresetValues {
    pub name: &'static str,
    pub about: &'static str,
    #[ts(type = "Record<string, JsonValue>")]
    pub values: Values,
}

#[derive(Serialize, TS)]
pub struct Named {
    pub name: &'static str,
    pub about: &'static str,
}

pub trait Catalogued: Sync {
    fn name(&self) -> &'static str;

    fn about(&self) -> About;

    /// Every setting's value, under a preset with `changes` laid over it.
    fn resolve(&self, preset: Option<&str>, changes: &Values) -> Result<Values>;

    fn starters(&self) -> Vec<Starter>;

    /// None for a world without players.
    fn game(&self) -> Option<&dyn CataloguedGame>;
}

pub trait CataloguedGame: Catalogued {
    fn rules(&self, preset: Option<&str>, changes: &Values) -> Result<Arc<dyn Rules>>;

    fn built_in(&self, name: &str) -> Option<AnyStrategy>;

    /// From the text of its own kind of file. An error continues "it cannot play: ".
    fn read_strategy(&self, text: &str) -> Result<AnyStrategy, String>;

    /// See [`Game::load_strategy`].
    fn load_strategy(
        &self,
        name: &str,
        text: &str,
        read: &dyn Fn(&str) -> Option<String>,
    ) -> Result<(String, Vec<String>), String>;

    fn breeder(&self, stock: &Stock) -> Result<Box<dyn Breeder>>;

    /// A built-in player as a program. Without a preset it goes by the greeting that it gets.
    fn responder(&self, built_in: &str, preset: Option<&str>, seed: u64) -> Result<Box<dyn Responder>>;
}

/// A game's line in a list of worlds.
pub struct Listing<G> {
    game: PhantomData<fn() -> G>,
    yardsticks: &'static [&'static str],
    breeder: fn(&Stock) -> Result<Box<dyn Breeder>>,
}

impl<G: Game> Listing<G> {
    pub const NEW: Self = Self {
        game: PhantomData,
        yardsticks: &[],
        breeder: |_| Err(Error::Usage(format!("{} has no players that can evolve", G::NAME))),
    };
}

impl<G: Evolvable> Listing<G> {
    pub const EVOLVING: Self = Self { game: PhantomData, yardsticks: G::YARDSTICKS, breeder: breeder::<G> };
}

impl<G: Game> Catalogued for Listing<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn about(&self) -> About {
        let built_ins = G::BUILT_INS.iter().map(|player| Named { name: player.name, about: player.about }).collect();
        let (words, yardsticks) = (G::Protocol::WORDS.into(), self.yardsticks.into());
        About { built_ins, words, strategy_file: G::STRATEGY_FILE, yardsticks, ..About::of::<G>() }
    }

    fn resolve(&self, preset: Option<&str>, changes: &Values) -> Result<Values> {
        Ok(self.rules(preset, changes)?.settings())
    }

    fn starters(&self) -> Vec<Starter> {
        G::Protocol::STARTERS.into()
    }

    fn game(&self) -> Option<&dyn CataloguedGame> {
        Some(self)
    }
}

impl<G: Game> CataloguedGame for Listing<G> {
    fn rules(&self, preset: Option<&str>, changes: &Values) -> Result<Arc<dyn Rules>> {
        Ok(Arc::new(Typed::<G>::new(settings::resolve(preset, changes)?)))
    }

    fn built_in(&self, name: &str) -> Option<AnyStrategy> {
        Some(Arc::new((G::BUILT_INS.iter().find(|player| player.name == name)?.strategy)()))
    }

    fn read_strategy(&self, text: &str) -> Result<AnyStrategy, String> {
        Ok(Arc::new(G::read_strategy(text)?))
    }

    fn load_strategy(
        &self,
        name: &str,
        text: &str,
        read: &dyn Fn(&str) -> Option<String>,
    ) -> Result<(String, Vec<String>), String> {
        G::load_strategy(name, text, read)
    }

    fn breeder(&self, stock: &Stock) -> Result<Box<dyn Breeder>> {
        (self.breeder)(stock)
    }

    fn responder(&self, built_in: &str, preset: Option<&str>, seed: u64) -> Result<Box<dyn Responder>> {
        let player =
            G::BUILT_INS.iter().find(|player| player.name.eq_ignore_ascii_case(built_in)).ok_or_else(|| {
                let names: Vec<_> = G::BUILT_INS.iter().map(|player| player.name).collect();
                Error::Usage(format!("there is no built-in player `{built_in}`; choose from {}", names.join(", ")))
            })?;
        let settings = preset.map(|name| settings::resolve(Some(name), [])).transpose()?;
        Ok(G::Protocol::responder(settings.as_ref(), G::player(&(player.strategy)(), Stream::new(seed))))
    }
}
