//! Games that are played on a cluster: the driver's side, and the worker's.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ludarium_core::{Limits, Stop};
use ludarium_referee::{Confinement, Core, Interruption, Luggage, Program, Setback, check_confinement};
use ludarium_store::{Details, Header, Log, Match, Player};
use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::rules::{Contender, Played};
use super::run::Description;
use super::{runner, strategies};
use crate::cluster::{Batch, Brief, decode, encode, unreadable};
use crate::{CataloguedGame, Cluster, ContestWork, Error, Result};

/// Batches grow until they take this long, which makes the cost of sending one small.
const WORTH_SENDING: Duration = Duration::from_millis(700);
/// A worker keeps a program that it has built until it has not been wanted for this long.
const KEPT_FOR: Duration = Duration::from_secs(600);

#[derive(Serialize, Deserialize)]
pub(crate) struct Games {
    numbers: Vec<u64>,
    /// By player, for those that are seated.
    programs: BTreeMap<usize, Luggage>,
    is_confined: bool,
}

/// A game that was played. Its logs' lines are JSON.
#[derive(Serialize, Deserialize)]
struct Returned {
    result: Match,
    recording: Vec<u8>,
    times: Vec<u32>,
    logs: Vec<(usize, String, String)>,
    report: Option<String>,
}

/// One of the threads that each keep a batch out.
pub(super) struct Dispatcher<'a> {
    description: &'a Description,
    contenders: &'a [Option<Contender>],
    is_confined: bool,
    cluster: &'a Cluster,
    /// The games that its next batch should have.
    pub(super) appetite: usize,
}

impl<'a> Dispatcher<'a> {
    pub(super) fn new(work: &'a ContestWork, cluster: &'a Cluster) -> Self {
        let rules = &work.description.rules;
        let together = if work.has_programs() { 1 } else { rules.manner().side_by_side * rules.boards().len() };
        let is_confined = work.host.confinement == Confinement::Confined;
        Self { description: &work.description, contenders: &work.contenders, is_confined, cluster, appetite: together }
    }

    pub(super) fn send(&mut self, numbers: Vec<u64>, stop: &Stop) -> Result<Vec<Played>, Interruption> {
        let (&mut Self { description, contenders, is_confined, .. }, start) = (&mut *self, Instant::now());
        let mut seated = vec![false; contenders.len()];
        numbers
            .iter()
            .flat_map(|&game| description.plan.schedule.fixture(game - 1).seats)
            .for_each(|it| seated[it] = true);
        let luggage = |player: usize| match &contenders[player] {
            Some(Contender::Program(program)) if seated[player] => Some((player, program.luggage()?.clone())),
            _ => None,
        };
        let programs = (0..seated.len()).filter_map(luggage).collect();
        let brief = Brief::new(&description.header, &description.players, |player| seated[player]);
        let answer = self.cluster.send(&Batch::Games(brief, Games { numbers, programs, is_confined }), stop);
        // The last batches must not be so large that most workers stand idle.
        let share = description.planned() as usize / self.cluster.width / 8;
        if start.elapsed() < WORTH_SENDING && 2 * self.appetite <= share {
            self.appetite *= 2;
        } else if start.elapsed() > 8 * WORTH_SENDING {
            self.appetite = self.appetite.div_ceil(2);
        }
        match answer.and_then(|bytes| decode::<Vec<Returned>>(&bytes)) {
            Ok(games) => Ok(games.into_iter().map(Played::from).collect()),
            Err(Error::Stopped) => Err(Interruption::Stopped),
            Err(error) => Err(Interruption::Host(error.to_string())),
        }
    }
}

impl Games {
    pub(crate) fn play(self, world: &dyn CataloguedGame, header: &Header, players: &[Player]) -> Result<Vec<u8>> {
        let rules = world.rules(None, &header.settings.as_object().cloned().unwrap_or_default())?;
        let job = serde_json::from_value(header.job.clone()).map_err(unreadable)?;
        let plan = Plan::new(job, players.len(), &*rules, header.seed)?;
        let mut contenders: Vec<_> =
            players.iter().map(|it| strategies::of(world, it).map(Contender::Strategy)).collect();
        for (&player, luggage) in &self.programs {
            let program = built(luggage, self.is_confined, rules.limits())
                .map_err(|cause| Error::Failed(format!("{} cannot play there: {cause}", players[player].source)))?;
            contenders[player] = Some(Contender::Program(program));
        }
        let play = || {
            let core = if self.programs.is_empty() { Vec::new() } else { Core::claim(1) };
            core.iter().for_each(Core::pin);
            let (mut queue, mut games) = (self.numbers.iter().map(|&game| plan.booking(game)).peekable(), Vec::new());
            while let Some(batch) = runner::next_batch(&mut queue, &*rules, &contenders) {
                let results = runner::play(batch, &rules, &contenders, &Stop::default(), false)?;
                games.extend(results.games.into_iter().map(Returned::from));
            }
            Ok(encode(&games))
        };
        // Pinning lasts for a thread's life, so the caller's is left alone.
        std::thread::scope(|scope| scope.spawn(play).join().expect("no worker panics"))
    }
}

type Shelf = BTreeMap<(String, bool), (Arc<Program>, Instant)>;

/// By process, since a forked worker inherits programs that are not its own to remove.
static SHELVES: Mutex<BTreeMap<u32, Shelf>> = Mutex::new(BTreeMap::new());

/// Removes the programs that this worker has built, as it ends.
pub fn clear_shelf() {
    SHELVES.lock().expect("no builder panics").remove(&std::process::id());
}

/// Builds each program once in a worker's process.
fn built(luggage: &Luggage, is_confined: bool, limits: &Limits) -> Result<Arc<Program>, String> {
    let (mut shelves, key) = (SHELVES.lock().expect("no builder panics"), (luggage.label(), is_confined));
    let shelf = shelves.entry(std::process::id()).or_default();
    shelf.retain(|_, (_, wanted)| wanted.elapsed() < KEPT_FOR);
    let program = match shelf.remove(&key) {
        Some((program, _)) => program,
        None => {
            let confinement = if is_confined { Confinement::Confined } else { Confinement::Unconfined };
            is_confined.then(check_confinement).transpose().map_err(|cause| cause.to_string())?;
            Arc::new(luggage.build(confinement, limits).map_err(|setback| match setback {
                Setback::Entry(cause) | Setback::Host(cause) => cause,
                Setback::Stopped => unreachable!("nothing stops a worker"),
            })?)
        }
    };
    shelf.insert(key, (program.clone(), Instant::now()));
    Ok(program)
}

impl From<Played> for Returned {
    fn from(Played { result, details: Details { recording, times, logs, report } }: Played) -> Self {
        let logs = logs.into_iter().map(|log| (log.player, log.stderr, log.lines.to_string())).collect();
        Self { result, recording, times, logs, report }
    }
}

impl From<Returned> for Played {
    fn from(Returned { result, recording, times, logs, report }: Returned) -> Self {
        let log = |(player, stderr, lines): (_, _, String)| Log {
            player,
            stderr,
            lines: serde_json::from_str(&lines).unwrap_or_default(),
        };
        Self { result, details: Details { recording, times, logs: logs.into_iter().map(log).collect(), report } }
    }
}
