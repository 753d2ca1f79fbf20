//! The running of a world: a few turns at a time, with the recorder, watchers and edits served in between.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use ludarium_core::World;
use ludarium_core::settings::values_of;
use ludarium_core::text::count;
use ludarium_life::{Crew, Edit, Life};
use ludarium_store::Writer;

use super::history::{edits_between, replay};
use super::recorder::Recorder;
use super::recovery::{recover, tables};
use crate::run::job_of;
use crate::{Changes, Destination, Error, Host, Job, Outlook, Progress, Result, Totals};

const MOST_STEPS: u64 = 1 << 53;
/// About how long the world runs before anything else is looked at.
const SLICE: Duration = Duration::from_millis(5);
const REPORT_EVERY: Duration = Duration::from_millis(250);
/// A kill loses at most this much, or for a world that is slow to save, up to three times as much.
const SAVE_EVERY: Duration = Duration::from_secs(1);

pub struct Simulation {
    life: Life,
    writer: Writer,
    recorder: Recorder,
    steps: Option<u64>,
    /// The turns of recorded edits that are still ahead, as after a recovery.
    edits_ahead: VecDeque<u64>,
    pace: Option<Pace>,
    host: Host,
    orders: (Sender<Order>, Receiver<Order>),
    pub(crate) note: Option<String>,
}

enum Order {
    Edit(Edit, Sender<Result<u64>>),
    MaxSpeed(Option<f64>),
}

/// Steers a simulation from another thread.
#[derive(Clone)]
pub struct Remote(Sender<Order>);

impl Remote {
    /// Gives the turn of the edit, once it is saved. None if the job has ended.
    pub fn edit(&self, edit: Edit) -> Option<Result<u64>> {
        let (reply, answer) = mpsc::channel();
        self.0.send(Order::Edit(edit, reply)).ok().and_then(|()| answer.recv().ok())
    }

    pub fn set_max_speed(&self, speed: Option<f64>) -> Result<()> {
        check_speed(speed)?;
        self.0.send(Order::MaxSpeed(speed)).map_err(|_| Error::Usage("this job has ended".into()))
    }
}

/// A cap on turns a second.
struct Pace {
    speed: f64,
    next_turn_due: Instant,
}

impl Pace {
    fn of(speed: Option<f64>) -> Option<Self> {
        speed.map(|speed| Self { speed, next_turn_due: Instant::now() })
    }

    /// How many of `wanted` turns may run now. Time that was not used is not saved up for long.
    fn grant(&mut self, wanted: u64) -> u64 {
        let Some(behind) = Instant::now().checked_duration_since(self.next_turn_due) else { return 0 };
        self.next_turn_due += behind.saturating_sub(10 * SLICE);
        let granted = wanted.min(1 + (behind.min(10 * SLICE).as_secs_f64() * self.speed) as u64);
        self.next_turn_due += Duration::from_secs_f64(granted as f64 / self.speed);
        granted
    }
}

pub(crate) fn check_speed(speed: Option<f64>) -> Result<()> {
    match speed {
        Some(speed) if !(0.01..=1e9).contains(&speed) => {
            Err(Error::Usage(format!("a speed is at least 0.01 turns a second, not {speed}")))
        }
        _ => Ok(()),
    }
}

fn check_steps(steps: Option<u64>, life: &Life) -> Result<()> {
    match steps {
        Some(steps) if steps < life.turn() => {
            Err(Error::Usage(format!("this world is at turn {} already; give a total above that", life.turn())))
        }
        Some(MOST_STEPS..) => Err(Error::Usage(format!("a world runs for less than {}", count(MOST_STEPS, "turn")))),
        _ => Ok(()),
    }
}

impl Simulation {
    /// A new run, whose history begins with `life`. `stem` names its file in a folder.
    pub(crate) fn begin(
        life: Life,
        steps: Option<u64>,
        destination: &Destination,
        stem: &str,
        host: Host,
    ) -> Result<Self> {
        check_steps(steps, &life)?;
        let header = Job::Simulate { steps }.header(Life::NAME, life.seed(), values_of(life.settings()));
        let first_save = |writer: &Writer| Recorder::resume(writer, &life)?.save(writer, &life);
        let writer = destination.create(stem, |path| Writer::create(path, &header, &[], &tables(), first_save))?;
        Self::new(life, writer, steps, host, None)
    }

    pub(crate) fn resume(path: &Path, writer: Option<Writer>, changes: &Changes, host: Host) -> Result<Self> {
        if !changes.asks_only(&["steps", "edits"]) {
            return Err(Error::Usage("a simulation has no players, and its length is counted in steps".into()));
        }
        let (writer, life, note) = recover(path, writer)?;
        let stored = if let Job::Simulate { steps } = job_of(&writer)? { steps } else { None };
        let steps = changes.steps.or(stored.filter(|_| !changes.endless));
        check_steps(steps, &life)?;
        let mut simulation = Self::new(life, writer, steps, host, note)?.with_max_speed(changes.max_speed)?;
        simulation.writer.describe(&Job::Simulate { steps }.reopening(simulation.writer.header()?), &[])?;
        simulation.edit(&changes.edits)?;
        Ok(simulation)
    }

    fn new(life: Life, writer: Writer, steps: Option<u64>, host: Host, note: Option<String>) -> Result<Self> {
        writer.limit_log(life.settings().max_file_size)?;
        let edits_ahead = edits_between(&writer, life.turn(), u64::MAX)?.into_iter().map(|edit| edit.step).collect();
        let recorder = Recorder::resume(&writer, &life)?;
        Ok(Self { life, writer, recorder, steps, edits_ahead, pace: None, host, orders: mpsc::channel(), note })
    }

    pub(crate) fn with_max_speed(self, speed: Option<f64>) -> Result<Self> {
        check_speed(speed).map(|()| Self { pace: Pace::of(speed), ..self })
    }

    pub(crate) fn path(&self) -> &Path {
        self.writer.path()
    }

    /// Records the edits that its first checkpoint has had.
    pub(super) fn note_first_edits(&mut self, edits: &[Edit]) -> Result<()> {
        self.recorder.save_edits(&self.writer, &self.life, edits)
    }

    pub fn remote(&self) -> Remote {
        Remote(self.orders.0.clone())
    }

    pub(crate) fn outlook(&self) -> Outlook {
        Outlook::new(self.life.seed(), "turn", self.goal().map(|goal| goal - self.life.turn()), self.steps)
    }

    /// Makes all of the edits or none, and saves.
    pub(super) fn edit(&mut self, edits: &[Edit]) -> Result<()> {
        if !edits.is_empty() {
            let mut edited = self.life.clone();
            edits.iter().try_for_each(|edit| edited.edit(edit)).map_err(Error::Usage)?;
            if edited.settings().sample_every != self.life.settings().sample_every {
                return Err(Error::Usage("`sample_every` cannot change in mid-run; make a branch".into()));
            }
            self.life = edited;
        }
        self.recorder.save_edits(&self.writer, &self.life, edits)
    }

    /// The turn to end at. An extinct world without a total ends at the next census.
    fn goal(&self) -> Option<u64> {
        let extinction = || self.life.extinction().filter(|_| self.edits_ahead.is_empty());
        self.steps.or_else(|| extinction().map(|_| self.life.turn().next_multiple_of(Life::CENSUS_EVERY)))
    }

    /// The furthest that the world may go before the recorder or a recorded edit is due.
    fn next_stop(&self, slice: u64) -> u64 {
        let turn = self.life.turn();
        let is_over =
            self.life.extinction().is_some() && self.life.phylogeny().clades().all(|clade| clade.end.is_some());
        let due = if is_over { u64::MAX } else { self.recorder.next_stop(turn).min(turn + slice) };
        [self.goal(), self.edits_ahead.front().copied()].into_iter().flatten().fold(due, u64::min)
    }

    pub(crate) fn run(mut self, progress: &mut dyn FnMut(Progress)) -> Result<Totals> {
        let (crew, mut slice) = (Crew::new(self.host.threads, self.life.settings()), 1);
        let (mut watch_due, mut save_due, mut reported) =
            (Instant::now(), Instant::now() + SAVE_EVERY, (Instant::now(), self.life.turn()));
        let (mut saved_turn, stop) = (self.life.turn(), self.host.stop.part());
        while !stop.requested() && self.goal().is_none_or(|goal| self.life.turn() < goal) {
            let (start, turn) = (Instant::now(), self.life.turn());
            let wanted = self.next_stop(slice) - turn;
            let turns = self.pace.as_mut().filter(|_| wanted <= slice).map_or(wanted, |pace| pace.grant(wanted));
            if turns == 0 {
                std::thread::sleep(SLICE / 2);
            } else {
                self.advance(turn + turns, &crew)?;
                slice = ((turns as f64 * SLICE.div_duration_f64(start.elapsed())) as u64).clamp(1, Life::CENSUS_EVERY);
                if self.recorder.observe(&self.writer, &self.life)? {
                    (save_due, saved_turn) = (save_due.max(Instant::now() + SAVE_EVERY), self.life.turn());
                }
            }
            self.take_orders()?;
            let now = Instant::now();
            if now >= save_due && saved_turn < self.life.turn() {
                self.recorder.save(&self.writer, &self.life)?;
                (save_due, saved_turn) =
                    (Instant::now() + (now.elapsed() * 100).clamp(SAVE_EVERY, 3 * SAVE_EVERY), self.life.turn());
            } else if now >= watch_due {
                self.writer.answer_watchers(|| self.life.to_bytes());
                // However many watch, they get a twentieth of the time.
                watch_due = now + now.elapsed() * 20;
            }
            if now - reported.0 >= REPORT_EVERY {
                let speed = (self.life.turn() - reported.1) as f64 / (now - reported.0).as_secs_f64();
                let detail = format!(
                    "{}, {} a second",
                    count(self.life.survey().0.bots, "bot"),
                    count(speed.round() as u64, "turn")
                );
                progress(Progress { done: self.life.turn(), detail });
                reported = (now, self.life.turn());
                if self.writer.is_asked_to_stop() {
                    stop.request();
                }
            }
        }
        self.finish()
    }

    fn advance(&mut self, turn: u64, crew: &Crew) -> Result<()> {
        if self.edits_ahead.front() == Some(&turn) {
            self.edits_ahead.retain(|&step| step > turn);
            return replay(&self.writer, &mut self.life, turn, crew);
        }
        self.life.advance_to(turn, crew);
        Ok(())
    }

    /// A wrong edit is its sender's error. One that cannot be saved ends the job.
    fn take_orders(&mut self) -> Result<()> {
        while let Ok(order) = self.orders.1.try_recv() {
            match order {
                Order::MaxSpeed(speed) => self.pace = Pace::of(speed),
                Order::Edit(edit, reply) => match self.edit(&[edit]) {
                    Err(error) if !error.is_wrong_call() => return Err(error),
                    made => drop(reply.send(made.map(|()| self.life.turn()))),
                },
            }
        }
        Ok(())
    }

    /// Saves, and marks the run as finished if it has reached its end.
    pub(super) fn finish(mut self) -> Result<Totals> {
        if self.goal() == Some(self.life.turn()) {
            self.writer.seal(&self.life.hash())?;
        }
        self.recorder.save(&self.writer, &self.life)?;
        Totals::of(&self.writer, &self.life)
    }
}
