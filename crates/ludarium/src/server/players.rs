//! Players, before they are in a job.

use std::collections::BTreeMap;
use std::path::Component;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::response::Response;
use ludarium_lab::{Choices, Error, PlayerSpec, draw_seed, save_user_launchers, user_launchers, write_bytes};
use serde::Deserialize;
use ts_rs::TS;

use super::{Shared, answer};

#[derive(Deserialize, TS)]
pub struct Wanted {
    world: String,
    /// As on the command line.
    player: String,
}

#[derive(Deserialize, TS)]
pub struct CheckRequest {
    world: String,
    player: PlayerSpec,
    #[serde(flatten)]
    choices: Choices,
}

pub async fn discover(State(app): Shared, Json(wanted): Json<Wanted>) -> Response {
    answer(move || {
        ludarium_lab::discover(app.worlds, &wanted.world, &PlayerSpec::parse(wanted.player.as_ref())).map(Json)
    })
    .await
}

pub async fn check(State(app): Shared, Json(CheckRequest { world, player, choices }): Json<CheckRequest>) -> Response {
    answer(move || {
        let mut found = None;
        ludarium_lab::check(app.worlds, &world, &[player], &choices, draw_seed(), &app.host, &mut |checkup| {
            found = Some(checkup);
            Ok(())
        })?;
        Ok(Json(found))
    })
    .await
}

pub async fn launchers() -> Response {
    answer(|| Ok(Json(user_launchers()?.table().clone()))).await
}

pub async fn save_launchers(Json(table): Json<BTreeMap<String, String>>) -> Response {
    answer(move || Ok(Json(save_user_launchers(&table)?.table().clone()))).await
}

/// Keeps a file that the user chose in the browser, and answers with the folder that holds all such files.
pub async fn upload(State(app): Shared, Path(path): Path<String>, bytes: Bytes) -> Response {
    answer(move || {
        let (entries, path) = (app.folder.join("entries"), std::path::Path::new(&path));
        if !path.components().all(|part| matches!(part, Component::Normal(_))) || entries.join(path).exists() {
            return Err(Error::Usage(format!("a file cannot be kept as {}", path.display())));
        }
        write_bytes(&entries.join(path), &bytes)?;
        Ok(Json(entries.display().to_string()))
    })
    .await
}
