//! A job's players: from the words that name them to contenders that are ready to play.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ludarium_core::{Game, Limits, text};
use ludarium_referee::{Confinement, Entry, Launchers, Recipe, Setback, Workshop, check_confinement};
use ludarium_store::Player;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;

use super::plan::MOST_PLAYERS;
use super::rules::Contender;
use super::strategies;
use crate::{About, CataloguedGame, Choices, Error, Host, Result, Worlds};

const LONGEST_NAME: usize = 60;

/// A built-in's name, a path or `cmd:COMMAND`. With a name of its own it is one player, never a class.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct PlayerSpec {
    pub name: Option<String>,
    pub source: String,
    /// The path exactly, where `source` cannot spell it.
    #[serde(skip)]
    path: Option<PathBuf>,
}

impl PlayerSpec {
    pub(crate) fn named(name: &str, path: &Path) -> Self {
        Self { name: Some(name.into()), source: path.display().to_string(), path: Some(path.into()) }
    }

    /// From `[NAME=]PLAYER`.
    pub fn parse(word: &std::ffi::OsStr) -> Self {
        let text = word.to_string_lossy();
        match text.split_once('=').filter(|_| !text.starts_with("cmd:") && !Path::new(word).exists()) {
            Some((name, source)) => Self { name: Some(name.into()), source: source.into(), path: None },
            None => Self { name: None, source: text.into(), path: Some(word.into()) },
        }
    }
}

/// What is shown of a player.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct PlayerCard {
    pub name: String,
    pub source: String,
    /// None unless it is a program.
    pub command: Option<String>,
    pub authors: Vec<String>,
    pub note: Option<String>,
    /// Why it does not play.
    pub problem: Option<String>,
}

impl PlayerCard {
    pub(crate) fn of(player: &Player) -> Self {
        let Player { name, source, authors, note, problem, .. } = player.clone();
        Self { name, source, command: recipe_of(player).map(|recipe| recipe.commands()), authors, note, problem }
    }
}

/// The players that one word names. Nothing is built or launched.
pub fn discover(worlds: Worlds, world: &str, spec: &PlayerSpec) -> Result<Vec<PlayerCard>> {
    let players = enlist(worlds.game(world)?, std::slice::from_ref(spec), &Choices::default().launchers()?)?;
    Ok(players.iter().map(PlayerCard::of).collect())
}

/// The one player that a word names, which must run inside this process.
pub fn strategy<G: Game>(worlds: Worlds, spec: &PlayerSpec) -> Result<G::Strategy> {
    let world = worlds.game(G::NAME)?;
    let [player] = &enlist(world, std::slice::from_ref(spec), &Launchers::default())?[..] else {
        return Err(Error::Usage(format!("`{}` must be one player", spec.source)));
    };
    strategies::of(world, player).and_then(|it| it.downcast_ref().cloned()).ok_or_else(|| {
        let cause = player.problem.as_deref().unwrap_or("a program plays only in jobs, where it has a referee");
        Error::Usage(format!("{} cannot play: {cause}", player.name))
    })
}

pub(crate) fn recipe_of(player: &Player) -> Option<Recipe> {
    serde_json::from_str(player.recipe.as_ref()?).ok()
}

/// Names may repeat; see [`number_names`].
pub(crate) fn enlist(world: &dyn CataloguedGame, specs: &[PlayerSpec], launchers: &Launchers) -> Result<Vec<Player>> {
    let (about, mut players) = (world.about(), Vec::new());
    for spec in specs {
        for mut player in named_by(world, &about, spec, launchers)? {
            let name = spec.name.as_deref().unwrap_or(&player.name);
            player.name = name.trim().nfc().filter(|symbol| !symbol.is_control()).take(LONGEST_NAME).collect();
            if player.name.is_empty() {
                return Err(Error::Usage(format!("the player `{}` has an empty name", spec.source)));
            }
            players.push(player);
        }
        if players.len() > MOST_PLAYERS {
            return Err(Error::Usage(format!("a job takes at most {MOST_PLAYERS} players")));
        }
    }
    Ok(players)
}

fn named_by(game: &dyn CataloguedGame, world: &About, spec: &PlayerSpec, launchers: &Launchers) -> Result<Vec<Player>> {
    let (source, path) = (spec.source.as_str(), spec.path.as_deref().unwrap_or(spec.source.as_ref()));
    let built_in =
        world.built_ins.iter().find(|it| it.name == source || it.name.eq_ignore_ascii_case(source) && !path.exists());
    let entries = if let Some(built_in) = built_in {
        let note = path.exists().then(|| format!("this is the built-in; for the file or folder write ./{source}"));
        return Ok(vec![Player {
            name: built_in.name.into(),
            source: built_in.name.into(),
            note,
            ..Player::default()
        }]);
    } else if let Some(command) = source.strip_prefix("cmd:") {
        vec![Entry::from_command(command, launchers).map_err(Error::Usage)?]
    } else if let Some(players) = strategies::at(game, world, path) {
        return Ok(players);
    } else if path.exists() {
        Entry::discover(path, spec.name.is_none(), launchers).map_err(Error::Usage)?
    } else {
        let names: Vec<_> = world.built_ins.iter().map(|built_in| built_in.name).collect();
        let hint = if source.contains(' ') { ". A command needs cmd: in front" } else { "" };
        return Err(Error::Usage(format!(
            "`{source}` is not a file, a folder or a built-in ({}){hint}",
            names.join(", ")
        )));
    };
    Ok(entries.into_iter().map(|entry| player_of(entry, world)).collect())
}

fn player_of(Entry { name, source, authors, note, recipe }: Entry, world: &About) -> Player {
    let recipe =
        recipe.and_then(|recipe| match recipe.words.keys().find(|word| !world.words.contains(&word.as_str())) {
            Some(word) => {
                Err(format!("its player.toml respells `{word}`, but the words are {}", world.words.join(", ")))
            }
            None => Ok(serde_json::to_string(&recipe).expect("a recipe is plain data")),
        });
    Player { name, source, authors, note, problem: recipe.clone().err(), recipe: recipe.ok(), digest: None }
}

/// Gives a number to each name that an earlier player has.
pub(crate) fn number_names(players: &mut [Player]) {
    for index in 0..players.len() {
        let name = players[index].name.clone();
        if players[..index].iter().any(|earlier| earlier.name == name) {
            let mut numbered = (2..).map(|number| format!("{name}-{number}"));
            let free = numbered.find(|name| players.iter().all(|player| player.name != *name));
            players[index].name = free.expect("some number is free");
        }
    }
}

pub(crate) fn find_player(players: &[Player], name: &str) -> Result<usize> {
    let exact = players.iter().position(|player| player.name == name);
    // A Mac saves the accents of a file's name apart from their letters.
    let plain = |name: &str| name.nfc().collect::<String>().to_lowercase();
    let alike: Vec<_> = (0..players.len()).filter(|&it| plain(&players[it].name) == plain(name)).collect();
    exact.or(alike.first().copied().filter(|_| alike.len() == 1)).ok_or_else(|| {
        let nearest = text::nearest(name, players.iter().map(|player| player.name.as_str())).unwrap_or_default();
        Error::Usage(format!("this run has no player `{name}`; did you mean `{nearest}`?"))
    })
}

/// Builds every program, several at a time. One that cannot be built gets a `problem` and no contender.
///
/// A player that has a digest has played before, and must be what it was.
pub(crate) fn muster(
    world: &dyn CataloguedGame,
    players: &mut [Player],
    limits: &Limits,
    host: &Host,
    private: &[&Path],
) -> Result<Vec<Option<Contender>>> {
    let mut contenders: Vec<_> = players.iter().map(|it| strategies::of(world, it).map(Contender::Strategy)).collect();
    let recipes: Vec<_> = players.iter().map(recipe_of).collect();
    if recipes.iter().all(Option::is_none) {
        return Ok(contenders);
    }
    if host.confinement == Confinement::Confined {
        check_confinement().map_err(|cause| {
            Error::Failed(format!(
                "{cause}, so no program was launched. If you trust these programs, pass --unconfined"
            ))
        })?;
    }
    let sources = players.iter().filter(|player| player.problem.is_some()).map(|player| player.source.clone().into());
    let originals = recipes.iter().flatten().flat_map(Recipe::originals).chain(sources);
    let workshop = Workshop::new(host.confinement, originals.chain(private.iter().map(|&path| path.into())))
        .map_err(|error| Error::Failed(format!("cannot work in {}: {error}", std::env::temp_dir().display())))?
        .packing(host.cluster.is_some());

    let queue = Mutex::new(players.iter_mut().zip(&mut contenders).zip(&recipes));
    let build = || loop {
        let Some(((player, contender), recipe)) = queue.lock().expect("no builder panics").next() else {
            return Ok(());
        };
        match recipe.as_ref().map(|recipe| workshop.prepare(recipe, player.digest.as_deref(), limits, &host.stop)) {
            None => {}
            Some(Ok(program)) => {
                (player.digest, player.problem) = (Some(program.digest().into()), None);
                *contender = Some(Contender::Program(Arc::new(program)));
            }
            Some(Err(Setback::Entry(cause))) => player.problem = Some(cause),
            Some(Err(Setback::Host(cause))) => return Err(Error::Failed(cause)),
            Some(Err(Setback::Stopped)) => return Err(Error::Stopped),
        }
    };
    std::thread::scope(|scope| {
        let builders: Vec<_> = (0..host.threads.min(ludarium_referee::cores())).map(|_| scope.spawn(build)).collect();
        builders.into_iter().try_for_each(|builder| builder.join().expect("no builder panics"))
    })?;
    Ok(contenders)
}

/// One line for each player that cannot play.
pub(crate) fn problems<'a>(players: impl IntoIterator<Item = &'a Player>) -> String {
    let line = |player: &Player| Some(format!("{} cannot play: {}", player.name, player.problem.as_ref()?));
    players.into_iter().filter_map(line).collect::<Vec<_>>().join("\n")
}
