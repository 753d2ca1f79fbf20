//! What people write: in whatever way they saved it, and never more than text.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::bench::{ACTOR, BINARY, Bench, column, finish};
use crate::kept::bench_with_kept_runs;

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let bench = bench_with_kept_runs();
    let army = "# Żubry\narmy \"A\"\n  start with the rest knights\n  group main: the rest, follows go\nend\n\
        plan go\n  otherwise: explore\nend\n";
    let [brain, genome] =
        ["evolve-agar.lud champion", "life.lud genome"].map(|it| bench.ok(&format!("export kept/{it}")));
    for (file, text, job) in [
        ("a.toml", "# Żółw\nsecond_force = \"4 knights\"\nround_limit = 9\n", "play battle rush idle --config a.toml"),
        ("a.army", army, "play battle a.army idle --set round_limit=9"),
        ("a.brain", &brain.stdout, "play agar a.brain greedy --set ticks=50"),
        ("a.genome", &genome.stdout, "simulate life --genome a.genome --steps 40"),
    ] {
        let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        let saved = [text.into(), text.replace('\n', "\r"), text.replace('\n', "\r\n").replace(' ', "\u{a0}")];
        let hashes = saved.map(String::into_bytes).into_iter().chain([wide]).map(|bytes| {
            bench.write(file, bytes);
            bench.json(&format!("{job} --seed 1"))["hash"].take()
        });
        assert!(hashes.collect::<Vec<_>>().array_windows().all(|[a, b]| a == b), "{file}");
    }
}

#[test]
fn polish_names_come_through_to_a_spreadsheet() {
    let bench = Bench::new();
    bench.write("a/bot.py", ACTOR);
    bench.write("a/info.txt", "python3 bot.py\r\nPaweł Żak\r\n");
    bench.ok("play cram a first --set size=5 --set move_time=20 -o run.lud");
    bench.ok("export run.lud standings -o standings.csv");
    let (file, piped) = (bench.read("standings.csv"), bench.ok("export run.lud standings").stdout);
    assert!(piped.starts_with("rank,") && piped.contains("Paweł Żak") && file == format!("\u{feff}{piped}"), "{file}");
}

#[test]
fn a_name_stays_text_in_the_terminal_a_chart_a_table_and_the_name_of_a_page() {
    let bench = Bench::new();
    bench.write("a/bot.py", ACTOR);
    bench.write("a/player.toml", "name = \"=../<b>\\u001b[2J;=&\"");
    let printed = bench.ok("sweep play cram a first --set size=5 --set move_time=20 --seeds 1 -o out/run.lud").stdout;
    assert!(printed.contains("=../<b>[2J;=&") && !printed.contains('\x1b'), "{printed}");
    assert!(bench.ok("export out/run.runs/1.lud games").stdout.contains(",'=../<b>[2J;'=&,"));
    for (command, file) in [("export out/run.lud curves -o", "a.svg"), ("report out/run.lud --html", "a.html")] {
        bench.ok(&format!("{command} {file}"));
        assert!(!bench.read(file).contains("../<b>"));
    }
    bench.ok("report out/run.runs/1.lud --html --player '=../<b>[2J;=&'");
    assert_eq!(bench.list("out/run.runs"), ["1-=..__b_[2J;=&.html", "1.lud"]);
}

#[test]
fn statistics_are_those_of_the_steps_that_were_asked_for() {
    let bench = bench_with_kept_runs();
    let rows = |arguments: &str| -> Value {
        bench.ok(&format!("export kept/{arguments} -o rows.json"));
        serde_json::from_str(&bench.read("rows.json")).unwrap()
    };
    assert_eq!(column(&rows("life.lud stats --from 150 --to 400"), "steps"), json!([200, 300, 400]));
    assert_eq!(rows("life.lud stats --at 400"), json!([rows("life.lud stats")[4]]));
    assert_eq!(column(&rows("life.lud stats --at 401"), "steps"), json!([401]));
    assert_eq!(column(&rows("evolve-agar.lud stats --at 2"), "generation"), json!([2]));
    assert_eq!(column(&rows("evolve-agar.lud stats --from 2"), "generation"), json!([2, 3]));
    bench.refuses("export kept/evolve-agar.lud stats --at 4", 2, "from 1 to 3");
    for whole in ["life.lud phylogeny", "play.lud standings", "sweep.lud outcomes"] {
        bench.refuses(&format!("export kept/{whole} --at 1"), 2, "covers the whole run");
    }
}

#[test]
fn a_built_in_refuses_a_view_that_contradicts_itself() {
    let bench = Bench::new();
    bench.write("echo.sh", "read hello; echo ready; head -n 1 > \"$1\"");
    let listener = format!("'cmd:sh echo.sh {}'", bench.path("view").display());
    bench.ok(&format!("play battle {listener} idle --set size=16 --set units=2 --set move_time=20 --unconfined"));
    let mut view: Value = serde_json::from_str(&bench.read("view")).unwrap();
    (view["home"], view["units"][0]["cell"]) = (json!([900, -900]), json!([900, -900]));
    let mut bot = bench.command(BINARY, "bot battle legion").stdin(Stdio::piped()).spawn().unwrap();
    writeln!(bot.stdin.take().unwrap(), "hello\n{view}").unwrap();
    let ran = finish(bot);
    assert!(ran.code == Some(1) && ran.stderr.starts_with("ludarium: no game leads"), "{}", ran.stderr);
}
