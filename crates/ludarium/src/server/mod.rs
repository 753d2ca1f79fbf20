//! The app's server. It can launch programs, so it listens on loopback alone and `guard` vets every request.

mod battle;
mod guard;
mod life;
mod players;
mod runs;
mod sessions;

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post, put};
use axum::serve::ListenerExt;
use axum::{Json, Router, middleware};
use ludarium_lab::{About, Error, Host, Result, Worlds};
use serde::Serialize;
use ts_rs::TS;

use crate::page::page;

/// Room for a saved world.
const LARGEST_REQUEST: usize = 16 << 20;
const LARGEST_UPLOAD: usize = 200 << 20;
/// Time enough for those that change a file or run a program. A long replay or export is not waited for.
const LAST_REQUESTS: Duration = Duration::from_secs(2);

struct App {
    worlds: Worlds,
    /// The only folder whose files are served.
    folder: PathBuf,
    host: Host,
    token: String,
    jobs: runs::Jobs,
    sessions: sessions::Sessions,
    viewers: life::Viewers,
    /// Held from looking at an army's file until writing it.
    saving: Mutex<()>,
}

type Shared = State<Arc<App>>;

pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    address: String,
}

impl Server {
    /// On a folder, or on a run file and so its folder. Port 0 is any free one.
    pub fn bind(worlds: Worlds, path: &Path, port: u16, host: Host) -> Result<Self> {
        let failed = |error: std::io::Error| Error::Failed(format!("cannot serve on port {port}: {error}"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
        let (mut folder, token) =
            (path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(failed)?, secret());
        let mut address = format!("http://{}/?token={token}", listener.local_addr().map_err(failed)?);
        if let Some(name) = folder.file_name().filter(|_| folder.is_file()) {
            address +=
                &format!("#/runs/{}", percent_encoding::percent_encode(name.as_encoded_bytes(), guard::NOT_PLAIN));
            folder.pop();
        }
        let app = Arc::new(App {
            worlds,
            folder,
            host,
            token,
            jobs: Default::default(),
            sessions: Default::default(),
            viewers: Default::default(),
            saving: Default::default(),
        });
        Ok(Self { app, listener, address })
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    /// With no browser to open, the printed address is all that is needed.
    pub fn open_browser(&self) {
        let _ = open::that_detached(&self.address);
    }

    /// Serves until the host is told to stop, and then waits for the jobs to save.
    pub fn serve(self) -> Result<()> {
        let serve = async {
            self.listener.set_nonblocking(true)?;
            // A frame in a stream must not wait for the one before it to be acknowledged.
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|it| drop(it.set_nodelay(true)));
            tokio::spawn(axum::serve(listener, routes(self.app.clone())).into_future());
            while !self.app.host.stop.requested() {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            Ok(())
        };
        let served = tokio::runtime::Builder::new_current_thread().enable_all().build().and_then(|runtime| {
            let served = runtime.block_on(serve);
            runtime.shutdown_timeout(LAST_REQUESTS);
            served
        });
        self.app.jobs.wait();
        served.map_err(|error| Error::Failed(format!("cannot serve: {error}")))
    }
}

fn routes(app: Arc<App>) -> Router {
    Router::new()
        .route("/", get(async || Html(page(None))))
        .route("/api/worlds", get(worlds))
        .route("/api/runs", get(runs::list).post(runs::start).layer(DefaultBodyLimit::max(LARGEST_REQUEST)))
        .route("/api/runs/{file}", get(runs::status))
        .route("/api/runs/{file}/stop", post(runs::stop))
        .route("/api/runs/{file}/resume", post(runs::resume))
        .route("/api/runs/{file}/games", get(runs::games))
        .route("/api/runs/{file}/games/{game}", get(runs::replay))
        .route("/api/runs/{file}/games/{game}/close-ups/{subject}", get(runs::close_ups))
        .route("/api/runs/{file}/games/{game}/analysis", get(runs::analysis))
        .route("/api/runs/{file}/players/{player}/slips/{first}", get(runs::slips))
        .route("/api/runs/{file}/rules", get(runs::rule_uses))
        .route("/api/runs/{file}/curves", get(runs::curves))
        .route("/api/runs/{file}/challenge", post(sessions::challenge))
        .route("/api/runs/{file}/export/{name}", get(runs::export))
        .route("/api/runs/{file}/frame", get(life::frame))
        .route("/api/runs/{file}/frames", get(life::frames))
        .route("/api/runs/{file}/charts", get(life::charts))
        .route("/api/runs/{file}/edit", post(life::edit))
        .route("/api/runs/{file}/speed", post(life::speed))
        .route("/api/genomes", post(life::genome))
        .route("/api/battle/maps", post(battle::generate_map))
        .route("/api/battle/armies", get(battle::list))
        .route("/api/battle/armies/{name}", get(battle::read).put(battle::save))
        .route("/api/battle/analyses", post(battle::analyse))
        .route("/api/battle/layouts", post(battle::lay_out))
        .route("/api/players", post(players::discover))
        .route("/api/check", post(players::check))
        .route("/api/launchers", get(players::launchers).put(players::save_launchers))
        .route("/api/entries/{*path}", put(players::upload).layer(DefaultBodyLimit::max(LARGEST_UPLOAD)))
        .route("/api/sessions", post(sessions::start))
        .route("/api/sessions/{id}", get(sessions::position))
        .route("/api/sessions/{id}/act", post(sessions::act))
        .route("/api/sessions/{id}/analysis", get(sessions::analysis))
        .route("/api/sessions/{id}/undo", post(sessions::undo))
        .layer(middleware::from_fn_with_state(app.clone(), guard::guard))
        .with_state(app)
}

async fn worlds(State(app): Shared) -> Json<Vec<About>> {
    Json(app.worlds.0.iter().map(|world| world.about()).collect())
}

/// 128 random bits, as text.
pub fn secret() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has randomness");
    format!("{:032x}", u128::from_le_bytes(bytes))
}

#[derive(Serialize, TS)]
struct Refusal {
    error: String,
    /// The commands that the user must approve first.
    untrusted: Vec<String>,
}

/// Runs work that reads files or waits for programs, away from the thread that answers requests.
async fn answer<T: IntoResponse + Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Response {
    let result = tokio::task::spawn_blocking(work).await.unwrap_or_else(|panic| Err(Error::Failed(panic.to_string())));
    result.map(T::into_response).unwrap_or_else(|error| {
        let text = error.to_string();
        let (status, untrusted) = match error {
            Error::Untrusted(commands) => (StatusCode::CONFLICT, commands),
            _ if error.is_wrong_call() => (StatusCode::BAD_REQUEST, Vec::new()),
            _ => (StatusCode::UNPROCESSABLE_ENTITY, Vec::new()),
        };
        (status, Json(Refusal { error: text, untrusted })).into_response()
    })
}

#[cfg(test)]
mod types;
