//! The runs in the folder, and the jobs that this server has started.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::Response;
use ludarium_lab::{
    Changes, Destination, Error, Filter, Format, Outlook, Request, Result, Run, RunCard, Summary, Table, WORLDS, Work,
};
use serde::Serialize;
use ts_rs::TS;

use super::{App, Shared, answer};
use crate::page::page;

/// By file name.
#[derive(Default)]
pub struct Jobs(Mutex<BTreeMap<String, Job>>);

struct Job {
    outlook: Outlook,
    failure: Arc<Mutex<Option<String>>>,
    thread: JoinHandle<()>,
}

impl Jobs {
    /// Returns the name of the run file.
    fn launch(&self, work: Work) -> String {
        let name = work.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (outlook, failure) = (work.outlook(), Arc::<Mutex<_>>::default());
        let outcome = failure.clone();
        let thread = std::thread::spawn(move || {
            let failure = work.run(false, &mut |_| {}).err().map(|error| error.to_string());
            *outcome.lock().expect("nothing panics while it is locked") = failure;
        });
        self.all().insert(name.clone(), Job { outlook, failure, thread });
        name
    }

    pub fn wait(&self) {
        std::mem::take(&mut *self.all()).into_values().for_each(|job| drop(job.thread.join()));
    }

    fn all(&self) -> std::sync::MutexGuard<'_, BTreeMap<String, Job>> {
        self.0.lock().expect("nothing panics while it is locked")
    }
}

impl App {
    /// Only a plain file that lies directly in the folder.
    fn run_file(&self, name: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        let is_here =
            std::path::Path::new(name).file_name() == Some(name.as_ref()) && path.is_file() && !path.is_symlink();
        is_here.then_some(path).ok_or_else(|| Error::Usage(format!("there is no run called {name} in this folder")))
    }

    fn run(&self, name: &str) -> Result<Run> {
        Run::open(WORLDS, &self.run_file(name)?)
    }
}

#[derive(Serialize, TS)]
pub struct Listing {
    folder: String,
    /// Newest first.
    runs: Vec<Listed>,
}

#[derive(Serialize, TS)]
pub struct Listed {
    file: String,
    live: bool,
    card: Option<RunCard>,
    /// Why it has no card.
    error: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Status {
    summary: Summary,
    live: bool,
    /// As the job started, if this server started it.
    outlook: Option<Outlook>,
    failure: Option<String>,
}

pub async fn list(State(app): Shared) -> Response {
    answer(move || {
        let names = std::fs::read_dir(&app.folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|it| it.file_name().into_string().ok());
        let listed = |file: String| {
            let path = app.run_file(&file).ok()?;
            let (live, card) = (Run::is_live(&path), Run::open(WORLDS, &path).and_then(|run| run.card()));
            Some(Listed { file, live, error: card.as_ref().err().map(Error::to_string), card: card.ok() })
        };
        let mut runs: Vec<_> = names.filter(|name| name.ends_with(".lud")).filter_map(listed).collect();
        runs.sort_by_key(|run| {
            std::cmp::Reverse((run.live, run.card.as_ref().map(|card| card.modified), run.file.clone()))
        });
        Ok(Json(Listing { folder: app.folder.display().to_string(), runs }))
    })
    .await
}

pub async fn start(State(app): Shared, Json(request): Json<Request>) -> Response {
    answer(move || {
        let work = Work::start(WORLDS, &request, &Destination::Folder(app.folder.clone()), app.host.clone())?;
        Ok(Json(app.jobs.launch(work)))
    })
    .await
}

pub async fn resume(State(app): Shared, Path(file): Path<String>, Json(changes): Json<Changes>) -> Response {
    answer(move || Ok(Json(app.jobs.launch(Work::resume(WORLDS, &app.run_file(&file)?, &changes, app.host.clone())?))))
        .await
}

pub async fn stop(State(app): Shared, Path(file): Path<String>) -> Response {
    answer(move || Run::request_stop(&app.run_file(&file)?).map(Json)).await
}

pub async fn status(State(app): Shared, Path(file): Path<String>) -> Response {
    answer(move || {
        let describe = |job: &Job| {
            let is_running = !job.thread.is_finished();
            (is_running.then(|| job.outlook.clone()), job.failure.lock().ok().and_then(|failure| failure.clone()))
        };
        let (outlook, failure) = app.jobs.all().get(&file).map(describe).unwrap_or_default();
        // Asked before the summary is read, so that a job that is not live has all its games in it.
        let live = outlook.is_some() || Run::is_live(&app.run_file(&file)?);
        Ok(Json(Status { summary: app.run(&file)?.summary(false)?, live, outlook, failure: failure.filter(|_| !live) }))
    })
    .await
}

pub async fn games(State(app): Shared, Path(file): Path<String>, Query(filter): Query<Filter>) -> Response {
    answer(move || app.run(&file)?.games(&filter).map(Json)).await
}

pub async fn replay(State(app): Shared, Path((file, game)): Path<(String, u64)>) -> Response {
    answer(move || app.run(&file)?.replay(game).map(Json)).await
}

/// `standings.csv`, `games.json`, or `report.html`, which may be for one player.
pub async fn export(
    State(app): Shared,
    Path((file, name)): Path<(String, String)>,
    Query(filter): Query<Filter>,
) -> Response {
    answer(move || {
        let (run, mut bytes) = (app.run(&file)?, Vec::new());
        match name.split('.').next() {
            Some("report") => bytes = page(Some(&run.handout(filter.player)?)).into_bytes(),
            Some("standings") => run.export(Table::Standings, Format::of(name.as_ref())?, &mut bytes)?,
            Some("games") => run.export(Table::Games, Format::of(name.as_ref())?, &mut bytes)?,
            _ => return Err(Error::Usage(format!("{name} cannot be exported"))),
        }
        Ok(([(header::CONTENT_DISPOSITION, "attachment")], bytes))
    })
    .await
}
