//! Turns of the whole world, on any number of threads.
//!
//! In turn `t` the strips with the parity of `t` run, then the others, and then organics fall. So the strips that end one
//! turn also begin the next, and a *shift* does all three on one territory: the end of a turn, the fall, and the start of
//! the next. Threads then meet once a turn and not three times. A turn takes tens of microseconds, so they meet by
//! spinning, and any of them takes any shift that is left, so one that the system has put aside holds nobody up.
#![allow(unsafe_code)]

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use ludarium_core::random::{Stream, derive};

use crate::Settings;
use crate::field::{Cells, Field};
use crate::strip::{self, Strips};
use crate::turn::{Events, Row, Water};

/// With fewer bots than this for each thread, meeting costs more than it saves.
const BOTS_FOR_A_THREAD: u64 = 150;
const SPINS_BEFORE_YIELDING: u32 = 2000;

/// The threads that run a world. The default is the caller's alone.
#[derive(Default)]
pub struct Crew {
    helpers: Option<rayon::ThreadPool>,
}

impl Crew {
    /// No more threads than a world of this width can use.
    pub fn new(threads: usize, settings: &Settings) -> Self {
        let helpers = threads.min(Strips::of(settings.width).count / 2).saturating_sub(1);
        // If threads cannot be had, the caller's gives the same result.
        Self {
            helpers: (helpers > 0).then(|| rayon::ThreadPoolBuilder::new().num_threads(helpers).build().ok()).flatten(),
        }
    }

    /// Runs the turns after `from`, up to and including `to`.
    pub(crate) fn run(&self, field: &mut Field, settings: &Settings, seed: u64, (from, to): (u64, u64)) -> Events {
        let threads_worth_it = (field.count(crate::Content::Bot) / BOTS_FOR_A_THREAD).max(1) as usize;
        let threads = self.helpers.as_ref().map_or(1, |pool| threads_worth_it.min(pool.current_num_threads() + 1));
        let strips = Strips::of(settings.width);
        let roster = Roster {
            cells: field.cells(),
            settings,
            seasons: std::array::from_fn(|season| Row::all(settings, season)),
            strips,
            seed,
            from,
            to,
            claimed: (0..strips.count.div_ceil(2)).map(|_| Padded::default()).collect(),
            finished: Padded::default(),
            events: Mutex::default(),
        };
        match &self.helpers {
            Some(pool) if threads > 1 => pool.in_place_scope(|scope| {
                let roster = &roster;
                (1..threads).for_each(|thread| scope.spawn(move |_| roster.work(thread, threads)));
                roster.work(0, threads);
            }),
            _ => roster.work(0, 1),
        }
        roster.events.into_inner().expect("no thread has panicked")
    }
}

/// A counter with a cache line to itself.
#[derive(Default)]
#[repr(align(128))]
struct Padded(AtomicU64);

/// Round `r` has one shift for every other strip. It ends turn `from + r` and begins the next.
struct Roster<'a> {
    cells: Cells<'a>,
    settings: &'a Settings,
    seasons: [Vec<Row>; 4],
    strips: Strips,
    seed: u64,
    from: u64,
    to: u64,
    /// For each pair of strips, the rounds whose shift someone has taken.
    claimed: Vec<Padded>,
    /// The shifts of all rounds that are done.
    finished: Padded,
    events: Mutex<Events>,
}

impl Roster<'_> {
    fn work(&self, thread: usize, threads: usize) {
        let (shifts, mut events) = (self.claimed.len(), Events::default());
        // A thread keeps to its own part of the field, which its cache holds, and then helps from the far end.
        let own = thread * shifts / threads..(thread + 1) * shifts / threads;
        let order: Vec<_> =
            own.clone().chain((own.end..own.start + shifts).rev().map(|shift| shift % shifts)).collect();
        let _release_on_panic = ReleaseOnPanic(&self.finished.0);
        let mut round = 0;
        while round <= self.to - self.from {
            for &shift in &order {
                let claimed = &self.claimed[shift].0;
                if claimed.load(Ordering::Relaxed) == round && claimed.fetch_max(round + 1, Ordering::Relaxed) == round
                {
                    self.shift(self.from + round, shift, &mut events);
                    self.finished.0.fetch_add(1, Ordering::Release);
                }
            }
            round = self.wait_for((round + 1) * shifts as u64) / shifts as u64;
        }
        self.events.lock().expect("no thread has panicked").add(events);
    }

    fn wait_for(&self, shifts: u64) -> u64 {
        let mut spins = 0;
        loop {
            match self.finished.0.load(Ordering::Acquire) {
                finished if finished >= shifts => return finished,
                _ if spins < SPINS_BEFORE_YIELDING => std::hint::spin_loop(),
                _ => std::thread::yield_now(),
            }
            spins = spins.saturating_add(1);
        }
    }

    fn shift(&self, turn: u64, shift: usize, events: &mut Events) {
        // SAFETY: a shift touches only its strip's territory. Those of one round do not overlap, each is claimed by one
        // thread, and `finished` orders every round after the one before.
        let cells = || unsafe { self.cells.alias() };
        let is_alone = self.strips.count == 1;
        let strip = if is_alone { 0 } else { 2 * shift + ((turn + 1) % 2) as usize };
        let mut run = |turn: u64| {
            let (rows, stream) =
                (&self.seasons[self.settings.season(turn)], Stream::new(derive(derive(self.seed, turn), strip as u64)));
            let mut water = Water { cells: cells(), settings: self.settings, rows, turn, stream, events: *events };
            strip::run(&mut water, self.strips.columns(strip));
            *events = water.events;
        };
        if turn > self.from {
            run(turn);
            self.strips.territory(strip).into_iter().for_each(|columns| strip::fall(&mut cells(), columns));
        }
        if turn < self.to && !is_alone {
            run(turn + 1);
        }
    }
}

/// Lets the other threads leave if this one panics, so that the panic is seen and nothing spins for ever.
struct ReleaseOnPanic<'a>(&'a AtomicU64);

impl Drop for ReleaseOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(u64::MAX / 2, Ordering::Release);
        }
    }
}
