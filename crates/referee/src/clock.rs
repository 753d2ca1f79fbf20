//! One answer's clock: wall time, less the time that the program was ready to run and was kept from its core.
//!
//! Processor time alone was rejected, since a program that sleeps or hangs uses none.

use std::time::{Duration, Instant};

use crate::os::Effort;

/// An answer this quick costs no more bookkeeping than reading the time.
pub(crate) const QUICK: Duration = Duration::from_millis(2);

pub(crate) struct Clock {
    allowance: Duration,
    started: Instant,
    /// When the answer stopped being quick, and what the program had done by then.
    slow: Option<(Instant, Effort)>,
    refund: Duration,
}

impl Clock {
    /// However busy the machine, an answer takes at most this many times its allowance.
    const MOST_REFUNDS: u32 = 4;

    pub(crate) fn start(allowance: Duration) -> Self {
        Self { allowance, started: Instant::now(), slow: None, refund: Duration::ZERO }
    }

    pub(crate) fn is_slow(&self) -> bool {
        self.slow.is_some()
    }

    /// When the answer stops being quick, or after that, when it is late.
    pub(crate) fn next_alarm(&self) -> Instant {
        self.started + if self.is_slow() { self.allowance + self.refund } else { QUICK.min(self.allowance) }
    }

    /// To be called once the opponents are paused. Whatever delayed that is not the program's to pay for.
    pub(crate) fn slow_down(&mut self, effort: Effort) {
        let now = Instant::now();
        self.started = now - QUICK.min(self.allowance);
        self.slow = Some((now, effort));
    }

    /// Whether the time is up, after giving back what others took.
    pub(crate) fn has_run_out(&mut self, now: Instant, effort: &Effort) -> bool {
        if let Some((since, before)) = &self.slow {
            let idle = (now - *since).saturating_sub(effort.ran_since(before));
            self.refund = effort.waited_since(before).min(idle).min(self.allowance * Self::MOST_REFUNDS);
        }
        now >= self.next_alarm()
    }

    /// For an answer that was found after the alarm: could the program have written it in time?
    pub(crate) fn was_overspent(&self, effort: &Effort) -> bool {
        self.slow.as_ref().is_some_and(|(_, before)| effort.ran_since(before) > self.allowance)
    }

    pub(crate) fn charged(&self, now: Instant) -> Duration {
        (now - self.started).saturating_sub(self.refund).min(self.allowance)
    }
}
