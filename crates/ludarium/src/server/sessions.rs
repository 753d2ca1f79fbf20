//! People's games.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use axum::Json;
use axum::extract::{Path, State};
use axum::response::Response;
use ludarium_lab::{Error, Result, Session, SessionRequest};
use serde_json::Value;

use super::{App, Shared, answer};

/// Each may hold a paused program, so the oldest makes way for a new one.
const MOST_SESSIONS: usize = 8;

#[derive(Default)]
pub struct Sessions(Mutex<BTreeMap<u64, Arc<Mutex<Session>>>>);

impl Sessions {
    fn keep(&self, session: Session) -> Json<u64> {
        let mut sessions = self.0.lock().expect("nothing panics while it is locked");
        let id = sessions.last_key_value().map_or(1, |(id, _)| id + 1);
        sessions.insert(id, Arc::new(Mutex::new(session)));
        if sessions.len() > MOST_SESSIONS {
            sessions.pop_first();
        }
        Json(id)
    }

    fn with<T>(&self, id: u64, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        let gone = || Error::Usage("this game is no longer open; start a new one".into());
        let session = self.0.lock().ok().and_then(|sessions| sessions.get(&id).cloned()).ok_or_else(gone)?;
        work(&mut *session.lock().map_err(|_| gone())?)
    }
}

pub async fn start(State(app): Shared, Json(request): Json<SessionRequest>) -> Response {
    answer(move || Ok(app.sessions.keep(Session::start(app.worlds, &request, &app.host)?))).await
}

/// A person against a run's champion.
pub async fn challenge(State(app): Shared, Path(file): Path<String>) -> Response {
    answer(move || {
        Ok(app.sessions.keep(Session::start(app.worlds, &app.run(&file)?.evolution()?.challenge()?, &app.host)?))
    })
    .await
}

pub async fn position(State(app): Shared, Path(id): Path<u64>) -> Response {
    after(app, id, |_| Ok(())).await
}

pub async fn act(State(app): Shared, Path(id): Path<u64>, Json(action): Json<Value>) -> Response {
    after(app, id, |session| session.act(action)).await
}

pub async fn undo(State(app): Shared, Path(id): Path<u64>) -> Response {
    after(app, id, Session::undo).await
}

pub async fn analysis(State(app): Shared, Path(id): Path<u64>) -> Response {
    answer(move || app.sessions.with(id, |session| Ok(Json(session.analysis())))).await
}

/// Answers with the position after `change`.
async fn after(app: Arc<App>, id: u64, change: impl FnOnce(&mut Session) -> Result<()> + Send + 'static) -> Response {
    answer(move || app.sessions.with(id, |session| change(session).map(|()| Json(session.position())))).await
}
