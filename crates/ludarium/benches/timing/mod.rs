//! Timing whole commands. It needs GNU `time`.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

pub struct Measured {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

pub fn measure(folder: &Path, command: &str) -> Measured {
    let words = command.split(' ').map(|word| if word == "ludarium" { env!("CARGO_BIN_EXE_ludarium") } else { word });
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["-f", "%M"]).args(words).current_dir(folder).env("XDG_STATE_HOME", folder);
    let start = Instant::now();
    let output = timed.output().expect("GNU time is installed");
    let (seconds, errors) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{command}: {errors}");
    let kilobytes: f64 = errors.lines().last().unwrap().parse().unwrap();
    Measured { seconds, megabytes: kilobytes / 1024.0, output: String::from_utf8_lossy(&output.stdout).into() }
}

/// The median of each figure.
pub fn median(repeats: usize, mut sample: impl FnMut() -> Vec<f64>) -> Vec<f64> {
    let samples: Vec<_> = (0..repeats).map(|_| sample()).collect();
    let middle = |column: usize| {
        let mut values: Vec<_> = samples.iter().map(|sample| sample[column]).collect();
        values.sort_by(f64::total_cmp);
        values[repeats / 2]
    };
    (0..samples[0].len()).map(middle).collect()
}
