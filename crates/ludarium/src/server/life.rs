//! Watching and editing simulations.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use futures_util::stream::unfold;
use ludarium_lab::{Error, FrameWanted, Projector, Result};
use ludarium_life::{Edit, Gene, Genome};
use serde::{Deserialize, Serialize};
use tokio::time::MissedTickBehavior;
use ts_rs::TS;

use super::{App, Shared, answer};

/// Each holds a whole world, so the one that has been idle longest makes way for a new one.
const MOST_VIEWERS: usize = 8;
const FRAME_TIME: Duration = Duration::from_millis(33);
/// A page at the end of a slow line falls no further behind than this.
const STREAM_TIME: Duration = Duration::from_secs(2);

type SharedProjector = Arc<Mutex<Projector>>;

/// By page and run, the latest used last.
#[derive(Default)]
pub struct Viewers(Mutex<Vec<(String, SharedProjector)>>);

impl Viewers {
    fn with<T>(&self, viewer: &str, file: &str, work: impl FnOnce(&mut Projector) -> Result<T>) -> Result<T> {
        let (key, mut viewers) =
            (format!("{viewer} {file}"), self.0.lock().expect("nothing panics while it is locked"));
        let known = viewers.iter().position(|(other, _)| *other == key);
        let projector = known.map(|place| viewers.remove(place).1).unwrap_or_default();
        viewers.push((key, projector.clone()));
        if viewers.len() > MOST_VIEWERS {
            viewers.remove(0);
        }
        drop(viewers);
        work(&mut projector.lock().unwrap_or_else(std::sync::PoisonError::into_inner))
    }
}

impl App {
    fn frame(&self, viewer: &str, file: &str, wanted: &FrameWanted) -> Result<Vec<u8>> {
        self.viewers.with(viewer, file, |projector| projector.frame(&self.run(file)?.history()?, wanted))
    }
}

#[derive(Deserialize)]
pub struct Viewer {
    #[serde(default)]
    viewer: String,
}

pub async fn frame(
    State(app): Shared,
    Path(file): Path<String>,
    Query(page): Query<Viewer>,
    Query(wanted): Query<FrameWanted>,
) -> Response {
    answer(move || app.frame(&page.viewer, &file, &wanted)).await
}

/// The frames of the next few seconds, each after its length. A request for each would cost a browser as much as drawing it.
pub async fn frames(
    State(app): Shared,
    Path(file): Path<String>,
    Query(page): Query<Viewer>,
    Query(wanted): Query<FrameWanted>,
) -> Body {
    let frame = Arc::new(move || app.frame(&page.viewer, &file, &wanted));
    let (mut beat, end) = (tokio::time::interval(FRAME_TIME), Instant::now() + STREAM_TIME);
    beat.set_missed_tick_behavior(MissedTickBehavior::Skip);
    beat.reset();
    Body::from_stream(unfold((beat, frame), move |(mut beat, frame)| async move {
        beat.tick().await;
        let (work, is_due) = (frame.clone(), Instant::now() < end);
        let bytes = is_due.then(|| tokio::task::spawn_blocking(move || work()))?.await.ok()?.ok()?;
        Some((Ok::<_, Infallible>([&(bytes.len() as u32).to_le_bytes()[..], &bytes].concat()), (beat, frame)))
    }))
}

pub async fn charts(State(app): Shared, Path(file): Path<String>) -> Response {
    answer(move || app.run(&file)?.history()?.charts().map(Json)).await
}

#[derive(Deserialize, TS)]
pub struct EditRequest {
    viewer: String,
    /// None for the newest.
    turn: Option<u64>,
    /// With none, it only makes a branch.
    edits: Vec<Edit>,
}

#[derive(Serialize, TS)]
pub struct EditAnswer {
    /// The run that has the edits.
    file: String,
}

pub async fn edit(State(app): Shared, Path(file): Path<String>, Json(request): Json<EditRequest>) -> Response {
    answer(move || {
        let (path, EditRequest { viewer, turn, edits }) = (app.run_file(&file)?, request);
        if let Some(remote) = app.jobs.remote(&file).filter(|_| turn.is_none() && !edits.is_empty()) {
            let ended = || Err(Error::Usage("the job ended just now; try again".into()));
            edits.into_iter().try_for_each(|edit| remote.edit(edit).unwrap_or_else(ended).map(drop))?;
            return Ok(Json(EditAnswer { file }));
        }
        // The world on the page saves a seek, and may be ahead of the file.
        let shown =
            app.viewers.with(&viewer, &file, |it| Ok(it.shown().filter(|life| Some(life.turn()) == turn).cloned()))?;
        let life = shown.map_or_else(|| app.run(&file)?.history()?.world_at(turn), Ok)?;
        let totals = match edits[..] {
            [] => ludarium_lab::branch(&path, life, &[], None, None, app.host.clone())?.set_aside()?,
            _ => ludarium_lab::edit(app.worlds, &path, Some(life), &edits, app.host.clone())?.totals,
        };
        Ok(Json(EditAnswer { file: app.name_of(totals.run.as_ref()) }))
    })
    .await
}

pub async fn speed(State(app): Shared, Path(file): Path<String>, Json(speed): Json<Option<f64>>) -> Response {
    answer(move || {
        app.jobs
            .remote(&file)
            .ok_or_else(|| Error::Usage("this app is not running that world".into()))?
            .set_max_speed(speed)?;
        app.jobs.note_speed(&file, speed);
        Ok(Json(()))
    })
    .await
}

#[derive(Serialize, TS)]
pub struct ReadGenome {
    program: Vec<Gene>,
    /// With its comments written anew.
    text: String,
}

/// Reads a genome's text. An empty one is the first bot's.
pub async fn genome(Json(text): Json<String>) -> Response {
    answer(move || {
        let genome: Genome = if text.is_empty() { Genome::default() } else { text.parse().map_err(Error::Usage)? };
        Ok(Json(ReadGenome { program: genome.program(0), text: genome.to_string() }))
    })
    .await
}
