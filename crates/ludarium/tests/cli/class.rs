//! A teacher's work after the games: late and mended entries, and pages to hand back.

use serde_json::json;

use crate::bench::{Bench, column};

const STARTER: &str = include_str!("../../../worlds/cram/starters/bot.py");

#[test]
fn each_student_gets_a_page_with_the_cause_of_a_crash_that_no_other_page_tells() {
    let bench = Bench::new();
    bench.write("class/Jo\u{301}zef Ma\u{328}ka/bot.py", "import secret_module");
    bench.write("class/Everyone/bot.py", STARTER);
    bench.write("class/Żaneta/bot.c", "int main() { secret_variable; }");
    let summary = bench.ok("tournament cram class --set size=5 -o cup.lud").stdout;
    assert!(summary.contains("It wrote `ModuleNotFoundError: No module named 'secret_module'`"), "{summary}");

    bench.ok("report cup.lud --html --hand-out");
    assert_eq!(bench.list("cup-reports"), ["Everyone_.html", "Józef Mąka.html", "everyone.html", "Żaneta.html"]);
    let tells = |secret| -> Vec<_> {
        let has_it = |page: &String| bench.read(&format!("cup-reports/{page}")).contains(secret);
        bench.list("cup-reports").into_iter().filter(has_it).collect()
    };
    assert_eq!(tells("secret_module"), ["Józef Mąka.html"]);
    assert_eq!(tells("secret_variable"), ["Żaneta.html"]);
    bench.ok("report cup.lud --html --player 'JO\u{301}ZEF mąka'");
}

#[test]
fn naming_the_class_again_enters_one_that_could_not_be_launched_in_its_own_place() {
    let bench = Bench::new();
    bench.write("class/ala/bot.py", STARTER);
    bench.write("class/kasia/notes.txt", "");
    assert!(bench.ok("tournament cram class first --set size=5 -o cup.lud").stdout.contains("--replace PLAYER"));
    bench.write("class/kasia/bot.py", STARTER);
    let summary = bench.json("resume cup.lud --add class");
    assert_eq!((column(&summary["players"], "name"), &summary["games"]), (json!(["ala", "kasia", "first"]), &json!(6)));
}
