//! A job from its request to its summary.

use std::path::{Path, PathBuf};

use ludarium_core::Stop;
use ludarium_referee::Confinement;
use ludarium_store::{Header, Player, Problem, Writer};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::job::Plan;
use crate::roster::{enlist, muster, number_names, problems};
use crate::rules::{Booking, Contender};
use crate::run::Description;
use crate::summary::summarise;
use crate::{Choices, Error, Job, PlayerCard, PlayerSpec, Result, Summary, Worlds, runner, trust};

#[derive(Deserialize, TS)]
#[ts(rename = "JobRequest")]
pub struct Request {
    pub world: String,
    pub job: Job,
    pub players: Vec<PlayerSpec>,
    #[serde(flatten)]
    pub choices: Choices,
    pub seed: Option<u64>,
}

pub enum Destination {
    File(PathBuf),
    /// Under the first free name.
    Folder(PathBuf),
}

/// How this machine runs a job. None of it is stored, and none of it changes a result.
#[derive(Clone)]
pub struct Host {
    pub threads: usize,
    pub confinement: Confinement,
    pub stop: Stop,
}

impl Host {
    pub fn new(threads: Option<usize>, confinement: Confinement, stop: Stop) -> Self {
        let all = || std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads: threads.unwrap_or_else(all), confinement, stop }
    }
}

/// What is ahead of a job as it starts.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Outlook {
    /// For `compare`, at most.
    pub games_left: u64,
    pub planned: u64,
    pub at_once: usize,
    /// If every program took all the time that it may. None if only built-ins play.
    pub longest_seconds: Option<f64>,
}

/// A job whose players are built and whose run file is open.
pub struct Work {
    pub(crate) description: Description,
    pub(crate) writer: Writer,
    /// By player.
    pub(crate) contenders: Vec<Option<Contender>>,
    /// The games that were played before, in order.
    pub(crate) played: Vec<u64>,
    pub(crate) host: Host,
}

/// Below 2^53, so that every JSON reader keeps it exact.
pub fn draw_seed() -> u64 {
    getrandom::u64().expect("the system has randomness") >> 11
}

impl Work {
    pub fn start(worlds: Worlds, request: &Request, destination: &Destination, host: Host) -> Result<Self> {
        let world = worlds.get(&request.world)?;
        let (about, rules, seed) =
            (world.about(), request.choices.rules(world)?, request.seed.unwrap_or_else(draw_seed));
        let mut players = enlist(&about, &request.players, &request.choices.launchers()?)?;
        number_names(&mut players);
        enough_can_play(request.job, &players).map_err(Error::Usage)?;
        let plan = Plan::new(request.job, players.len(), &*rules, seed)?;
        let (Destination::File(place) | Destination::Folder(place)) = destination;
        if matches!(destination, Destination::File(_)) && place.exists() {
            return Err(ludarium_store::Error { path: place.clone(), problem: Problem::Exists }.into());
        }
        let contenders = muster(&about, &mut players, rules.limits(), &host, &[place])?;
        enough_can_play(request.job, &players).map_err(Error::Failed)?;

        let header = Header {
            world: world.name().into(),
            job: serde_json::to_value(request.job).expect("plain data"),
            seed,
            settings: rules.settings().into(),
            hash: None,
        };
        let writer = match destination {
            Destination::File(path) => Writer::create(path, &header, &players)?,
            Destination::Folder(folder) => create_in(folder, request.job, &header, &players)?,
        };
        trust::remember(&players);
        let description = Description { world, rules, plan, header, players };
        Ok(Self { description, writer, contenders, played: Vec::new(), host })
    }

    pub fn path(&self) -> &Path {
        self.writer.path()
    }

    pub fn seed(&self) -> u64 {
        self.description.header.seed
    }

    pub fn job(&self) -> Job {
        self.description.plan.job
    }

    pub fn players(&self) -> Vec<PlayerCard> {
        self.description.players.iter().map(PlayerCard::of).collect()
    }

    pub fn outlook(&self) -> Outlook {
        let (planned, at_once) = (self.description.planned(), self.workers());
        let longest_seconds = self.has_programs().then(|| {
            let (total, longest) = self
                .bookings()
                .map(|booking| self.longest_time(&booking))
                .fold((0.0, 0.0f64), |(total, longest), seconds| (total + seconds, longest.max(seconds)));
            // The last game may begin just as the other workers finish.
            (total - longest) / at_once as f64 + longest
        });
        let is_over = self.contenders.iter().all(Option::is_none);
        let games_left = if is_over { 0 } else { planned.saturating_sub(self.played.len() as u64) };
        Outlook { games_left, planned, at_once: at_once.min(games_left as usize), longest_seconds }
    }

    /// Plays what is left, telling `progress` how many games there are so far. A stop is no error: it is unfinished.
    pub fn run(self, every_match: bool, progress: &mut dyn FnMut(u64)) -> Result<Summary> {
        runner::run(&self, progress).map_err(|error| {
            Error::Failed(format!("{error}. The games so far are kept: resume {} to go on", self.path().display()))
        })?;
        let summary = summarise(&self.description, &self.writer, every_match)?;
        if summary.finished && self.description.header.hash.is_none() {
            self.writer.seal(&summary.hash)?;
            self.writer.commit()?;
        }
        Ok(summary)
    }

    /// The games that are left, in order.
    pub(crate) fn bookings(&self) -> impl Iterator<Item = Booking> + Send + use<'_> {
        let (plan, played, contenders) = (self.description.plan, &self.played, &self.contenders);
        let left = (1..=plan.last_game).filter(|game| played.binary_search(game).is_err());
        let can_play = |booking: &Booking| booking.seats.iter().all(|&player| contenders[player].is_some());
        let is_over = contenders.iter().all(Option::is_none);
        left.take_while(move |_| !is_over).map(move |game| plan.booking(game)).filter(can_play)
    }

    pub(crate) fn has_programs(&self) -> bool {
        self.contenders.iter().any(|contender| matches!(contender, Some(Contender::Program(_))))
    }

    /// Each game between programs has a core of its own, however many threads were asked for.
    pub(crate) fn workers(&self) -> usize {
        if self.has_programs() { self.host.threads.min(ludarium_referee::cores()) } else { self.host.threads }
    }

    fn longest_time(&self, booking: &Booking) -> f64 {
        let (rules, seats) = (&self.description.rules, &booking.seats);
        let programs = seats.iter().filter(|&&player| matches!(self.contenders[player], Some(Contender::Program(_))));
        let turns = rules.most_actions(booking.board).div_ceil(seats.len() as u64);
        programs.count() as f64 * (rules.limits().start_time + turns as f64 * rules.limits().move_time)
    }
}

/// A tournament goes on without those that cannot play. Any other job needs them all.
fn enough_can_play(job: Job, players: &[Player]) -> Result<(), String> {
    let out = players.iter().filter(|player| player.problem.is_some()).count();
    let enough = match job {
        Job::Tournament { gauntlet, .. } => players.len() - out >= 2 && !(gauntlet && players[0].problem.is_some()),
        _ => false,
    };
    if out == 0 || enough { Ok(()) } else { Err(problems(players)) }
}

fn create_in(folder: &Path, job: Job, header: &Header, players: &[Player]) -> Result<Writer> {
    let paths = (1..).map(|number| folder.join(format!("{}-{}-{number}.lud", header.world, job.name())));
    let mut attempts = paths.map(|path| Writer::create(&path, header, players));
    let is_taken = |attempt: &Result<_, ludarium_store::Error>| matches!(attempt, Err(it) if matches!(it.problem, Problem::Exists));
    Ok(attempts.find(|attempt| !is_taken(attempt)).expect("some name is free")?)
}
