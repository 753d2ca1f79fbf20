//! The breeding runs on a pool of threads, and the calling thread writes what it sends.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use ludarium_core::Stop;
use ludarium_core::text::count;
use ludarium_evolve::Post;
use ludarium_store::{Checkpoint, Player, Writer};

use super::breeder::Breeder;
use super::run::{ANCESTOR, breeder_of, champion, evolved, stored_breeder};
use super::tables::{Assessment, Row, tables};
use crate::cluster::{Batch, Brief};
use crate::contest::roster::{enlist, number_names};
use crate::contest::rules::AnyStrategy;
use crate::contest::strategies;
use crate::run::job_of;
use crate::{
    CataloguedGame, Changes, Choices, Cluster, Destination, Error, Evolved, Host, Job, Outlook, PlayerSpec, Progress,
    Request, Result, Worlds, Yardstick, unless_stopped,
};

const MOST_GENERATIONS: u64 = 1_000_000;
/// A kill loses the generations of this long, or of twenty saves if those are slow.
const SAVE_EVERY: Duration = Duration::from_millis(250);

pub struct Evolution {
    world: &'static dyn CataloguedGame,
    breeder: Box<dyn Breeder>,
    writer: Writer,
    generations: u64,
    seed: u64,
    host: Host,
}

/// What is committed at once.
struct Harvest {
    yardsticks: Vec<Yardstick>,
    rows: Vec<Row>,
    checkpoint: Checkpoint,
}

fn check_total(generations: u64, done: u64) -> Result<()> {
    if generations < done {
        Err(Error::Usage(format!("this run has {} already; give a new total above that", count(done, "generation"))))
    } else if !(1..=MOST_GENERATIONS).contains(&generations) {
        Err(Error::Usage(format!("a run has from 1 to {}", count(MOST_GENERATIONS, "generation"))))
    } else {
        Ok(())
    }
}

fn checkpoint(breeder: &dyn Breeder) -> Checkpoint {
    Checkpoint { step: breeder.generations(), hash: breeder.hash(), state: breeder.save() }
}

impl Evolution {
    pub(crate) fn start(
        worlds: Worlds,
        request: &Request,
        choices: &Choices,
        generations: u64,
        seed: u64,
        destination: &Destination,
        host: Host,
    ) -> Result<Self> {
        check_total(generations, 0)?;
        let (world, launchers) = (worlds.game(&request.world)?, choices.launchers()?);
        let usual = world.about().yardsticks.pop().map(|name| PlayerSpec::parse(name.as_ref()));
        let is_named = !request.against.is_empty();
        let mut players = enlist(world, if is_named { &request.against } else { usual.as_slice() }, &launchers)?;
        match &mut enlist(world, &request.players, &launchers)?[..] {
            [] => {}
            [ancestor] => players.push(Player { note: Some(ANCESTOR.into()), ..ancestor.clone() }),
            _ => return Err(Error::Usage("an evolution starts from at most one player".into())),
        }
        number_names(&mut players);
        let breeder = breeder_of(world, &players, choices, is_named, seed)?;
        let header = Job::Evolve { generations }.header(world.name(), seed, breeder.settings());
        let writer = destination.create(&format!("{}-evolve", world.name()), |path| {
            let first_save = |writer: &Writer| writer.put_checkpoint(&checkpoint(&*breeder));
            Ok(Writer::create(path, &header, &players, &tables(&breeder.figures()), first_save)?)
        })?;
        Ok(Self { world, breeder, writer, generations, seed, host })
    }

    pub(crate) fn resume(worlds: Worlds, writer: Writer, changes: &Changes, host: Host) -> Result<Self> {
        if !changes.asks_only(&["generations"]) {
            return Err(Error::Usage(format!(
                "an evolution can only be given more --generations. To go on under other settings or against other \
                 players, start from its champion: ludarium evolve {} {}",
                writer.header()?.world,
                writer.path().display()
            )));
        }
        let (header, Job::Evolve { generations: planned }) = (writer.header()?, job_of(&writer)?) else {
            unreachable!("it is an evolution")
        };
        let world = worlds.game(&header.world).map_err(|error| Error::not_understood(&writer, error))?;
        let mut breeder = stored_breeder(world, &writer)?;
        let saved = writer.checkpoint(writer.checkpoint_before(u64::MAX)?.unwrap_or(0))?;
        if !breeder.load(&saved.state) || (breeder.generations(), breeder.hash()) != (saved.step, saved.hash) {
            return Err(writer.damaged("its checkpoint does not match its hash").into());
        }
        let (generations, seed) = (changes.generations.unwrap_or(planned), header.seed);
        check_total(generations, saved.step)?;
        if generations != planned {
            writer.describe(&Job::Evolve { generations }.reopening(header), &writer.players()?)?;
            writer.execute("DELETE FROM assessment", &[]).and_then(|()| writer.commit())?;
        }
        Ok(Self { world, breeder, writer, generations, seed, host })
    }

    pub(crate) fn path(&self) -> &Path {
        self.writer.path()
    }

    pub(crate) fn outlook(&self) -> Outlook {
        let left = self.generations - self.breeder.generations();
        Outlook::new(self.seed, "generation", Some(left), Some(self.generations))
    }

    pub(crate) fn run(self, progress: &mut dyn FnMut(Progress)) -> Result<Evolved> {
        let Self { world, mut breeder, writer, generations, host, .. } = self;
        let (report, failures) = mpsc::channel();
        if let Some(cluster) = host.cluster.clone() {
            breeder.send_by(post(cluster, Brief::new(&writer.header()?, &writer.players()?, |_| true), report));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(host.width()).build();
        let (pool, stop) =
            (pool.map_err(|error| Error::Failed(format!("cannot start threads: {error}")))?, host.stop.part());
        let measures = if breeder.generations() == 0 { measures(world, &writer.players()?) } else { Vec::new() };
        let (sender, harvests) = mpsc::sync_channel(1);
        let (pool, stopped) = (Arc::new(pool), stop.clone());
        let workers = pool.clone();
        let breeding = std::thread::spawn(move || {
            workers.install(|| breed(&measures, &mut *breeder, generations, &stopped, |it| drop(sender.send(it))));
            breeder
        });
        let is_over = record(&writer, harvests, &stop, progress).inspect_err(|_| stop.request())?;
        failures.try_iter().find(|error| !matches!(error, Error::Stopped)).map_or(Ok(()), Err)?;
        let breeder = is_over.then(|| breeding.join().expect("the breeding does not panic"));
        if let Some(breeder) = breeder.filter(|breeder| breeder.generations() == generations)
            && writer.header()?.hash.is_none()
        {
            let champion = champion(&writer)?.ok_or_else(|| writer.damaged("its champion is missing"))?;
            let (hash, opponents) = (breeder.hash(), evolved(world, &writer)?.opponents);
            if let Some(findings) =
                unless_stopped(&stop, move || pool.install(|| breeder.assess(&champion, &opponents)))
            {
                let findings = findings.map_err(|cause| Error::not_understood(&writer, cause))?;
                writer.put("assessment", &Assessment { findings })?;
                writer.seal(&hash).and_then(|()| writer.commit())?;
            }
        }
        evolved(world, &writer)
    }
}

/// A failure stops the breeding.
fn post(cluster: Cluster, brief: Brief, report: mpsc::Sender<Error>) -> Post {
    let width = cluster.width;
    let carrier = move |assignment, stop: &Stop| {
        let answer = cluster.send(&Batch::Rounds(brief.clone(), assignment), stop);
        answer.inspect_err(|_| stop.request()).map_err(|error| report.send(error)).ok()
    };
    Post { width, carrier: Box::new(carrier) }
}

/// The game's yardsticks, and then the opponents that are not among them, by name.
fn measures(world: &dyn CataloguedGame, players: &[Player]) -> Vec<(String, AnyStrategy)> {
    let usual = world.about().yardsticks;
    let is_other = |it: &&Player| it.note.as_deref() != Some(ANCESTOR) && !usual.contains(&it.name.as_str());
    let others = players.iter().filter(is_other).filter_map(|it| Some((it.name.clone(), strategies::of(world, it)?)));
    usual.iter().filter_map(|&name| Some((name.into(), world.built_in(name)?))).chain(others).collect()
}

fn breed(
    measures: &[(String, AnyStrategy)],
    breeder: &mut dyn Breeder,
    generations: u64,
    stop: &Stop,
    send: impl Fn(Harvest),
) {
    let yardstick =
        |(name, strategy): &(String, _)| Some(Yardstick { name: name.clone(), exam: breeder.examine(strategy, stop)? });
    let Some(mut yardsticks) = measures.iter().map(yardstick).collect::<Option<Vec<_>>>() else { return };
    let mut pause = Duration::ZERO;
    while breeder.generations() < generations && !stop.requested() {
        let (due, mut rows) = (Instant::now() + pause, Vec::new());
        while let Some(row) = breeder.advance(stop) {
            rows.push(row);
            if breeder.generations() == generations || Instant::now() >= due {
                break;
            }
        }
        let start = Instant::now();
        send(Harvest { yardsticks: std::mem::take(&mut yardsticks), rows, checkpoint: checkpoint(breeder) });
        pause = SAVE_EVERY.max(20 * start.elapsed());
    }
}

/// Says whether the breeding has ended. After a stop, rounds that are long are left to end unseen.
fn record(
    writer: &Writer,
    harvests: mpsc::Receiver<Harvest>,
    stop: &Stop,
    progress: &mut dyn FnMut(Progress),
) -> Result<bool> {
    loop {
        let was_stopped = stop.requested();
        match harvests.recv_timeout(SAVE_EVERY) {
            Ok(Harvest { yardsticks, rows, checkpoint }) => {
                yardsticks.iter().try_for_each(|yardstick| writer.put("yardsticks", yardstick))?;
                rows.iter().try_for_each(|row| writer.put("generations", row))?;
                writer.execute("DELETE FROM checkpoints", &[])?;
                writer.put_checkpoint(&checkpoint).and_then(|()| writer.commit())?;
                let detail = rows.last().map(|row| format!("fitness {:.2}", row.scores.exam.fitness));
                progress(Progress { done: checkpoint.step, detail: detail.unwrap_or_default() });
            }
            Err(RecvTimeoutError::Timeout) if was_stopped => return Ok(false),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(true),
        }
        if writer.is_asked_to_stop() {
            stop.request();
        }
    }
}
