//! The runs in the folder, and the jobs that this server has started.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::Response;
use ludarium_core::Depth;
use ludarium_lab::{
    Audience, Changes, Destination, Error, Export, Filter, Outlook, Remote, Report, Request, Result, Run, RunCard,
    Screening, Work,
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
    /// For a simulation.
    remote: Option<Remote>,
    max_speed: Option<f64>,
}

impl Jobs {
    /// A simulation that this server is running.
    pub fn remote(&self, file: &str) -> Option<Remote> {
        self.all().get(file).filter(|job| !job.thread.is_finished())?.remote.clone()
    }

    pub fn note_speed(&self, file: &str, speed: Option<f64>) {
        self.all().entry(file.into()).and_modify(|job| job.max_speed = speed);
    }

    pub fn wait(&self) {
        std::mem::take(&mut *self.all()).into_values().for_each(|job| drop(job.thread.join()));
    }

    fn all(&self) -> std::sync::MutexGuard<'_, BTreeMap<String, Job>> {
        self.0.lock().expect("nothing panics while it is locked")
    }
}

impl App {
    /// Only a plain file that lies in the folder, or among a sweep's runs there.
    pub(super) fn run_file(&self, name: &str) -> Result<PathBuf> {
        let is_plain = |name: &str| std::path::Path::new(name).file_name() == Some(name.as_ref());
        let (path, is_here) = match name.split_once('/') {
            Some((runs, run)) => {
                (self.folder.join(runs).join(run), runs.ends_with(".runs") && is_plain(runs) && is_plain(run))
            }
            None => (self.folder.join(name), is_plain(name)),
        };
        let is_linked = path.ancestors().take_while(|part| *part != self.folder).any(std::path::Path::is_symlink);
        (is_here && path.is_file() && !is_linked)
            .then_some(path)
            .ok_or_else(|| Error::Usage(format!("there is no run called {name} in this folder")))
    }

    pub(super) fn run(&self, name: &str) -> Result<Run> {
        Run::open(self.worlds, &self.run_file(name)?)
    }

    /// What the app calls a run file.
    pub(super) fn name_of(&self, path: &std::path::Path) -> String {
        path.strip_prefix(&self.folder).unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Returns the name of the run file.
    fn launch(&self, work: Work, max_speed: Option<f64>) -> String {
        let (name, outlook, failure) = (self.name_of(work.path()), work.outlook(), Arc::<Mutex<_>>::default());
        let (outcome, remote) =
            (failure.clone(), if let Work::Simulation(simulation) = &work { Some(simulation.remote()) } else { None });
        let thread = std::thread::spawn(move || {
            let failure = work.run(false, &mut |_| {}).err().map(|error| error.to_string());
            *outcome.lock().expect("nothing panics while it is locked") = failure;
        });
        self.jobs.all().insert(name.clone(), Job { outlook, failure, thread, remote, max_speed });
        name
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
    report: Report,
    live: bool,
    /// As the job started, if this server started it.
    outlook: Option<Outlook>,
    max_speed: Option<f64>,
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
            let (live, card) = (Run::is_live(&path), Run::open(app.worlds, &path).and_then(|run| run.card()));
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
        let work = Work::start(app.worlds, &request, &Destination::Folder(app.folder.clone()), app.host.clone())?;
        Ok(Json(app.launch(work, request.max_speed)))
    })
    .await
}

pub async fn resume(State(app): Shared, Path(file): Path<String>, Json(changes): Json<Changes>) -> Response {
    answer(move || {
        let work = Work::resume(app.worlds, &app.run_file(&file)?, &changes, app.host.clone())?;
        let notes = if matches!(work, Work::Simulation(_)) { work.notes() } else { Vec::new() };
        app.launch(work, changes.max_speed);
        Ok(Json(notes))
    })
    .await
}

pub async fn stop(State(app): Shared, Path(file): Path<String>) -> Response {
    answer(move || Run::request_stop(&app.run_file(&file)?).map(Json)).await
}

pub async fn status(State(app): Shared, Path(file): Path<String>) -> Response {
    answer(move || {
        let describe = |job: &Job| {
            let is_running = !job.thread.is_finished();
            (
                is_running.then(|| job.outlook.clone()),
                job.max_speed,
                job.failure.lock().ok().and_then(|failure| failure.clone()),
            )
        };
        let (outlook, max_speed, failure) = app.jobs.all().get(&file).map(describe).unwrap_or_default();
        // Asked before the summary is read, so that a job that is not live has all its games in it.
        let live = outlook.is_some() || Run::is_live(&app.run_file(&file)?);
        Ok(Json(Status {
            report: app.run(&file)?.report(false)?,
            live,
            outlook,
            max_speed,
            failure: failure.filter(|_| !live),
        }))
    })
    .await
}

pub async fn games(State(app): Shared, Path(file): Path<String>, Query(filter): Query<Filter>) -> Response {
    answer(move || app.run(&file)?.contest()?.games(&filter).map(Json)).await
}

pub async fn replay(
    State(app): Shared,
    Path((file, game)): Path<(String, u64)>,
    Query(screening): Query<Screening>,
) -> Response {
    answer(move || app.run(&file)?.reel(game, &screening)?.replay().map(Json)).await
}

pub async fn close_ups(
    State(app): Shared,
    Path((file, game, subject)): Path<(String, u64, u32)>,
    Query(screening): Query<Screening>,
) -> Response {
    answer(move || app.run(&file)?.reel(game, &screening)?.close_ups(subject).map(Json)).await
}

pub async fn analysis(State(app): Shared, Path((file, game)): Path<(String, u64)>) -> Response {
    answer(move || app.run(&file)?.contest()?.reel(game)?.analysis(Depth::Deep).map(Json)).await
}

pub async fn slips(State(app): Shared, Path((file, player, first)): Path<(String, usize, u64)>) -> Response {
    answer(move || app.run(&file)?.contest()?.slips(player, first).map(Json)).await
}

pub async fn rule_uses(State(app): Shared, Path(file): Path<String>) -> Response {
    answer(move || app.run(&file)?.contest()?.rule_uses().map(Json)).await
}

pub async fn curves(State(app): Shared, Path(file): Path<String>) -> Response {
    answer(move || app.run(&file)?.evolution()?.curves().map(Json)).await
}

/// `name` is what to export and its format, such as `standings.csv`, or `report.html` or `everyone.html`.
pub async fn export(
    State(app): Shared,
    Path((file, name)): Path<(String, String)>,
    Query(export): Query<Export>,
) -> Response {
    answer(move || {
        let (run, mut bytes) = (app.run(&file)?, Vec::new());
        match name.split('.').next().unwrap_or_default() {
            "report" => {
                bytes = page(Some(&run.handout(export.player.map_or(Audience::Owner, Audience::Player))?)).into_bytes()
            }
            "everyone" => bytes = page(Some(&run.handout(Audience::Everyone)?)).into_bytes(),
            what => {
                run.export(&Export { what: what.into(), format: run.format_of(name.as_ref())?, ..export }, &mut bytes)?
            }
        }
        Ok(([(header::CONTENT_DISPOSITION, "attachment")], bytes))
    })
    .await
}
