//! Ctrl-C, SIGTERM and SIGHUP as a request to stop, for the commands that have something to save.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use ludarium_core::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

#[derive(Default)]
pub struct Signals {
    stopping: Arc<AtomicBool>,
    latest: Arc<AtomicUsize>,
    are_fatal: Arc<AtomicBool>,
}

impl Signals {
    /// From now on the signals only request this stop.
    pub fn catch(&self) -> Stop {
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
            flag::register_conditional_default(signal, self.are_fatal.clone())
                .and_then(|_| flag::register_usize(signal, self.latest.clone(), signal as usize))
                .and_then(|_| flag::register(signal, self.stopping.clone()))
                .expect("these signals can be caught");
        }
        self.stopping.clone().into()
    }

    /// Lets a signal end the process during `wait`, which would not notice a request.
    pub fn fatal_during<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.are_fatal.store(true, Ordering::SeqCst);
        let result = wait();
        self.are_fatal.store(false, Ordering::SeqCst);
        result
    }

    /// The shell's code for the signal that came. A stop from the app counts as SIGTERM.
    pub fn exit_code(&self) -> ExitCode {
        let signal = Some(self.latest.load(Ordering::SeqCst)).filter(|&signal| signal != 0);
        ExitCode::from(128 + signal.unwrap_or(SIGTERM as usize) as u8)
    }
}

/// SIGHUP, unless `nohup` has asked for it to be ignored.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hangup() -> Option<i32> {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only fills it in.
    let current = unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current);
        current
    };
    (current.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<i32> {
    None
}
