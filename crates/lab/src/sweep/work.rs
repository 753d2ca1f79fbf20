use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use ludarium_store::{Problem, Writer};

use super::findings::findings;
use super::outcome::{Outcome, TABLE};
use super::plan::{Plan, draft_of, folder_of, path_of};
use crate::contest::Field;
use crate::simulation::check_speed;
use crate::{
    Changes, Choices, ContestWork, Destination, Error, Evolution, Findings, Host, Job, Outlook, Progress, Request,
    Result, Run, Simulation, Work, Worlds,
};

pub struct Sweep {
    worlds: Worlds,
    writer: Writer,
    plan: Plan,
    seed: u64,
    /// The runs without an outcome.
    left: Vec<u64>,
    trusted: bool,
    /// Of each simulation.
    max_speed: Option<f64>,
    host: Host,
}

fn publish_runs(sweep: &Path) -> Result<()> {
    let (draft, folder) = (draft_of(sweep), folder_of(sweep));
    if draft.exists() { std::fs::rename(draft, folder).map_err(Error::unwritten) } else { Ok(()) }
}

impl Sweep {
    pub(crate) fn start(
        worlds: Worlds,
        request: &Request,
        seed: u64,
        destination: &Destination,
        host: Host,
    ) -> Result<Self> {
        let (plan, world) = (Plan::new(&request.job)?, worlds.get(&request.world)?);
        check_speed(request.max_speed)?;
        let choose = |variant: &Vec<(String, String)>| {
            let mut choices = request.choices.clone();
            for (key, value) in variant {
                match key.as_str() {
                    "preset" => choices.preset = Some(value.clone()),
                    _ => choices.set(key, value.as_str().into()),
                }
            }
            choices.resolve(world).map(|_| choices)
        };
        let variants: Vec<Choices> = plan.variants.iter().map(choose).collect::<Result<_>>()?;
        let field = match plan.job {
            Job::Contest(job) => Some(Field::muster(worlds, request, job, destination, &host)?),
            _ => None,
        };
        let make_run = |path: &Path, run: u64| {
            let (choices, seed) = (&variants[plan.variant_of(run)], plan.seed_of(run, seed));
            let destination = Destination::File(draft_of(path).join(format!("{run}.lud")));
            match (&plan.job, &field) {
                _ if host.stop.requested() => Err(Error::Stopped),
                (Job::Contest(job), Some(field)) => ContestWork::start(
                    worlds.game(&request.world)?,
                    *job,
                    field,
                    choices,
                    seed,
                    &destination,
                    host.clone(),
                )
                .map(drop),
                (Job::Simulate { steps }, _) => Simulation::begin(
                    Simulation::first_world(worlds, request, choices, seed)?,
                    *steps,
                    &destination,
                    "",
                    host.clone(),
                )
                .map(drop),
                (&Job::Evolve { generations }, _) => {
                    Evolution::start(worlds, request, choices, generations, seed, &destination, host.clone()).map(drop)
                }
                _ => unreachable!("the plan has no other job"),
            }
        };
        let header = request.job.header(world.name(), seed, request.choices.resolve(world)?);
        let writer = destination.create(&format!("{}-sweep", world.name()), |path| {
            let folder = folder_of(path);
            if folder.exists() {
                return Err(ludarium_store::Error { path: folder, problem: Problem::Exists }.into());
            }
            let mut has_begun = false;
            let clear = || drop(std::fs::remove_dir_all(draft_of(path)));
            let make_runs = |_: &Writer| {
                has_begun = true;
                clear();
                (1..=plan.runs).try_for_each(|run| make_run(path, run))
            };
            Writer::create(path, &header, &[], TABLE, make_runs).inspect_err(|_| {
                if has_begun && !path.exists() {
                    clear();
                }
            })
        })?;
        publish_runs(writer.path())?;
        let (left, max_speed) = ((1..=plan.runs).collect(), request.max_speed);
        Ok(Self { worlds, writer, left, plan, seed, trusted: true, max_speed, host })
    }

    pub(crate) fn resume(worlds: Worlds, writer: Writer, changes: &Changes, host: Host) -> Result<Self> {
        if !changes.asks_only(&[]) {
            return Err(Error::Usage("a sweep can only be finished as it was asked for".into()));
        }
        check_speed(changes.max_speed)?;
        publish_runs(writer.path())?;
        let (plan, done) = (Plan::of(&writer)?, writer.numbers("SELECT run FROM outcomes ORDER BY run", &[])?);
        let left: Vec<_> = (1..=plan.runs).filter(|run| done.binary_search(run).is_err()).collect();
        if let Some(&first) = left.first().filter(|_| matches!(plan.job, Job::Contest(_))) {
            // Any question about its programs is asked now. Each later run is still checked by itself.
            Work::resume(worlds, &path_of(writer.path(), first), changes, host.clone())?;
        }
        Ok(Self {
            worlds,
            seed: writer.header()?.seed,
            writer,
            plan,
            left,
            trusted: false,
            max_speed: changes.max_speed,
            host,
        })
    }

    pub(crate) fn path(&self) -> &Path {
        self.writer.path()
    }

    /// Simulations and evolutions run side by side, a thread each. A contest uses all the threads by itself.
    fn at_once(&self) -> usize {
        if matches!(self.plan.job, Job::Contest(_)) { 1 } else { self.host.width().min(self.left.len()).max(1) }
    }

    pub(crate) fn outlook(&self) -> Outlook {
        let (left, planned) = (Some(self.left.len() as u64), Some(self.plan.runs));
        Outlook { at_once: self.at_once(), ..Outlook::new(self.seed, "run", left, planned) }
    }

    pub(crate) fn run(self, progress: &mut dyn FnMut(Progress)) -> Result<Findings> {
        let (worlds, path, queue) = (self.worlds, self.path(), Mutex::new(self.left.iter()));
        let threads = (self.host.threads / self.at_once()).max(1);
        let host = Host { threads, stop: self.host.stop.part(), ..self.host.clone() };
        let changes = Changes { trusted: self.trusted, max_speed: self.max_speed, ..Changes::default() };
        let complete = |run: u64| {
            let path = path_of(path, run);
            if let Some(cluster) = host.cluster.as_ref().filter(|_| !matches!(self.plan.job, Job::Contest(_))) {
                cluster.finish(worlds, &path, &host.stop)?;
                return Outcome::of(run, &Run::open(worlds, &path)?);
            }
            let is_finished =
                Work::resume(worlds, &path, &changes, host.clone())?.run(false, &mut |_| {})?.is_finished();
            if is_finished { Outcome::of(run, &Run::open(worlds, &path)?) } else { Err(Error::Stopped) }
        };
        let next = || queue.lock().expect("no worker panics").next().filter(|_| !host.stop.requested());
        std::thread::scope(|scope| {
            let (sender, outcomes) = mpsc::channel();
            for sender in vec![sender; self.at_once()] {
                scope.spawn(move || std::iter::from_fn(next).all(|&run| sender.send(complete(run)).is_ok()));
            }
            let mut done = self.plan.runs - self.left.len() as u64;
            let mut record = || loop {
                match outcomes.recv_timeout(Duration::from_millis(250)) {
                    Ok(Ok(outcome)) => {
                        self.writer.put("outcomes", &outcome).and_then(|()| self.writer.commit())?;
                        done += 1;
                    }
                    Ok(Err(Error::Stopped)) => host.stop.request(),
                    Ok(Err(error)) => return Err(error),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                progress(Progress { done, detail: String::new() });
                if self.writer.is_asked_to_stop() {
                    host.stop.request();
                }
            };
            record().inspect_err(|_| host.stop.request())
        })?;
        let findings = findings(&self.writer)?;
        if findings.finished {
            self.writer.seal(&findings.hash).and_then(|()| self.writer.commit())?;
        }
        Ok(findings)
    }
}
