use rustix::process::Signal;
use serde_json::{Value, json};

use crate::bench::{Bench, column, eventually, finish, signal};
use crate::life::SMALL;

#[test]
fn each_run_of_a_sweep_is_the_job_with_that_setting_and_seed() {
    let bench = Bench::new();
    let findings =
        bench.json(&format!("sweep {SMALL} --steps 300 --vary upkeep=1,999 --vary actions=1,2 --seeds 2 -o sweep.lud"));
    assert_eq!(
        column(&findings["variants"], "label"),
        json!(["upkeep=1 actions=1", "upkeep=1 actions=2", "upkeep=999 actions=1", "upkeep=999 actions=2"])
    );
    let alone = [3, 4].map(|seed| {
        bench.json(&format!(
            "{} --steps 300 --set upkeep=1 --set actions=2",
            SMALL.replace("--seed 3", &format!("--seed {seed}"))
        ))
    });
    let [a, b] = alone.each_ref().map(|totals| totals["bots"].as_f64().unwrap());
    let bots = &findings["variants"][1]["outcomes"][0];
    assert!(
        bots["mean"] == (a + b) / 2.0 && (bots["margin"].as_f64().unwrap() - 12.706 * (a - b).abs() / 2.0).abs() < 1e-6,
        "{bots}"
    );
    assert_eq!(findings["variants"][1]["curve"][100], json!([300.0, bots]));

    bench.ok("export sweep.lud outcomes -o outcomes.json");
    let row = serde_json::from_str::<Value>(&bench.read("outcomes.json")).unwrap()[5].take();
    assert_eq!([&row["seed"], &row["actions"], &row["hash"]], [&json!(4), &json!(2), &alone[1]["hash"]]);
    bench.ok("export sweep.lud curves -o curves.svg");
    assert_eq!(bench.read("curves.svg").matches("<polyline").count(), 4);
    assert_eq!(bench.json("verify sweep.lud"), findings);
}

#[test]
fn a_killed_sweep_of_programs_resumes_to_the_same_result() {
    let (bench, job) = (
        Bench::new(),
        "sweep --vary size=5,7 --seeds 3 tournament cram actor.py random --seed 1 --rounds 3 --set move_time=20",
    );
    let running = bench.spawn(&format!("{job} -o killed.lud"));
    eventually("an outcome", || !bench.query::<u64>("killed.lud", "SELECT run FROM outcomes").is_empty());
    signal(&running, Signal::KILL);
    finish(running);
    let (resumed, whole) = (bench.json("resume killed.lud"), bench.json(job));
    assert_eq!((&resumed["hash"], &resumed["variants"]), (&whole["hash"], &whole["variants"]));
    assert_eq!(whole["columns"], json!(["moves a game", "wins of actor", "wins of random"]));
}

#[test]
fn a_wrong_sweep_is_refused_before_anything_runs() {
    let bench = Bench::new();
    for (options, cause) in [
        ("", "give --steps"),
        ("--steps 9 --vary upkeep=1,x", "not `x`"),
        ("--steps 9 --seeds 99999", "from 1 to 10000 runs"),
    ] {
        bench.refuses(&format!("sweep simulate life {options}"), 2, cause);
    }
    assert_eq!(bench.list(""), ["actor.py", "tmp"]);
}
