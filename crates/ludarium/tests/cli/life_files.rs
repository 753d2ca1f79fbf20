//! A simulation's run file: bounded, and able to survive damage.

use crate::bench::Bench;
use crate::life::{SMALL, newest};

#[test]
fn a_tiny_file_thins_evenly_and_keeps_its_ends_and_every_edit() {
    let bench = Bench::new();
    bench.ok(&format!("{SMALL} --steps 777 --set max_file_size=150KB -o run.lud"));
    for steps in [5555, 30_001, 120_003] {
        bench.ok(&format!("resume run.lud --wall 3,{} --steps {steps}", steps % 30));
        assert!(bench.path("run.lud").metadata().unwrap().len() <= 150_000);
    }
    assert_eq!(bench.query::<u64>("run.lud", "SELECT step FROM edits"), [777, 5555, 30_001]);
    for query in ["SELECT step FROM checkpoints ORDER BY 1", "SELECT steps FROM figures ORDER BY 1"] {
        let kept: Vec<u64> = bench.query("run.lud", query);
        assert_eq!((kept[0], kept[kept.len() - 1]), (0, 120_003));
        let widest = kept.array_windows().map(|[a, b]| b - a).max().unwrap();
        assert!((4..70).contains(&kept.len()) && widest * kept.len() as u64 <= 3 * 120_003, "{kept:?}");
    }
    let lost =
        "SELECT count(*) FROM figures, json_each(figures.clades) WHERE value ->> 0 NOT IN (SELECT id FROM main.clades)";
    assert_eq!(bench.query::<u64>("run.lud", lost), [0]);
    bench.ok("verify run.lud");
}

#[test]
fn a_limit_too_small_for_the_world_stops_it_with_nothing_lost() {
    let bench = Bench::new();
    bench.refuses(
        "simulate life --seed 2 --steps 4000 --set max_file_size=100000 -o run.lud",
        1,
        "Raise it with --set",
    );
    assert!(bench.path("run.lud").metadata().unwrap().len() <= 100_000);
    assert_eq!(bench.json("resume run.lud --set max_file_size=1MB")["agent_steps"], 22_836_129);
}

#[test]
fn a_cut_or_damaged_file_goes_on_from_its_last_good_checkpoint() {
    let bench = Bench::new();
    bench.ok(&format!("{SMALL} --steps 9500 -o whole.lud"));
    bench.ok("resume whole.lud --set upkeep=4 --steps 10000");
    let whole = std::fs::read(bench.path("whole.lud")).unwrap();
    bench.write("blob.lud", &whole);
    bench.alter("blob.lud", "UPDATE checkpoints SET state = zeroblob(length(state)) WHERE step >= 9000");
    bench.write("cut.lud", &whole[..whole.len() * 3 / 5]);
    let mut holed = whole.clone();
    holed[whole.len() / 2..][..12_000].fill(0);
    bench.write("holed.lud", holed);

    let expected = bench.json("resume whole.lud --steps 11000")["hash"].take();
    for file in ["blob.lud", "cut.lud", "holed.lud"] {
        let damaged = std::fs::read(bench.path(file)).unwrap();
        bench.refuses(&format!("verify {file}"), 1, "is damaged");
        let ran = bench.ok(&format!("resume {file} --steps 11000"));
        assert!(ran.stderr.contains("last good checkpoint") && !ran.stderr.contains("at turn 0."), "{}", ran.stderr);
        assert_eq!(
            (bench.json(&format!("verify {file}"))["hash"].take(), newest(&bench, file)),
            (expected.clone(), 11_000)
        );
        assert!(std::fs::read(bench.path(format!("{file}.damaged-1"))).unwrap()[100..] == damaged[100..]);
    }
    // However little is cut off, and however short the run.
    bench.ok(&format!("{SMALL} --steps 2500 -o short.lud"));
    let short = std::fs::read(bench.path("short.lud")).unwrap();
    for hundredths in [99, 95, 90, 80] {
        bench.write("cut.lud", &short[..short.len() * hundredths / 100]);
        bench.refuses("verify cut.lud", 1, "ludarium resume cut.lud");
        assert_eq!(bench.json("resume cut.lud")["hash"], bench.json("verify short.lud")["hash"]);
        bench.ok("verify cut.lud");
    }
    bench.write("stump/run.lud", &whole[..6000]);
    bench.refuses("resume stump/run.lud", 1, "is damaged");
    assert_eq!(bench.list("stump"), ["run.lud"]);
}

#[test]
fn verify_notices_a_missing_edit_and_a_changed_figure() {
    let bench = Bench::new();
    bench.ok(&format!("{SMALL} --steps 300 -o run.lud"));
    bench.ok("resume run.lud --wall 0,9,39,9 --steps 600");
    for change in ["DELETE FROM edits", "UPDATE figures SET kills = 0 WHERE steps = 500"] {
        std::fs::copy(bench.path("run.lud"), bench.path("changed.lud")).unwrap();
        bench.alter("changed.lud", change);
        bench.refuses("verify changed.lud", 1, "does not give the figures");
    }
}
