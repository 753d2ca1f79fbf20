//! The command, and starting and resuming jobs.

use std::ffi::{CString, OsString};
use std::path::PathBuf;
use std::process::ExitCode;

use ludarium_core::Stop;
use ludarium_core::settings::flat;
use ludarium_lab::{
    Changes, Choices, Confinement, Contest, Destination, Error, Host, Job, PlayerSpec, Request, Result, WORLDS, Work,
};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::cluster::cluster;
use crate::crossing::{interruptible, raised, wrong};

const MOST_THREADS: usize = 1024;

/// How this machine runs a job.
#[derive(FromPyObject)]
pub struct Means {
    threads: Option<usize>,
    unconfined: bool,
    courier: Option<Py<PyAny>>,
}

impl Means {
    fn host(&self, stop: &Stop) -> Host {
        let confinement = if self.unconfined { Confinement::Unconfined } else { Confinement::Confined };
        Host::new(self.threads, confinement, stop.clone())
    }
}

pub fn check_threads(threads: Option<usize>) -> PyResult<()> {
    match threads {
        None | Some(1..=MOST_THREADS) => Ok(()),
        Some(threads) => Err(wrong(format!("`threads` is from 1 to {MOST_THREADS}, not {threads}"))),
    }
}

/// The `ludarium` command. `connect` makes a courier for an address.
#[pyfunction]
pub fn main(py: Python, words: Vec<OsString>, connect: Py<PyAny>) -> u8 {
    let connect = |address: &str, width: Option<usize>| {
        let connected = Python::attach(|py| cluster(&connect.bind(py).call1((address, width))?));
        connected.map_err(|error| Error::Failed(format!("cannot use the cluster at `{address}`: {error}")))
    };
    let code = py.detach(|| ludarium::main_with_clusters(WORLDS, words, &connect));
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == code).unwrap_or(1)
}

/// Every setting's value, as JSON.
#[pyfunction]
pub fn settings(world: &str, choices: &str) -> PyResult<String> {
    let mut choices: Choices = serde_json::from_str(choices).map_err(wrong)?;
    choices.settings = flat(choices.settings);
    let values = WORLDS.get(world).and_then(|world| choices.resolve(world)).map_err(raised)?;
    Ok(serde_json::Value::from(values).to_string())
}

/// Sees a job through, and gives its run file. A `play` of no games has one on each board.
#[pyfunction]
pub fn start(
    py: Python,
    request: &str,
    players: [Vec<OsString>; 2],
    config: Option<PathBuf>,
    out: Option<PathBuf>,
    means: Means,
) -> PyResult<PathBuf> {
    let mut request: Request = serde_json::from_str(request).map_err(wrong)?;
    [request.players, request.against] = players.map(|words| specs(&words));
    let destination = Destination::of(out);
    see_through(py, &means, |host| {
        let keywords = flat(std::mem::take(&mut request.choices.settings));
        if let Some(config) = &config {
            request.choices.read_config(config, Some(WORLDS.get(&request.world)?))?;
        }
        keywords.into_iter().for_each(|(key, value)| request.choices.set(&key, value));
        let job = if let Job::Sweep { job, .. } = &mut request.job { &mut **job } else { &mut request.job };
        if let Job::Contest(Contest::Play { games: games @ 0 }) = job {
            *games = request.choices.count_boards(WORLDS.game(&request.world)?)?;
        }
        Work::start(WORLDS, &request, &destination, host)
    })
}

#[pyfunction]
pub fn resume(
    py: Python,
    path: PathBuf,
    changes: &str,
    players: [Vec<OsString>; 2],
    means: Means,
) -> PyResult<PathBuf> {
    let mut changes: Changes = serde_json::from_str(changes).map_err(wrong)?;
    [changes.add, changes.replace] = players.map(|words| specs(&words));
    see_through(py, &means, |host| match Work::resume(WORLDS, &path, &changes, host) {
        Err(error @ Error::Untrusted(_)) => Err(Error::Usage(format!("{error}\nTo launch them, pass trusted=True"))),
        work => work,
    })
}

fn specs(words: &[OsString]) -> Vec<PlayerSpec> {
    words.iter().map(|word| PlayerSpec::parse(word)).collect()
}

fn see_through(py: Python, means: &Means, prepare: impl FnOnce(Host) -> Result<Work> + Send) -> PyResult<PathBuf> {
    check_threads(means.threads)?;
    let cluster = means.courier.as_ref().map(|courier| cluster(courier.bind(py))).transpose()?;
    let (path, notes) = interruptible(py, |stop| {
        let work = prepare(Host { cluster, ..means.host(stop) })?;
        let (path, notes) = (work.path().to_owned(), work.notes());
        work.run(false, &mut |_| {}).map(|_| (path, notes))
    })?
    .map_err(raised)?;
    for note in notes {
        let note = CString::new(ludarium_core::text::printable(&note).as_bytes())?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &note, 3)?;
    }
    Ok(path)
}
