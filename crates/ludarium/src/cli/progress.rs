//! What a long job shows on standard error.

use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use ludarium_core::text::{count, duration, figure};
use ludarium_lab::{Outlook, Progress};

use crate::console::warn;

/// Without a terminal, progress is a line after this long, and then ever less often.
const FIRST_LOG: Duration = Duration::from_secs(10);
const RAREST_LOG: Duration = Duration::from_secs(600);

pub fn while_preparing<T>(prepare: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message("Getting ready");
    spinner.enable_steady_tick(Duration::from_millis(100));
    let prepared = prepare();
    spinner.finish_and_clear();
    prepared
}

pub fn announce(outlook: &Outlook, path: &Path) {
    let amount = match outlook.left {
        Some(0) => return,
        Some(left) => format!("{}{}", if outlook.may_end_early { "up to " } else { "" }, count(left, outlook.unit)),
        None => "until it is stopped".into(),
    };
    let plan = match (outlook.unit, outlook.longest_seconds.map(duration), outlook.at_once) {
        ("turn", ..) => format!("Running {amount}"),
        ("generation", ..) => format!("Breeding {amount}"),
        ("game", Some(time), at_once) => {
            format!("Playing {amount}, {at_once} at a time; at most {time} if every program uses all its time")
        }
        ("game", None, at_once) => {
            format!("Playing {amount}, {at_once} at a time")
        }
        (.., at_once) => format!("Doing {amount}, {at_once} at a time"),
    };
    warn(format!("{plan}. Seed {}, saving to {}", outlook.seed, path.display()));
}

pub struct Meter {
    bar: ProgressBar,
    unit: &'static str,
    logged: Instant,
    log_after: Duration,
}

impl Meter {
    pub fn new(unit: &'static str, planned: Option<u64>) -> Self {
        let (bar, template) = match planned {
            Some(planned) => (
                ProgressBar::new(planned),
                format!("{{human_pos}} of {{human_len}} {unit}s, {{eta}} left  {{msg}} {{wide_bar}}"),
            ),
            None => (ProgressBar::no_length(), format!("{{spinner}} {{human_pos}} {unit}s  {{wide_msg}}")),
        };
        let bar = bar.with_style(ProgressStyle::with_template(&template).expect("a valid template"));
        Self { bar, unit, logged: Instant::now(), log_after: FIRST_LOG }
    }

    pub fn show(&mut self, Progress { done, detail }: Progress) {
        if self.bar.is_hidden() && self.logged.elapsed() >= self.log_after {
            (self.logged, self.log_after) = (Instant::now(), RAREST_LOG.min(2 * self.log_after));
            let amount = match self.bar.length() {
                Some(planned) => format!("{} of {}", figure(done), count(planned, self.unit)),
                None => count(done, self.unit),
            };
            warn(format!("{amount} so far{}{detail}", if detail.is_empty() { "" } else { ": " }));
        }
        let is_first = self.bar.position() == 0;
        self.bar.set_position(done);
        self.bar.set_message(detail);
        if is_first {
            // What a resumed job had done before says nothing of its speed.
            self.bar.reset_eta();
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
