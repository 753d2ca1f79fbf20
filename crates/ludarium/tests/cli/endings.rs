//! Every kind of job, ended at a bad moment or kept waiting.

use std::time::{Duration, Instant};

use ludarium_core::random::Stream;
use rustix::process::Signal;

use crate::bench::{Bench, eventually, finish, signal};
use crate::kept::bench_with_kept_runs;

const SKIRMISH: &str = "--set units=8 --set reserve=2 --set size=32 --set round_limit=80";

#[test]
fn a_job_that_is_killed_at_any_moment_ends_as_an_unbroken_one_and_leaves_nothing_else() {
    let (bench, mut stream) = (bench_with_kept_runs(), Stream::new(1));
    for job in [
        "compare cram random random --max-games 1000".into(),
        "tournament agar greedy hunter --rounds 8 --set ticks=200".into(),
        format!("play battle wolves rush --games 6 {SKIRMISH}"),
        "branch kept/life.lud --at 350 --wall 3,3,3,9 --steps 1500".into(),
        format!("evolve battle wolves --against rush --generations 1 {SKIRMISH} --set rounds=1 --set exam_rounds=2"),
        "sweep simulate life --steps 50 --set width=24 --set height=16 --vary upkeep=3,4 --seeds 4".into(),
    ] {
        let (job, start) = (format!("{job} --seed 3 -o out/run.lud"), Instant::now());
        let (unbroken, took, files) = (bench.json(&job), start.elapsed(), bench.list("out"));
        let next = || if bench.path("out/run.lud").exists() { "resume out/run.lud" } else { &job };
        bench.shell("rm -r out");
        for halvings in (0..6).rev() {
            let running = bench.spawn(next());
            std::thread::sleep(took * stream.below(100) / (100 << halvings));
            signal(&running, Signal::KILL);
            finish(running);
        }
        assert_eq!((&bench.json(next())["hash"], bench.list("out")), (&unbroken["hash"], files), "{job}");
        bench.shell("rm -r out");
    }
}

#[test]
fn a_sweep_that_was_killed_while_it_made_its_runs_can_be_started_again() {
    let bench = Bench::new();
    let running = bench.spawn("sweep play cram first first --seeds 10000 -o out/sweep.lud");
    eventually("a run", || bench.path("out/sweep.runs-new/3.lud").exists());
    bench.refuses("sweep play cram first first -o out/sweep.lud", 1, "being written by another job");
    signal(&running, Signal::KILL);
    finish(running);
    bench.ok("sweep play cram first first --seeds 2 -o out/sweep.lud");
    assert_eq!([bench.list("out"), bench.list("out/sweep.runs")], [["sweep.lud", "sweep.runs"], ["1.lud", "2.lud"]]);
}

#[test]
fn a_new_file_inherits_nothing_from_a_killed_one_that_was_deleted() {
    let bench = bench_with_kept_runs();
    let play = "play cram first first --seed 1";
    for (maker, like) in [(play, play), ("export kept/play.lud copy", "report kept/play.lud")] {
        let running = bench.spawn("play cram random mirror --games 99000000 --threads 1 --set size=55 -o out/run.lud");
        eventually("some games", || bench.games("out/run.lud") > 0);
        signal(&running, Signal::KILL);
        finish(running);
        bench.shell("test -s out/run.lud-wal; rm out/run.lud");
        bench.ok(&format!("{maker} -o out/run.lud"));
        assert_eq!(bench.json("verify out/run.lud")["hash"], bench.json(like)["hash"]);
        assert_eq!(bench.list("out"), ["run.lud"]);
        bench.shell("rm -r out");
    }
}

#[test]
fn jobs_that_start_together_get_a_file_each_and_one_file_goes_to_one_job() {
    let bench = Bench::new();
    let successes = |job: &str| [job; 6].map(|job| bench.spawn(job)).map(finish).map(|ran| ran.code == Some(0));
    assert_eq!(successes("sweep play cram first first --seeds 3"), [true; 6]);
    assert_eq!(bench.list("runs").len(), 12);
    assert_eq!(successes("play cram first first -o out/run.lud").iter().filter(|&&it| it).count(), 1);
    assert_eq!(bench.list("out"), ["run.lud"]);
}

#[test]
fn an_export_that_is_killed_leaves_what_was_there() {
    let bench = Bench::new();
    bench.ok("simulate life --steps 900 --seed 1 -o run.lud");
    bench.write("out/film.gif", "old");
    let running = bench.spawn("export run.lud picture --frames 900 --scale 40 -o out/film.gif");
    eventually("it to write", || {
        let open = std::fs::read_dir(format!("/proc/{}/fd", running.id())).unwrap().flatten();
        open.filter_map(|it| it.path().read_link().ok()).any(|file| file.starts_with(bench.path("out")))
    });
    signal(&running, Signal::KILL);
    finish(running);
    assert_eq!((bench.list("out"), bench.read("out/film.gif")), (vec!["film.gif".into()], "old".into()));
}

/// Each of these would take minutes to come to the end of what it has in hand.
#[test]
fn ctrl_c_does_not_wait_for_a_long_game() {
    const MEADOW: &str =
        "--set cells=2 --set pellets=100000 --set ticks=100000 --set regrowth=1 --set cell_speed=0.0001";
    for job in [
        format!("play agar random random --games 16 {MEADOW}"),
        format!("evolve agar {MEADOW}"),
        "play cram actor.py first --games 100000000".into(),
    ] {
        let bench = Bench::new();
        let mut running = bench.spawn(&format!("{job} --threads 1 -o out/run.lud"));
        eventually("its file", || bench.path("out/run.lud").exists());
        std::thread::sleep(Duration::from_millis(200));
        signal(&running, Signal::INT);
        eventually("its end", || running.try_wait().unwrap().is_some());
        assert_eq!((finish(running).code, bench.list("out")), (Some(130), vec!["run.lud".into()]), "{job}");
        assert_eq!(bench.json("verify out/run.lud")["finished"], false);
    }
}

#[test]
fn a_sweep_of_worlds_keeps_to_its_speed() {
    let (bench, start) = (Bench::new(), Instant::now());
    bench.ok("sweep simulate life --steps 12 --seeds 1 --max-speed 20");
    assert!(start.elapsed() > Duration::from_millis(500));
    bench.refuses("sweep simulate life --steps 12 --max-speed 0", 2, "a speed is at least");
}

#[test]
fn a_temporary_folder_that_a_kill_left_half_made_is_cleared_too() {
    let bench = Bench::new();
    bench.shell("cd tmp; mkdir ludarium-yard-old ludarium-yard-new other; touch -d yesterday ludarium-yard-old other");
    bench.ok("play cram actor.py first --set size=5");
    assert_eq!(bench.list("tmp"), ["ludarium-yard-new", "other"]);
}
