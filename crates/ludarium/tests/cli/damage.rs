//! Run files that are not what they should be, through every command that opens one.

use ludarium_core::random::Stream;

use crate::bench::Bench;
use crate::kept::{KEPT, bench_with_kept_runs};

const READERS: [&str; 5] = [
    "report bad/run.lud",
    "report bad/run.lud --html page.html",
    "verify bad/run.lud",
    "export bad/run.lud stats",
    "resume bad/run.lud",
];
const OTHERS: [&str; 5] = [
    "export bad/run.lud copy -o bad/copy.lud",
    "branch bad/run.lud --at 0",
    "edit bad/run.lud --set upkeep=1",
    "simulate life --continue -o bad/run.lud",
    "open bad/run.lud --no-browser",
];

fn bytes_of(bench: &Bench, file: &str) -> Vec<u8> {
    std::fs::read(bench.path(format!("kept/{file}.lud"))).unwrap()
}

#[test]
fn a_cut_foreign_or_newer_file_is_named_as_such_and_left_alone() {
    let bench = bench_with_kept_runs();
    bench.alter("kept/life.lud", "PRAGMA user_version = 2");
    bench.alter("kept/other.lud", "CREATE TABLE run (world TEXT)");
    for (contents, cause) in [
        (bytes_of(&bench, "play")[..9000].into(), "is damaged"),
        (Vec::new(), "not a Ludarium run"),
        (vec![7; 9000], "not a Ludarium run"),
        (bytes_of(&bench, "other"), "not a Ludarium run"),
        (bytes_of(&bench, "life"), "needs a newer Ludarium"),
    ] {
        bench.write("bad/run.lud", &contents);
        READERS.iter().chain(&OTHERS).for_each(|command| bench.refuses(command, 1, cause));
        bench.refuses("play agar bad/run.lud random", 2, cause);
        assert!(std::fs::read(bench.path("bad/run.lud")).unwrap() == contents && bench.list("bad") == ["run.lud"]);
    }
}

#[test]
fn a_flipped_bit_is_never_a_crash() {
    let (bench, mut stream) = (bench_with_kept_runs(), Stream::new(1));
    for kept in KEPT.iter().chain(&KEPT) {
        let mut bytes = bytes_of(&bench, kept.file);
        let mut used: Vec<_> = bytes.iter_mut().filter(|byte| **byte != 0).collect();
        let place = stream.below(used.len() as u32) as usize;
        *used[place] ^= 1 << stream.below(8);
        bench.write("bad/run.lud", bytes);
        for command in READERS {
            let ran = bench.run(command);
            assert!(matches!(ran.code, Some(0..=2)), "{command} on {}: {}", kept.file, ran.stderr);
        }
    }
}

#[test]
fn a_world_survives_damage_to_the_name_of_a_column_or_to_the_turn_of_a_row() {
    let bench = bench_with_kept_runs();
    let mut bytes = bytes_of(&bench, "life");
    let name = bytes.array_windows().position(|word| word == b"organics").unwrap();
    bytes[name] ^= 0x80;
    bench.write("name.lud", bytes);
    bench.refuses("verify name.lud", 1, "is damaged");
    assert_eq!(bench.json("resume name.lud")["hash"], bench.json("report kept/life.lud")["hash"]);
    bench.alter("kept/life.lud", "UPDATE figures SET steps = 1 << 40 WHERE steps = 200");
    bench.refuses("verify kept/life.lud", 1, "does not give the figures");
}
