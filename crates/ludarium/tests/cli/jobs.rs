use serde_json::{Value, json};

use crate::bench::{BINARY, Bench, column};

fn without_path(mut summary: Value) -> Value {
    summary["run"].take();
    summary
}

#[test]
fn play_moves_players_up_a_seat_and_reports_them_as_given() {
    // Reading order fills 5 x 5 with twelve dominoes, so the second seat wins.
    let summary = Bench::new().json("play cram first first --games 3 --set size=5 --seed 7");
    assert_eq!(column(&summary["matches"], "winner"), json!([1, 0, 1]));
    assert_eq!(summary["matches"][1], json!({"winner": 0, "reason": "no-move", "steps": 12, "scores": [1.0, 0.0]}));
    assert_eq!(column(&summary["players"], "name"), json!(["first", "first-2"]));
    assert_eq!(
        (&summary["run"], &summary["seed"], &summary["agent_steps"]),
        (&json!("runs/cram-play-1.lud"), &json!(7), &json!(36))
    );
}

#[test]
fn the_same_seed_gives_the_same_result_on_any_number_of_threads() {
    let bench = Bench::new();
    for job in [
        "tournament cram random mirror first --rounds 400 --set size=5,9",
        "compare cram mirror random --elo1 30",
        "play cram random random --games 999",
    ] {
        let [one, many, other] = ["1 --threads 1", "1 --threads 7", "2"]
            .map(|it| without_path(bench.json(&format!("{job} --preset torus --seed {it}"))));
        assert_eq!(one, many);
        assert_ne!(one["hash"], other["hash"]);
    }
}

#[test]
fn the_hash_ignores_names_and_whether_a_player_is_a_program() {
    let bench = Bench::new();
    let hash = |players: &str| {
        bench.json(&format!("tournament cram {players} --seed 3 --preset obstacles --set move_time=20"))["hash"].take()
    };
    assert_eq!(hash("first random"), hash(&format!("\"a=cmd:'{BINARY}' bot cram first --preset obstacles\" b=random")));
}

#[test]
fn a_tournament_announces_its_size_and_rates_everyone_around_zero() {
    let bench = Bench::new();
    let ran = bench.ok(
        "tournament cram actor.py random first --rounds 2 --set size=5,7 --set move_time=20 --threads 1 -o run.lud",
    );
    // Eight games of at most 10 + 6 * 20 seconds, and eight of 10 + 12 * 20.
    assert!(ran.stderr.contains("24 games, 1 at a time; at most 51 min"), "{}", ran.stderr);
    assert_eq!(bench.ok("report run.lud").stdout, ran.stdout);
    let standings = bench.json("report run.lud")["standings"].take();
    let figures =
        |field| column(&standings, field).as_array().unwrap().iter().map(|it| it.as_f64().unwrap()).collect::<Vec<_>>();
    assert!(figures("elo").iter().sum::<f64>().abs() < 1e-9 && figures("elo").is_sorted_by(|a, b| *a > b - 0.1));
    assert_eq!((figures("wins").iter().sum::<f64>(), figures("losses").iter().sum::<f64>()), (24.0, 24.0));
}

#[test]
fn both_games_of_a_pair_have_the_same_filled_cells() {
    let bench = Bench::new();
    bench.ok("tournament cram first first --rounds 2 --preset obstacles -o run.lud --seed 1");
    let recordings: Vec<Vec<u8>> = bench.query("run.lud", "SELECT recording FROM matches ORDER BY game");
    assert!(recordings[0] == recordings[1] && recordings[1] != recordings[2] && recordings[2] == recordings[3]);
}

#[test]
fn in_a_gauntlet_only_the_newcomer_meets_everyone() {
    let bench = Bench::new();
    assert_eq!(bench.json("tournament cram new=random first mirror random --gauntlet -o run.lud")["games"], 6);
    assert_eq!(bench.query::<u32>("run.lud", "SELECT count(*) FROM games WHERE 'new' IN (first, second)"), [6]);
}

#[test]
fn repeated_games_do_not_narrow_the_intervals() {
    let bench = Bench::new();
    let width = |players| {
        let best = bench.json(&format!("tournament cram {players} --rounds 300 --seed 1"))["standings"][0].take();
        best["elo_high"].as_f64().unwrap() - best["elo_low"].as_f64().unwrap()
    };
    assert!(width("first first") > 20.0 * width("random random"));
}

#[test]
fn compare_decides_either_way_or_says_why_not() {
    let bench = Bench::new();
    let verdict = |arguments| {
        let summary = bench.json(&format!("compare cram {arguments} --seed 1"));
        assert_eq!(summary["games"], bench.games(summary["run"].as_str().unwrap()));
        (
            summary["verdict"].as_str().unwrap().to_owned(),
            summary["llr"].as_f64().unwrap(),
            summary["games"].as_u64().unwrap(),
        )
    };
    assert!(matches!(verdict("random random --elo0 -60 --elo1 0"), (word, 2.94.., _) if word == "better"));
    assert!(matches!(verdict("random random --elo1 60"), (word, ..-2.94, _) if word == "not-better"));
    assert!(matches!(verdict("random random --max-games 11"), (word, _, 10) if word == "undecided"));
    assert!(matches!(verdict("first first"), (word, _, 42) if word == "undecided"));
}

#[test]
fn a_wrong_call_exits_with_2_names_the_cause_and_leaves_nothing() {
    let bench = Bench::new();
    for (arguments, cause) in [
        ("play chess random random", "no world `chess`"),
        ("play cram random", "takes 2 players"),
        ("play cram random randon", "`randon` is not a file, a folder or a built-in"),
        ("play cram random 'cmd:python3 \"x'", "unclosed quote"),
        ("play cram random =first", "empty name"),
        ("play cram random random --games 0", "from 1 to 100,000,000 games"),
        ("tournament cram random random --rounds 99999999999999", "from 1 to 100,000,000 games"),
        ("compare cram random first --elo0 10", "less than elo1"),
        ("play cram random random -o actor.py", "no job overwrites"),
        ("report missing.lud", "does not exist"),
        ("new cram cobol", "choose from python, java, c, rust"),
        ("bot cram best", "choose from random, first, mirror"),
    ] {
        bench.refuses(arguments, 2, cause);
    }
    assert_eq!(bench.list(""), ["actor.py", "tmp"]);
}

#[test]
fn a_closed_pipe_is_a_clean_exit() {
    let bench = Bench::new();
    bench.ok("play cram random random --games 5000 -o run.lud");
    let mut export = bench.spawn("export run.lud games");
    drop(export.stdout.take());
    assert_eq!(export.wait().unwrap().code(), Some(0));
}
