//! Times whole `ludarium` commands, with confinement and recording on. Needs Linux, `cc`, `taskset` and GNU `time`.

mod timing;

use std::path::Path;

use serde_json::Value;
use timing::{measure, median};

/// Seconds, and the moves that were made.
fn play_programs(folder: &Path, size: u32, games: u32) -> (f64, f64) {
    let run = measure(
        folder,
        &format!("taskset -c 0 ludarium play cram ./instant ./instant --json --set size={size} --games {games}"),
    );
    let summary: Value = serde_json::from_str(&run.output).unwrap();
    assert!(summary["matches"].as_array().unwrap().iter().all(|played| played["reason"] == "no-move"));
    (run.seconds, summary["agent_steps"].as_f64().unwrap())
}

fn main() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    for (name, source) in [("instant", include_str!("instant.c")), ("echo", include_str!("echo.c"))] {
        std::fs::write(folder.join(format!("{name}.c")), source).unwrap();
        measure(folder, &format!("cc -O2 -o {name} {name}.c"));
    }

    let moves = median(5, || {
        let trip: f64 = measure(folder, "taskset -c 0 ./echo").output.trim().parse().unwrap();
        let (seconds, moves) = play_programs(folder, 255, 4);
        vec![trip, seconds / moves * 1e6, seconds / moves * 1e6 / trip]
    });
    println!("A bare pipe round trip: {:.2} µs. A refereed move: {:.2} µs, {:.2}× that", moves[0], moves[1], moves[2]);
    println!("One whole game at size 255: {:.3} s", median(5, || vec![play_programs(folder, 255, 1).0])[0]);
    println!(
        "A game at size 5, freshly started: {:.2} ms",
        median(5, || vec![play_programs(folder, 5, 200).0])[0] * 5.0
    );

    for games in [100_000, 1_000_000] {
        let figures = median(5, || {
            let _ = std::fs::remove_file(folder.join("many.lud"));
            let job = measure(
                folder,
                &format!("ludarium tournament cram random mirror --rounds {} --out many.lud", games / 2),
            );
            let [text, page, verify] = ["report", "report --html", "verify"]
                .map(|verb| measure(folder, &format!("ludarium {verb} many.lud")).seconds);
            vec![job.seconds, job.megabytes, text, page, verify]
        });
        let [seconds, megabytes, text, page, verify] = figures[..] else { unreachable!() };
        println!(
            "{games} games between built-ins: {seconds:.2} s, {megabytes:.0} MB. report: {text:.2} s, as a page: {page:.2} s. \
             verify: {verify:.2} s"
        );
    }
}
