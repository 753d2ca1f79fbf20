//! The clocks behind stop signals.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use ludarium_core::{Allowance, Stop};

/// The player is stopped after this share of its time. The rest is a margin for a busy machine.
const USABLE: f64 = 0.6;
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// Has `act` take one action, for which a program would have `seconds`.
pub fn with_allowance<T>(seconds: f64, stop: &Stop, act: impl FnOnce(Allowance) -> T) -> (T, Duration) {
    let start = Instant::now();
    let must_stop = || stop.requested() || start.elapsed().as_secs_f64() > USABLE * seconds;
    (act(Allowance { seconds, must_stop: &must_stop }), start.elapsed())
}

/// Waits for work that knows of no stop, and that changes nothing outside itself. After a stop it is left to end unseen.
pub fn unless_stopped<T: Send + 'static>(stop: &Stop, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    let (busy, ended) = mpsc::channel::<()>();
    let worker = std::thread::spawn(move || (work(), busy).0);
    while ended.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
        if stop.requested() {
            return None;
        }
    }
    Some(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
