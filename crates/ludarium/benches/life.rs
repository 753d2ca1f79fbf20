//! Times `ludarium simulate life`, with recording and lineage on.
//!
//! `YARDSTICK` may name another implementation of the rules, which takes `seed=S steps=N width=W` and prints its totals as
//! JSON. It is then timed in the same run, and must agree.

mod timing;

use serde_json::Value;
use timing::{measure, median};

fn main() {
    let (temporary, yardstick) = (tempfile::tempdir().unwrap(), std::env::var("YARDSTICK").ok());
    let folder = temporary.path();
    let simulate = |options: String| {
        let _ = std::fs::remove_file(folder.join("run.lud"));
        measure(folder, &format!("ludarium simulate life --json --out run.lud {options}"))
    };
    let bot_turns = |output: &str| serde_json::from_str::<Value>(output).unwrap()["agent_steps"].as_f64().unwrap();

    for width in [180, 1800] {
        let figures = median(3, || {
            let (mut seconds, mut turns) = ([0.0; 3], 0.0);
            for seed in 1..=3 {
                let ours = [1, 2].map(|threads| {
                    simulate(format!("--steps 4000 --seed {seed} --set width={width} --threads {threads}"))
                });
                let theirs =
                    yardstick.as_ref().map(|it| measure(folder, &format!("{it} seed={seed} steps=4000 width={width}")));
                assert!(theirs.iter().chain(&ours).all(|run| bot_turns(&run.output) == bot_turns(&ours[0].output)));
                turns += bot_turns(&ours[0].output) / 1e6;
                seconds = [
                    seconds[0] + ours[0].seconds,
                    seconds[1] + ours[1].seconds,
                    seconds[2] + theirs.map_or(0.0, |it| it.seconds),
                ];
            }
            vec![turns / seconds[0], turns / seconds[1], seconds[2] / seconds[0], seconds[2] / seconds[1]]
        });
        println!("Width {width}: {:.1} M bot turns a second on one thread, {:.1} M on two", figures[0], figures[1]);
        if yardstick.is_some() {
            println!("  {:.2}× and {:.2}× the yardstick", figures[2], figures[3]);
        }
    }

    for seed in 1..=3 {
        let run = simulate(format!("--steps 100000 --seed {seed}"));
        let bytes = folder.join("run.lud").metadata().unwrap().len() as f64 / 1e5;
        let seek = |turn| measure(folder, &format!("ludarium export run.lud picture --at {turn} -o turn.png")).seconds;
        let slowest = (1..=10).map(|tenth| seek(tenth * 10_000 - 1)).fold(0.0, f64::max);
        println!(
            "100,000 turns of seed {seed}: {:.0} MB of memory, {bytes:.0} bytes a turn, slowest seek {slowest:.2} s",
            run.megabytes
        );
    }
}
