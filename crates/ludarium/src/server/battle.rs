//! What battle's own pages ask for: maps to paint on, and the army editor's files and answers.

use std::path::PathBuf;

use axum::Json;
use axum::extract::{Path, State};
use axum::response::Response;
use ludarium_army::Question;
use ludarium_battle::{EXAMPLES, Settings};
use ludarium_core::settings::resolve;
use ludarium_lab::{Choices, Error, Result, draw_seed, read_inside, read_text, write_bytes};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{App, Shared, answer};

const LONGEST_NAME: usize = 60;

#[derive(Deserialize, TS)]
pub struct MapRequest {
    #[serde(flatten)]
    choices: Choices,
}

#[derive(Serialize, TS)]
pub struct Armies {
    /// Each one's name and path, the last changed first.
    saved: Vec<(String, String)>,
    /// Each one's name and text.
    examples: Vec<(&'static str, &'static str)>,
}

#[derive(Deserialize, TS)]
pub struct Saving {
    text: String,
    /// What the file must hold now, or null if it must not exist. So nobody's work is written over unseen.
    replaces: Option<String>,
}

impl App {
    fn armies(&self) -> PathBuf {
        self.folder.join("armies")
    }

    fn army(&self, name: &str) -> Result<PathBuf> {
        let is_plain = |symbol: char| symbol.is_alphanumeric() || " _-".contains(symbol);
        let path = self.armies().join(format!("{name}.army"));
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || !name.chars().all(is_plain) {
            Err(Error::Usage(format!("an army's name has up to {LONGEST_NAME} letters, digits, spaces, `_` and `-`")))
        } else if path.is_symlink() || self.armies().is_symlink() {
            Err(Error::Usage(format!("{name}.army is a link, and may lead out of this folder")))
        } else {
            Ok(path)
        }
    }
}

pub async fn generate_map(Json(MapRequest { choices }): Json<MapRequest>) -> Response {
    answer(move || {
        let settings: Settings = resolve(choices.preset.as_deref(), &choices.settings)?;
        Ok(Json(settings.scenario.drawing(draw_seed()).write()))
    })
    .await
}

pub async fn list(State(app): Shared) -> Response {
    answer(move || {
        let army = |entry: std::fs::DirEntry| {
            let name = entry.file_name().to_str()?.strip_suffix(".army")?.to_owned();
            Some((entry.metadata().ok()?.modified().ok()?, (name.clone(), app.army(&name).ok()?.display().to_string())))
        };
        let mut saved: Vec<_> =
            std::fs::read_dir(app.armies()).into_iter().flatten().flatten().filter_map(army).collect();
        saved.sort();
        Ok(Json(Armies { saved: saved.into_iter().rev().map(|(_, army)| army).collect(), examples: EXAMPLES.into() }))
    })
    .await
}

pub async fn read(State(app): Shared, Path(name): Path<String>) -> Response {
    answer(move || read_text(&app.army(&name)?, 1).map(Json).map_err(|why| Error::Usage(format!("{name}.army: {why}"))))
        .await
}

pub async fn save(
    State(app): Shared,
    Path(name): Path<String>,
    Json(Saving { text, replaces }): Json<Saving>,
) -> Response {
    answer(move || {
        let path = app.army(&name)?;
        let _alone = app.saving.lock().expect("nothing panics while it is locked");
        let stored = path.exists().then(|| read_text(&path, 1)).transpose().map_err(Error::Usage)?;
        match stored.filter(|stored| *stored != text && Some(stored) != replaces.as_ref()) {
            Some(_) if replaces.is_none() => Err(Error::Usage(format!("there is an army called {name} already"))),
            Some(_) => Err(Error::Usage(format!(
                "{name}.army has been changed elsewhere, so it was not written over. To keep your work, make a copy of this one"
            ))),
            None if text.len() > 1 << 20 => Err(Error::Usage("an army may have at most 1 MB".into())),
            None => write_bytes(&path, text).map(Json),
        }
    })
    .await
}

pub async fn analyse(State(app): Shared, Json(question): Json<Question>) -> Response {
    answer(move || Ok(Json(ludarium_army::analyse(&question, &|path| read_inside(&app.armies(), path))))).await
}

pub async fn lay_out(Json(text): Json<String>) -> Response {
    answer(move || ludarium_army::format("army", &text).map(Json).map_err(Error::Usage)).await
}
