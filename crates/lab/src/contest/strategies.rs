//! Players that are data, such as `.brain` and `.army` files. A run file keeps their text, so it needs no other file.

use std::path::Path;

use ludarium_store::Player;
use serde::{Deserialize, Serialize};

use super::rules::AnyStrategy;
use crate::{About, CataloguedGame, evolution, has_extension, read_inside, read_text};

const MOST_MEGABYTES: u64 = 1;

/// What such a player has in place of a program's recipe.
#[derive(Serialize, Deserialize)]
struct Stored {
    strategy: String,
}

/// The players in a file, in a folder of such files, or the champion of a run. None if `path` is none of these.
pub(super) fn at(game: &dyn CataloguedGame, about: &About, path: &Path) -> Option<Vec<Player>> {
    let extension = about.strategy_file?;
    let is_strategy = |path: &Path| path.is_file() && has_extension(path, extension);
    if path.is_file() && has_extension(path, "lud") {
        return Some(vec![player(game, path, evolution::champion_in(path, about.name))]);
    }
    let inside = std::fs::read_dir(path).into_iter().flatten().flatten();
    let visible = inside.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b".")).map(|it| it.path());
    let mut files: Vec<_> = visible.chain([path.into()]).filter(|file| is_strategy(file)).collect();
    files.sort();
    (!files.is_empty()).then(|| files.iter().map(|file| player(game, file, read_text(file, MOST_MEGABYTES))).collect())
}

fn player(game: &dyn CataloguedGame, path: &Path, text: Result<String, String>) -> Player {
    let folder = std::path::absolute(path).unwrap_or_default().with_file_name("");
    let loaded =
        text.and_then(|text| game.load_strategy(&path.display().to_string(), &text, &|it| read_inside(&folder, it)));
    let note =
        loaded.as_ref().ok().filter(|(_, warnings)| !warnings.is_empty()).map(|(_, warnings)| warnings.join("\n\n"));
    let stored = loaded.map(|(strategy, _)| Stored { strategy });
    Player {
        name: path.file_stem().unwrap_or_default().display().to_string(),
        source: path.display().to_string(),
        recipe: stored.as_ref().ok().map(|stored| serde_json::to_string(stored).expect("plain data")),
        problem: stored.err(),
        note: note.map(|warnings| format!("it can play, but look at this\n\n{warnings}")),
        ..Player::default()
    }
}

/// None for a program, a person, or a player with a problem.
pub(crate) fn of(game: &dyn CataloguedGame, player: &Player) -> Option<AnyStrategy> {
    match &player.recipe {
        Some(recipe) => game.read_strategy(&serde_json::from_str::<Stored>(recipe).ok()?.strategy).ok(),
        None => game.built_in(&player.source).filter(|_| player.problem.is_none()),
    }
}
