use std::collections::BTreeSet;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::bench::{BINARY, Bench, column, eventually, finish, signal};

pub const SMALL: &str = "simulate life --seed 3 --set width=40 --set height=30 --set season_length=50";

pub fn newest(bench: &Bench, file: &str) -> u64 {
    bench.query(file, "SELECT max(step) FROM checkpoints").pop().unwrap_or(0)
}

#[test]
fn simulate_reports_the_totals_and_report_repeats_them() {
    let bench = Bench::new();
    let totals = bench.json(&format!("{SMALL} --steps 800 -o run.lud"));
    let found = ["steps", "bots", "organics", "energy", "minerals", "bonded", "births", "kills", "agent_steps"]
        .map(|key| &totals[key]);
    assert_eq!(found, [800, 246, 624, 104_036, 11_899, 3, 9633, 7344, 104_818].map(Value::from).each_ref());
    assert!(["report", "verify", "resume"].iter().all(|verb| bench.json(&format!("{verb} run.lud")) == totals));
    assert_eq!(
        bench.json(&format!("{SMALL} --steps 800 --set sample_every=7 --max-speed 1e6"))["hash"],
        totals["hash"]
    );
}

#[test]
fn one_command_starts_or_continues_and_any_interruption_leaves_the_same_world() {
    let (bench, job) = (Bench::new(), format!("{SMALL} --continue -o out/run.lud --max-speed 4000"));
    for stop in [Signal::KILL, Signal::INT, Signal::KILL, Signal::HUP] {
        let (before, running) = (newest(&bench, "out/run.lud"), bench.spawn(&job));
        eventually("a checkpoint", || newest(&bench, "out/run.lud") > before);
        signal(&running, stop);
        assert_eq!(finish(running).code, (stop != Signal::KILL).then(|| 128 + stop.as_raw()));
    }
    let steps = newest(&bench, "out/run.lud") + 1234;
    assert_eq!(
        bench.json(&format!("{job} --steps {steps}"))["hash"],
        bench.json(&format!("{SMALL} --steps {steps} -o whole.lud"))["hash"]
    );
    for table in ["stats", "phylogeny"] {
        assert_eq!(
            bench.ok(&format!("export out/run.lud {table}")).stdout,
            bench.ok(&format!("export whole.lud {table}")).stdout
        );
    }
    assert_eq!(bench.list("out"), ["run.lud"]);
    bench.refuses(&format!("{job} --set upkeep=5"), 2, "began with upkeep = 3");
}

#[test]
fn nohup_keeps_a_world_running() {
    let bench = Bench::new();
    let running = bench.command("nohup", &format!("'{BINARY}' {SMALL} -o run.lud")).spawn().unwrap();
    eventually("a checkpoint", || newest(&bench, "run.lud") > 0);
    signal(&running, Signal::HUP);
    let before = newest(&bench, "run.lud");
    eventually("more turns", || newest(&bench, "run.lud") > before + 5000);
    signal(&running, Signal::TERM);
    assert_eq!(finish(running).code, Some(143));
}

#[test]
fn an_extinct_world_ends_normally_and_still_reports_plots_and_exports() {
    let bench = Bench::new();
    let totals = bench.json("simulate life --preset classic --seed 1 -o run.lud");
    assert_eq!((&totals["bots"], &totals["finished"], totals["extinct_at"].is_u64()), (&json!(0), &json!(true), true));
    for export in
        ["stats -o a.csv", "stats -o a.svg", "phylogeny -o b.csv", "picture -o a.png", "picture -o a.gif --frames 3"]
    {
        bench.ok(&format!("export run.lud {export}"));
    }
    bench.ok("report run.lud --html");
    bench.refuses("export run.lud genome", 2, "no bot is alive");
    assert_eq!(bench.json("resume run.lud --steps 1000000000000")["steps"], 1_000_000_000_000u64);
    bench.ok("verify run.lud");
}

#[test]
fn edits_are_recorded_so_that_replays_and_branches_are_exact() {
    let bench = Bench::new();
    bench.ok(&format!("{SMALL} --steps 1100 -o run.lud"));
    bench.ok("export run.lud genome -o best.genome");
    bench.refuses("export run.lud genome -o best.genome", 2, "exists already");
    let edits = "--set upkeep=9 --wall 5,0,5,29,20,29 --erase 5,3 --drop best.genome@30,4";
    let edited = bench.json(&format!("edit run.lud {edits}"));
    assert_eq!((&edited["steps"], &edited["settings"]["upkeep"]), (&json!(1100), &json!(9)));
    assert_eq!(bench.ok("export run.lud genome --cell 30,4").stdout, bench.read("best.genome"));
    bench.ok("resume run.lud --steps 1300");
    let later = bench.json("resume run.lud --set light_gain=12 --steps 2500");
    assert_eq!(bench.json("verify run.lud"), later);

    // The same history, by branching from turns that have no checkpoint.
    bench.ok(&format!("{SMALL} --steps 1200 -o plain.lud"));
    assert_eq!(bench.json(&format!("branch plain.lud --at 1100 {edits}"))["hash"], edited["hash"]);
    assert_eq!(bench.json("branch run.lud --at 1300 --steps 2500")["hash"], later["hash"]);
    assert_ne!(bench.json("branch run.lud --at 1300 --steps 2500 --seed 4")["hash"], later["hash"]);
    bench.ok("verify run-branch-2.lud");

    for (edit, cause) in [
        ("--set width=50", "cannot change its width"),
        ("--wall 40,0", "outside the world"),
        ("--wall 1,2,3", "a column and a row"),
    ] {
        bench.refuses(&format!("edit run.lud --set upkeep=1 {edit}"), 2, cause);
    }
    bench.refuses("branch run.lud --at 2501", 2, "from 0 to 2500");
    assert_eq!(bench.json("report run.lud"), later);
}

#[test]
fn editing_a_run_that_another_process_owns_makes_a_branch() {
    let bench = Bench::new();
    let running = bench.spawn(&format!("{SMALL} -o run.lud --max-speed 2000"));
    eventually("a checkpoint", || newest(&bench, "run.lud") > 0);
    assert_eq!(bench.json("edit run.lud --set upkeep=0")["run"], "run-branch-1.lud");
    signal(&running, Signal::TERM);
    finish(running);
    assert_eq!(
        ["run.lud", "run-branch-1.lud"].map(|file| bench.json(&format!("report {file}"))["settings"]["upkeep"].take()),
        [3, 0]
    );
}

#[test]
fn a_world_is_founded_with_an_edited_genome_or_the_evolved_one() {
    let bench = Bench::new();
    bench.ok("new life genome -o .");
    let edited = bench.read("first.genome").replace(" 0: photosynthesise", " 0: Divide");
    bench.write("edited.genome", format!("\u{feff}{}", edited.replace('\n', "\r\n")));
    assert_eq!(
        ["first", "edited"]
            .map(|name| bench.json(&format!("simulate life --steps 1 --genome {name}.genome"))["births"].take()),
        [0, 1]
    );
    bench.write("short.genome", "25 25");
    bench.refuses("simulate life --genome short.genome", 2, "short.genome: a genome has 64 genes, not 2");
    let evolved = bench.json("simulate life --evolved --steps 12000");
    assert_eq!((&evolved["hash"], &evolved["bots"]), (&json!("47d9f8a95156b578910e2d0587ea50d7"), &json!(6246)));
}

#[test]
fn a_saved_world_is_imported_with_its_quirks() {
    let bench = Bench::new();
    let bot = format!("7-64,43,44{}-321-12-7-[10, 200, 30]-None-None-67", ",25".repeat(61));
    let cell = |x: u32, y: u32| {
        [(2, 1, bot.as_str()), (0, 95, "2"), (5, 5, "1")]
            .iter()
            .find(|it| (it.0, it.1) == (x, y))
            .map_or("0", |it| it.2)
    };
    let saved: String =
        (0..96).flat_map(|y| (0..180).map(move |x| format!(";{}", cell(x, y))).chain(["\r\n".into()])).collect();
    bench.write("sea_matrix.gns", format!("\u{feff}{saved}\r\n"));
    let totals = bench.json("import sea_matrix.gns -o run.lud");
    assert_eq!(["steps", "bots", "organics", "energy", "minerals"].map(|key| totals[key].clone()), [0, 1, 1, 321, 12]);
    let genome = bench.ok("export run.lud genome --cell 2,1").stdout;
    assert!([" 0: 63 ", " 1: 44 ", " 2: if-light "].iter().all(|gene| genome.contains(gene)), "{genome}");
    assert_eq!(bench.json("resume run.lud --steps 1")["energy"], 321 + 110 - 3);
    for (broken, cause) in [
        (saved.replace("-321-", "-0-"), "line 2, cell 3: energy is from 1 to 999"),
        (saved.replacen(";0", "", 1), "line 1 has 179 cells"),
    ] {
        bench.write("broken.gns", broken);
        bench.refuses("import broken.gns", 2, cause);
    }
}

#[test]
fn pictures_show_the_turn_that_was_asked_for() {
    let bench = Bench::new();
    bench.ok(&format!("{SMALL} --steps 300 -o run.lud"));
    bench.ok("export run.lud picture --at 200 --scale 1 -o turn.png");
    bench.ok("export run.lud picture --from 100 --to 300 --frames 5 --scale 1 -o span.gif");
    let open = |file| std::io::BufReader::new(std::fs::File::open(bench.path(file)).unwrap());
    let mut pixels = vec![0; 40 * 30];
    png::Decoder::new(open("turn.png")).read_info().unwrap().next_frame(&mut pixels).unwrap();
    let frames: Vec<_> =
        gif::Decoder::new(open("span.gif")).unwrap().into_iter().map(|frame| frame.unwrap().buffer).collect();
    assert!(frames.len() == 5 && frames[2] == pixels);
    let bots = bench.query::<usize>("run.lud", "SELECT bots FROM figures WHERE steps = 200");
    assert_eq!([pixels.iter().filter(|&&shade| shade >= 40).count()], bots[..]);
}

#[test]
fn the_phylogeny_is_a_tree_in_the_alife_standard() {
    let bench = Bench::new();
    bench.ok(&format!("{SMALL} --steps 5000 -o run.lud"));
    assert!(
        bench
            .ok("export run.lud phylogeny")
            .stdout
            .starts_with("id,ancestor_list,origin_time,destruction_time,peak,diet,genome\n1,[NONE],0,")
    );
    bench.ok("export run.lud phylogeny -o tree.json");
    let (clades, mut earlier): (Value, _) =
        (serde_json::from_str(&bench.read("tree.json")).unwrap(), BTreeSet::from(["[NONE]".to_owned()]));
    for clade in clades.as_array().unwrap() {
        assert!(
            earlier.contains(clade["ancestor_list"].as_str().unwrap()) && earlier.insert(format!("[{}]", clade["id"]))
        );
        assert!(
            clade["destruction_time"].as_u64().is_none_or(|end| end >= clade["origin_time"].as_u64().unwrap() + 500)
        );
    }
    assert!(earlier.len() > 10 && column(&clades, "destruction_time").as_array().unwrap().contains(&Value::Null));
}

#[test]
fn a_wrong_call_is_refused_at_once() {
    let bench = Bench::new();
    bench.refuses("simulate life --set width=65000 --set height=4000", 2, "at most 4,000,000 cells");
    bench.refuses("simulate life --set max_file_size=5kb", 2, "at least 100000 bytes");
    bench.refuses("simulate life --max-speed 0", 2, "at least 0.01");
    bench.refuses("simulate cram", 2, "cram has players");
    bench.refuses("play life random random", 2, "life has no players");
    assert_eq!(bench.list(""), ["actor.py", "tmp"]);
}

#[test]
fn the_report_leads_to_the_descent_and_the_genome_of_the_greatest_predators() {
    let bench = Bench::new();
    let predators = bench.json("simulate life --evolved --steps 12000 -o sea.lud")["predators"].take();
    assert!(bench.ok("report sea.lud").stdout.contains("ludarium export sea.lud descent --clade prey"));
    let descent = bench.ok("export sea.lud descent --clade Prey").stdout;
    let clades: Vec<_> = descent.lines().filter(|line| line.starts_with("Clade")).collect();
    assert!(clades[0].starts_with("Clade 1 lived on light from turn 0"), "{descent}");
    assert!(clades.last().unwrap().starts_with(&format!("Clade {} ", predators["id"])), "{descent}");
    assert!(descent.contains("Here the diet changes"), "{descent}");
    bench.ok(&format!("export sea.lud genome --clade {} -o hunter.genome", predators["id"]));
    bench.ok("edit sea.lud --drop hunter.genome@5,5");
    bench.refuses("export sea.lud descent --clade wolves", 2, "no such clade");
}
