use rustix::process::Signal;
use serde_json::{Value, json};

use crate::bench::{ACTOR, BINARY, Bench, actor, eventually, finish, signal};

fn results(summary: &Value) -> [&Value; 3] {
    [&summary["hash"], &summary["games"], &summary["standings"]]
}

#[test]
fn an_interrupted_tournament_keeps_its_games_and_resumes_to_the_same_result() {
    let bench = Bench::new();
    let job = format!(
        "tournament cram {} random --rounds 8 --seed 5 --set size=5 --set move_time=20",
        actor(&["move=time.sleep(0.02)"])
    );
    let unbroken = bench.json(&job);
    for (stop, code) in [(Signal::KILL, None), (Signal::INT, Some(130)), (Signal::TERM, Some(143))] {
        let file = format!("out/{}.lud", stop.as_raw());
        let running = bench.spawn(&format!("{job} --threads 1 -o {file}"));
        eventually("two games", || bench.games(&file) >= 2);
        signal(&running, stop);
        let stopped = finish(running);
        assert_eq!((stopped.code, stopped.stdout.contains("unfinished")), (code, code.is_some()));
        let times = || bench.query::<Vec<u8>>(&file, "SELECT times FROM matches ORDER BY game");
        let kept = times();
        assert!((2..16).contains(&kept.len()));
        assert_eq!(results(&bench.json(&format!("resume {file}"))), results(&unbroken));
        assert!(times().starts_with(&kept));
    }
    assert_eq!(bench.list("out"), ["15.lud", "2.lud", "9.lud"]);
}

#[test]
fn a_killed_job_between_built_ins_opens_as_one_file_and_one_job_at_a_time_writes_it() {
    let bench = Bench::new();
    let running =
        bench.spawn("play cram random mirror --games 99000000 --seed 1 --threads 1 --set size=55 -o out/run.lud");
    eventually("some games", || bench.games("out/run.lud") > 0);
    bench.refuses("resume out/run.lud", 1, "being written by another job");
    bench.ok("export out/run.lud copy -o copy.lud");
    signal(&running, Signal::KILL);
    finish(running);
    for file in ["out/run.lud", "copy.lud"] {
        let kept = bench.json(&format!("verify {file}"));
        assert_eq!(
            kept["hash"],
            bench.json(&format!("play cram random mirror --games {} --seed 1 --set size=55", kept["games"]))["hash"]
        );
    }
    assert_eq!(bench.list("out"), ["run.lud"]);
}

#[test]
fn a_file_that_cannot_grow_is_nobodys_loss_and_the_job_resumes() {
    let (bench, job) = (Bench::new(), "tournament cram random mirror --rounds 9000 --seed 1");
    let limited = format!("-c 'trap \"\" XFSZ; ulimit -f 1000; exec \"$0\" {job} -o run.lud' '{BINARY}'");
    let failed = finish(bench.command("sh", &limited).spawn().unwrap());
    assert!(failed.code == Some(1) && failed.stderr.contains("resume run.lud"), "{}", failed.stderr);
    assert_eq!(results(&bench.json("resume run.lud")), results(&bench.json(job)));
}

#[test]
fn a_late_or_mended_entry_costs_only_its_own_games() {
    let (bench, options) = (Bench::new(), "--rounds 2 --seed 9 --set size=5 --set move_time=20");
    bench.write("class/a/bot.py", ACTOR);
    bench.write("class/b/bot.py", "oops");
    bench.write("class/c/bot.c", "oops");
    assert_eq!(bench.json(&format!("tournament cram class random {options} -o run.lud"))["games"], 12);
    let untouched = || {
        bench.query::<Vec<u8>>("run.lud", "SELECT times FROM matches WHERE seats IN ('[0,3]', '[3,0]') ORDER BY game")
    };
    let before = untouched();

    assert!(bench.ok("resume run.lud --add late=mirror").stderr.contains("Playing 12 games"));
    bench.write("class/a/.DS_Store", "");
    bench.refuses("resume run.lud --add class", 2, "entered already");
    bench.write("class/b/bot.py", ACTOR);
    bench.refuses("resume run.lud --rounds 3", 1, "b cannot play: its files have changed");
    bench.refuses("resume run.lud --replace actor.py", 2, "write NAME=actor.py");
    bench.refuses("resume run.lud --replace b=class/c", 1, "Nothing was changed");
    assert!(bench.ok("resume run.lud --replace class/b --replace c=actor.py").stderr.contains("Playing 28 games"));
    assert_eq!(untouched(), before);
    let fresh = bench.json(&format!("tournament cram class/a class/b c=actor.py random late=mirror {options}"));
    assert_eq!(results(&bench.json("verify run.lud")), results(&fresh));
}

#[test]
fn a_lengthened_job_equals_one_that_was_asked_for_whole() {
    let bench = Bench::new();
    for (job, total) in [("play", "games"), ("tournament", "rounds"), ("compare", "max-games")] {
        let start = |length, out| {
            bench.json(&format!("{job} cram random mirror --seed 2 --{total} {length} -o {job}-{out}.lud"))
        };
        start(4, "short");
        assert_eq!(results(&bench.json(&format!("resume {job}-short.lud --{total} 50"))), results(&start(50, "whole")));
        assert_eq!(bench.json(&format!("resume {job}-short.lud")), bench.json(&format!("report {job}-short.lud")));
    }
    bench.refuses("resume play-short.lud --games 3", 2, "50 games already");
}

#[test]
fn programs_that_this_user_never_ran_need_a_yes() {
    let bench = Bench::new();
    bench.ok("play cram actor.py first --set size=5 -o run.lud");
    std::fs::copy(bench.path("run.lud"), bench.path("edited.lud")).unwrap();
    bench.alter("edited.lud", "UPDATE players SET recipe = replace(recipe, 'python3', 'perl')");
    bench.refuses("resume edited.lud --games 2", 2, "actor: perl ./actor.py");
    std::fs::remove_dir_all(bench.path("state")).unwrap();
    bench.refuses("resume run.lud --games 2", 2, "--yes");
    assert_eq!(bench.json("resume run.lud --games 2 --yes")["games"], json!(2));
    assert_eq!(bench.json("resume run.lud --games 3")["games"], json!(3));
}

#[test]
fn a_run_file_cannot_have_files_copied_outside_a_working_folder() {
    let bench = Bench::new();
    bench.ok("play cram actor.py first --set size=5 -o run.lud");
    bench.alter("run.lud", r#"UPDATE players SET recipe = replace(recipe, ',"actor.py"]', ',"../../escaped"]')"#);
    bench.refuses("resume run.lud --games 2 --yes", 1, "outside the working folder");
    assert!(bench.list("tmp").is_empty());
}
