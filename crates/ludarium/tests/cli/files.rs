//! Run files, and what is made from them.

use serde_json::{Value, json};

use crate::bench::{Bench, actor};

#[test]
fn tables_export_as_csv_and_json_and_names_stay_text() {
    let bench = Bench::new();
    bench.ok("tournament cram '+1+1=first' 'a, \"b\"=first' --set size=5 -o run.lud");
    bench.ok("export run.lud games -o games.CSV");
    let expected = "game,round,board,first,second,winner,reason,steps,fault,scores\n\
        1,1,5x5,'+1+1,\"a, \"\"b\"\"\",\"a, \"\"b\"\"\",no-move,12,,0 1\n\
        2,1,5x5,\"a, \"\"b\"\"\",'+1+1,'+1+1,no-move,12,,0 1\n";
    assert_eq!(bench.read("games.CSV"), expected);
    bench.ok("export run.lud standings -o standings.json");
    let standings: Value = serde_json::from_str(&bench.read("standings.json")).unwrap();
    assert_eq!(
        [&standings[0]["name"], &standings[0]["wins"], &standings[1]["rank"]],
        [&json!("+1+1"), &json!(1), &json!(1)]
    );
    bench.refuses("export run.lud games -o run.lud", 2, "must end in .csv or .json");
    bench.refuses("export run.lud copy -o run.lud", 2, "exists already");
    bench.refuses("report run.lud --html run.lud", 2, "must end in .html");
}

#[test]
fn a_students_page_has_their_games_and_nobody_elses_output() {
    let bench = Bench::new();
    let [ours, theirs] = ["'our ' + 'words'", "'their ' + 'words'"]
        .map(|text| actor(&[&format!("move=sys.exit({text}) if line[0] == '3' else 0")]));
    bench.write("broken.c", "int main(void) { their source }");
    bench.ok(&format!(
        "tournament cram ours={ours} theirs={theirs} '</script>=first' broken.c --set move_time=20 -o run.lud"
    ));
    bench.ok("report --html run.lud");
    bench.ok("report run.lud --html --player OURS");
    let (whole, own) = (bench.read("run.html"), bench.read("run-OURS.html"));
    assert!(["our words", "their words", "their source"].iter().all(|text| whole.contains(text)));
    assert!(
        own.contains("our words") && ["their words", "their source", "'their '"].iter().all(|text| !own.contains(text))
    );
    assert_eq!(
        [whole, own].map(|page| (page.matches("\\\"frame\\\"").count(), page.matches("</script>").count())),
        [(6, 3), (4, 3)]
    );
    bench.refuses("report run.lud --html --player oursz", 2, "did you mean `ours`");
}

#[test]
fn verify_finds_any_change_to_a_result() {
    let bench = Bench::new();
    bench.ok("tournament cram random mirror first --seed 1 -o run.lud");
    assert!(bench.ok("verify run.lud").stdout.contains("6 games replayed"));
    for (change, cause) in [
        ("UPDATE matches SET winner = 1 - winner WHERE game = 1", "in game 1, the recording does not lead"),
        ("UPDATE matches SET steps = 1 WHERE game = 2", "in game 2"),
        ("UPDATE matches SET digest = 0", "does not match its hash"),
        ("UPDATE matches SET recording = x'0900020000010000000100'", "step 2 breaks the rules"),
        ("UPDATE matches SET recording = x'09'", "cannot be read"),
        ("UPDATE matches SET seats = '[0,7]'", "not one of this job's"),
        ("DELETE FROM matches WHERE game = 6", "not those that it had"),
        ("UPDATE run SET world = 'chess'", "needs a newer Ludarium"),
        ("PRAGMA user_version = 99", "format 99"),
        ("PRAGMA application_id = 0", "not a Ludarium run file"),
    ] {
        std::fs::copy(bench.path("run.lud"), bench.path("changed.lud")).unwrap();
        bench.alter("changed.lud", change);
        bench.refuses("verify changed.lud", 1, cause);
    }
}
