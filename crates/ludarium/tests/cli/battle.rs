use serde_json::{Value, json};

use crate::bench::{Bench, column};

const SMALL: &str = "--set size=28 --set units=8 --set reserve=2 --set round_limit=150";
const CHARGE: &str = "tune reach = 0 between 0 and 30  # too timid
plan fight
  when any enemy within reach: charge nearest enemy
  otherwise: wait
end
army \"Timid\"
  group main: all units, follows fight
end
";

#[test]
fn a_match_is_reported_recorded_and_the_same_on_any_number_of_threads() {
    let bench = Bench::new();
    let play = |more: &str| bench.json(&format!("play battle legion rush --games 4 --seed 1 {SMALL} {more}"));
    let (one, two) = (play("--threads 1 --out a.lud"), play("--threads 2"));
    assert_eq!((&one["hash"], &one["matches"]), (&two["hash"], &two["matches"]));
    assert_eq!(bench.json("verify a.lud")["hash"], one["hash"]);
    for played in one["matches"].as_array().unwrap() {
        let (legion, rush) = (&played["reports"][0], &played["reports"][1]);
        assert_eq!((&legion["fielded"]["fighter"], &rush["fielded"]["base"]), (&json!(0), &json!(1)));
        assert_eq!(legion["days"].as_f64().unwrap(), played["steps"].as_f64().unwrap() / 12.0);
    }
    bench.ok("export a.lud rules -o rules.csv");
    assert!(bench.read("rules.csv").contains("\nrush,,0,attack the nearest enemy,"));
    bench.ok("export a.lud round -o round.gif --frames 3");
    bench.alter("a.lud", "UPDATE matches SET report = (SELECT report FROM matches WHERE game = 1) WHERE game = 2");
    bench.refuses("verify a.lud", 1, "the stored report");
}

#[test]
fn the_manuals_scenario_plays_and_a_flaw_in_it_is_given_its_line() {
    let bench = Bench::new();
    let scenario =
        include_str!("../../../../docs/battle.md").split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    bench.write("ford.toml", format!("\u{feff}{}", scenario.replace('\n', "\r\n")));
    let played = bench.json("play battle rush rush --config ford.toml");
    assert_eq!(
        (&played["settings"]["knight.health"], &played["matches"][0]["reports"][1]["fielded"]["knight"]),
        (&json!(1200), &json!(4))
    );
    for (from, to, cause) in [
        ("....T....~~....2.", "....T....~~....2", "line 7: row 3 of the map has 16 cells"),
        (
            "....T....~~....2.",
            "#################\n...............2.",
            "line 9: the `1` in row 5, column 2 cannot be reached",
        ),
        ("units = 6", "units = 600", "line 1: side 1 has 600 units, and room for"),
        ("4 knights", "4 nights", "line 2: there is no type `nights`; did you mean `knights`?"),
        ("health = 1200", "helth = 1200", "line 13: there is no setting `knight.helth`; did you mean `knight.health`?"),
        ("health = 1200", "weak_to = [\"knight\"]", "line 13: knights must be weak to"),
    ] {
        bench.write("bad.toml", scenario.replace(from, to));
        bench.refuses("play battle rush rush --config bad.toml", 2, &format!("bad.toml, {cause}"));
    }
    let printed = bench.ok("settings battle --config ford.toml").stdout;
    bench.write("printed.toml", &printed);
    assert_eq!(bench.ok("settings battle --config printed.toml").stdout, printed);
}

#[test]
fn an_army_is_checked_laid_out_and_kept_with_the_files_that_it_uses() {
    let bench = Bench::new();
    assert!(bench.ok("new battle army").stdout.contains("check battle battle-army/my.army"));
    assert!(bench.ok(&format!("check battle battle-army/my.army {SMALL}")).stdout.starts_with("my is sound"));
    bench.write("timid.army", CHARGE);
    assert!(bench.ok(&format!("check battle timid.army {SMALL}")).stdout.contains("Line 3 never fired in them"));
    bench.ok("fmt --check battle-army/my.army");

    bench.write("mine/parts/plans.army", "plan stand\r\nHOLD\r\nwait\r\nend");
    bench.write("mine/a.army", "use \"parts/plans.army\"\narmy \"A\"\ngroup g: all, follows stand\nend");
    assert!(bench.ok(&format!("check battle mine/a.army {SMALL}")).stdout.contains("--> parts/plans.army:3:1"));
    assert_eq!(bench.run("fmt --check mine/parts/plans.army").code, Some(1));
    bench.ok("fmt mine/parts/plans.army");
    assert_eq!(bench.read("mine/parts/plans.army"), "plan stand\n  hold\n  wait\nend\n");

    bench.ok(&format!("play battle mine/a.army idle --out a.lud {SMALL}"));
    bench.shell("mv mine/parts parts && ln -s ../parts mine/parts");
    assert_eq!(bench.json("resume a.lud --games 2")["games"], 2);
    bench.refuses("play battle mine/a.army idle", 2, "there is no file `parts/plans.army` to read");

    bench.write("bad.army", "plan p\n  atack here\nend");
    for command in ["check battle bad.army", "fmt bad.army"] {
        let ran = bench.run(command);
        assert!(
            ran.code == Some(1) && ran.stdout.contains("bad.army:2:3") && ran.stdout.contains("`attack`"),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn evolving_improves_a_badly_tuned_army_and_changes_only_its_numbers() {
    let bench = Bench::new();
    bench.write("timid.army", CHARGE);
    let effort = "--generations 4 --set population=6 --set rounds=4 --set exam_rounds=8 --seed 1";
    let evolved = bench.json(&format!("evolve battle timid.army --against mob=rush --out e.lud {effort} {SMALL}"));
    let keys: Vec<_> = evolved["findings"].as_array().unwrap().iter().map(|it| it["key"].as_str().unwrap()).collect();
    assert!(keys.len() == 2 && keys[0] == "wins_against_mob", "{keys:?}");
    bench.ok("export e.lud champion -o bold.army");
    assert!(bench.read("bold.army").ends_with(&CHARGE[14..]) && bench.read("bold.army") != CHARGE);
    let rated = bench.json(&format!("tournament battle bold.army timid.army rush --rounds 15 --seed 2 {SMALL}"));
    let elo = |name| {
        rated["standings"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["elo"].as_f64().unwrap()
    };
    assert!(elo("bold") > elo("timid") + 100.0);
    bench.ok("report e.lud --html e.html");
    bench.refuses("export e.lud round --company alone -o alone.gif", 2, "nobody plays battle alone");
    bench.refuses("evolve battle", 2, "name its file");
    bench.refuses("evolve battle rush", 2, "this one has none");
}

#[test]
fn programs_armies_and_built_ins_meet_in_one_tournament() {
    let bench = Bench::new();
    bench.write("timid.army", CHARGE);
    bench.ok("new battle python");
    let rated = bench.json(&format!(
        "tournament battle battle-python timid.army random --rounds 2 --seed 1 --set move_time=10 {SMALL}"
    ));
    assert_eq!(column(&rated["standings"], "faults"), json!([0, 0, 0]));
    assert_eq!(
        (&rated["standings"][0]["name"], &rated["standings"][0]["against"][2]),
        (&json!("battle-python"), &json!([4, 0, 0]))
    );

    bench.ok("new agar python");
    let rated = bench.json("tournament agar agar-python random --rounds 2 --seed 1 --set ticks=300 --set move_time=10");
    assert_eq!((&rated["standings"][0]["name"], &rated["standings"][0]["wins"]), (&json!("agar-python"), &json!(4)));
}

#[test]
fn a_built_in_plays_the_same_through_the_protocol_however_long_its_lines() {
    let bench = Bench::new();
    let settings = "--seed 1 --set size=40 --set units=200 --set round_limit=25 --set move_time=10";
    let play = |player: &str| -> Value { bench.json(&format!("play battle {player} rush {settings}"))["hash"].take() };
    assert_eq!(play(&format!("'cmd:{} bot battle bulls'", env!("CARGO_BIN_EXE_ludarium"))), play("bulls"));
}
