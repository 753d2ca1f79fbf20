//! Work that is done elsewhere. A batch is bytes that hold all that decides its result, so any worker can do it, again if
//! need be. How the bytes travel is the caller's affair.

use std::path::Path;
use std::sync::Arc;

use ludarium_core::Stop;
use ludarium_store::{Header, Player};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::contest::away::Games;
use crate::{Changes, Confinement, Error, Host, Result, Run, Work, Worlds, evolution, write_bytes};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Has [`work`] done on a batch, and waits for the result or a stop. Many threads call it at once.
pub type Courier = dyn Fn(&[u8], &Stop) -> Result<Vec<u8>> + Send + Sync;

#[derive(Clone)]
pub struct Cluster {
    /// How many batches are out at once.
    pub width: usize,
    pub courier: Arc<Courier>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Batch {
    Games(Brief, Games),
    /// Some rounds of a generation.
    Rounds(Brief, Vec<u8>),
    /// A run of a sweep that needs no other file, as the bytes of its run file.
    Run(Vec<u8>),
}

/// What a worker is told of a job.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Brief {
    world: String,
    /// The job and the settings, as JSON.
    described: String,
    seed: u64,
    /// The source, note and recipe of each.
    players: Vec<(String, Option<String>, Option<String>)>,
}

impl Brief {
    /// It leaves out the files of the players that are not `wanted`.
    pub(crate) fn new(header: &Header, players: &[Player], wanted: impl Fn(usize) -> bool) -> Self {
        let player = |(place, it): (usize, &Player)| match wanted(place) {
            true => (it.source.clone(), it.note.clone(), it.recipe.clone()),
            false => Default::default(),
        };
        Self {
            world: header.world.clone(),
            described: serde_json::json!([header.job, header.settings]).to_string(),
            seed: header.seed,
            players: players.iter().enumerate().map(player).collect(),
        }
    }

    fn open(self) -> Result<(Header, Vec<Player>)> {
        let (job, settings) = serde_json::from_str(&self.described).map_err(unreadable)?;
        let player = |(source, note, recipe)| Player { source, note, recipe, ..Player::default() };
        let header = Header { world: self.world, job, seed: self.seed, settings, hash: None };
        Ok((header, self.players.into_iter().map(player).collect()))
    }
}

impl Cluster {
    pub(crate) fn send(&self, batch: &Batch, stop: &Stop) -> Result<Vec<u8>> {
        (self.courier)(&encode(&(VERSION, batch)), stop)
    }

    /// Has a simulation or an evolution finished elsewhere, and puts the outcome in the place of its file.
    pub(crate) fn finish(&self, worlds: Worlds, path: &Path, stop: &Stop) -> Result<()> {
        if Run::is_live(path) {
            return Err(ludarium_store::Error { path: path.into(), problem: ludarium_store::Problem::InUse }.into());
        }
        let folder = tempfile::tempdir().map_err(Error::unwritten)?;
        let copy = folder.path().join("run.lud");
        Run::open(worlds, path)?.copy_to(&copy)?;
        let begun = std::fs::read(copy).map_err(unreadable)?;
        drop(folder);
        let finished = self.send(&Batch::Run(begun), stop)?;
        write_bytes(path, &finished)
    }
}

/// Does one batch, on one thread.
pub fn work(worlds: Worlds, batch: &[u8]) -> Result<Vec<u8>> {
    let (version, batch) = postcard::take_from_bytes::<&str>(batch).map_err(unreadable)?;
    if version != VERSION {
        return Err(Error::Failed(format!("a worker has Ludarium {VERSION}, and the job was started with {version}")));
    }
    match decode(batch)? {
        Batch::Games(brief, games) => {
            let (header, players) = brief.open()?;
            games.play(worlds.game(&header.world)?, &header, &players)
        }
        Batch::Rounds(brief, assignment) => {
            let (header, players) = brief.open()?;
            let breeder = evolution::described_breeder(worlds.game(&header.world)?, &header, &players)?;
            breeder.carry_out(&assignment).ok_or_else(|| unreadable("it has no such rounds"))
        }
        Batch::Run(bytes) => {
            let folder = tempfile::tempdir().map_err(Error::unwritten)?;
            let (path, host) =
                (folder.path().join("run.lud"), Host::new(Some(1), Confinement::Confined, Stop::default()));
            std::fs::write(&path, bytes).map_err(Error::unwritten)?;
            Work::resume(worlds, &path, &Changes::default(), host)?.run(false, &mut |_| {})?;
            std::fs::read(path).map_err(unreadable)
        }
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(unreadable)
}

pub(crate) fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::Failed(format!("a batch cannot be read: {cause}"))
}
