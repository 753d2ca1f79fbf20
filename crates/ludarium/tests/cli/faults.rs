//! One misbehaving program for each verdict, and the habits that are no fault.

use serde_json::json;

use crate::bench::{Bench, actor, column};

#[track_caller]
fn assert_loses(hooks: &[&str], settings: &str, reason: &str, explanation: &str) {
    let bench = Bench::new();
    let played = &bench.json(&format!("play cram {} first --set size=5 {settings}", actor(hooks)))["matches"][0];
    assert_eq!(
        (&played["winner"], &played["reason"], &played["scores"]),
        (&json!(1), &json!(reason), &json!([0.0, 1.0])),
        "{played}"
    );
    assert!(played["fault"].as_str().unwrap().contains(explanation), "{played}");
    assert!(bench.list("tmp").is_empty());
}

#[track_caller]
fn assert_plays(hooks: &[&str], settings: &str) -> Bench {
    let bench = Bench::new();
    let summary = bench.json(&format!("play cram {} first --set size=5 --games 2 -o run.lud {settings}", actor(hooks)));
    assert_eq!(column(&summary["matches"], "reason"), json!(["no-move", "no-move"]), "{}", summary["matches"]);
    bench
}

#[test]
fn a_wrong_or_missing_greeting_is_no_handshake() {
    assert_loses(&["start=print('Hello')"], "", "no-handshake", "with `Hello` instead of `PONG`");
    assert_loses(&["start=time.sleep(99)"], "--set start_time=0.3", "no-handshake", "had not read what it was sent");
    assert_loses(&["start=while True: print('y')"], "", "no-handshake", "`y`");
}

#[test]
fn a_bad_move_is_illegal() {
    assert_loses(
        &["greeted=send = lambda _: print('1 1 2 1', flush=True)"],
        "",
        "illegal-move",
        "column 1, row 1 is already covered",
    );
    assert_loses(&["move=while True: print('thinking')"], "", "illegal-move", "sent `thinking`, which is not a move");
    assert_loses(&["move=os.write(1, b'\\xff\\x1b[2J\\n')"], "", "illegal-move", "\\u{1b}[2J");
}

#[test]
fn a_move_in_pieces_is_illegal_unless_strictness_is_lifted() {
    let in_pieces =
        ["greeted=send = lambda text: [os.write(1, part.encode()) for part in (text[:3], text[3:] + '\\n')]"];
    assert_loses(&in_pieces, "", "illegal-move", "print it with one call");
    assert_plays(&in_pieces, "--set strict=false");
}

#[test]
fn silence_is_a_timeout_that_says_what_was_seen() {
    let brief = "--set move_time=0.2";
    assert_loses(&["move=time.sleep(99)"], brief, "timeout", "did not move within 200 ms");
    assert_loses(&["move=work(0.3)"], brief, "timeout", "flush");
    assert_loses(&["moved=time.sleep(99)"], brief, "timeout", "had not read");
    assert_loses(
        &["greeted=send = lambda text: os.write(1, text.encode())"],
        brief,
        "timeout",
        "`1 1 2 1` but no newline",
    );
    assert_loses(&["move=while True: print()"], brief, "timeout", "did not move");
    assert_loses(&["move=while True: os.write(2, b'x' * 99999)"], brief, "timeout", "did not move");
}

#[test]
fn a_program_that_never_reads_a_long_greeting_does_not_block_the_referee() {
    let settings = "--preset torus --set size=255 --set filled=0.5 --set start_time=2";
    assert_loses(&["start=send('ok'); time.sleep(99)"], settings, "no-handshake", "had not read");
}

#[test]
fn dying_or_closing_a_pipe_is_a_crash() {
    assert_loses(&["start=sys.exit(3)"], "", "crash", "exited with code 3 before it answered the greeting");
    assert_loses(&["move=os.kill(os.getpid(), signal.SIGSEGV)"], "", "crash", "a bad memory access");
    assert_loses(&["move=os.close(1); time.sleep(99)"], "", "crash", "closed its output");
    assert_loses(&["move=os.close(0)", "moved=time.sleep(99)"], "--set move_time=0.2", "crash", "closed its input");
    assert_loses(&["move=subprocess.Popen(['sleep', '99']); os._exit(1)"], "--set move_time=50", "crash", "code 1");
}

#[test]
fn each_limit_is_enforced() {
    let limits = "--set memory=100 --set processes=20 --set disk=2 --set move_time=50";
    for (excess, explanation) in [
        ("kept = b'x' * (200 << 20)", "more than 100 MB of memory"),
        ("[subprocess.Popen(['sleep', '99'], start_new_session=True) for _ in range(25)]", "more than 20 processes"),
        ("[threading.Thread(target=time.sleep, args=[99]).start() for _ in range(25)]", "more than 20 processes"),
        ("open('big', 'wb').write(bytes(9 << 20))", "more than 2 MB of files"),
        ("[open(f'{n}', 'w') for n in range(900)]", "more than 2 MB of files"),
        ("[os.write(os.memfd_create('hidden'), bytes(1 << 20)) for _ in range(3)]", "more than 2 MB of files"),
        ("os.mkdir('shut', 0o300); open('shut/file', 'w')", "cannot be measured"),
        ("os.write(1, b'1' * 5000)", "a line of over 4096 bytes"),
    ] {
        // Root can look into any folder.
        if !(excess.contains("shut") && rustix::process::geteuid().is_root()) {
            assert_loses(&[&format!("move={excess}; time.sleep(99)")], limits, "resource-limit", explanation);
        }
    }
}

#[test]
fn the_habits_of_real_entries_are_no_fault() {
    let untidy = "start=send = lambda text: [os.write(1, part.encode()) for part in ('\\ufeff', ' \\t' + text.lower().replace(' ', '  '), '\\r', '\\n\\n')]";
    assert_plays(&[untidy], "");
    assert_plays(&["start=time.sleep(0.7)"], "--set move_time=0.5");
    assert_plays(&["end=sys.exit(1)"], "");
    assert_plays(&["end=time.sleep(99)", "greeted=os.close(2)"], "");
}

#[test]
fn megabytes_on_stderr_are_no_fault_and_their_tail_is_kept() {
    let bench = assert_plays(
        &["move=sys.stderr.write('noise\\n' * 500000)", "end=print(line, file=sys.stderr)"],
        "--set move_time=20",
    );
    let tails: Vec<String> = bench.query("run.lud", "SELECT stderr FROM logs ORDER BY game");
    assert!(tails[0].ends_with("noise\nPRZEGRALES") && tails[1].ends_with("noise\nWYGRALES") && tails[0].len() < 5000);
}

#[test]
fn a_lost_game_keeps_its_times_its_last_lines_and_the_error() {
    let bench = Bench::new();
    bench.ok(&format!(
        "play cram {} first -o run.lud",
        actor(&["move=time.sleep(0.05) if line == 'ZACZYNAJ' else 1 / 0"])
    ));
    let log: Vec<String> = bench.query("run.lud", "SELECT lines || stderr FROM logs");
    assert!(["PONG", "1 1 2 1", "3 1 4 1", "ZeroDivisionError"].iter().all(|part| log[0].contains(part)), "{log:?}");
    let times: Vec<Vec<u8>> = bench.query("run.lud", "SELECT times FROM matches");
    assert!(times[0].len() == 8 && u32::from_le_bytes(*times[0].first_chunk().unwrap()) >= 20_000, "{times:?}");
}

#[test]
fn a_spinning_opponent_takes_nothing_from_a_program_that_needs_most_of_its_time() {
    let (bench, worker) = (Bench::new(), actor(&["move=work(0.16)"]));
    let spin = "#include <pthread.h>\nvoid *spin(void *none) { for (;;); }\n\
        int main(void) { pthread_t thread; for (int i = 0; i < 80; i++) pthread_create(&thread, 0, spin, 0); spin(0); }";
    bench.write("spin.c", spin);
    bench.shell("cc -o spin spin.c -pthread");
    let spinner = actor(&["greeted=subprocess.Popen('./spin')", "--also=spin"]);
    let summary =
        bench.json(&format!("play cram worker={worker} {spinner} --games 4 --set size=5 --set move_time=0.2"));
    // The spinner may well starve itself.
    let faults = column(&summary["matches"], "fault").to_string();
    assert!(!faults.contains("worker"), "{faults}");
}

/// In the referee's session, a spinner in one game and other work on the machine would together starve it.
#[test]
fn a_program_has_a_session_and_so_a_share_of_the_processor_of_its_own() {
    let leader = actor(&["greeted=os.getsid(0) == os.getpgid(0) or os._exit(1)"]);
    let summary = Bench::new().json(&format!("play cram {leader} first --set size=5 --set move_time=20"));
    assert_eq!(summary["matches"][0]["reason"], "no-move");
}

#[test]
fn check_passes_a_sound_player_and_explains_an_unsound_one() {
    let bench = Bench::new();
    assert!(bench.ok("check cram actor.py --set size=5").stdout.contains("actor is sound"));
    let ran = bench.run("check cram actor.py --preset obstacles");
    assert_eq!(ran.code, Some(1));
    assert!(
        ran.stdout.contains("instead of `ok`") && ran.stdout.contains("plays under the preset `default`"),
        "{}",
        ran.stdout
    );
}
