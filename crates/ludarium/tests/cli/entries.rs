//! Files, folders and commands, as students hand them in.

use std::os::unix::ffi::OsStrExt;

use serde_json::{Value, json};

use crate::bench::{ACTOR, BINARY, Bench, column};

/// Checks every entry of a class, and gives the findings by name.
fn check(bench: &Bench, players: &str) -> Value {
    let ran = bench.run(&format!("check cram {players} --set size=5 --set move_time=20 --json"));
    let found: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{}", ran.stderr));
    found["players"].as_array().unwrap().iter().map(|it| (it["name"].as_str().unwrap(), it.clone())).collect()
}

#[track_caller]
fn assert_all_sound(found: &Value, count: usize) {
    assert_eq!(found.as_object().unwrap().len(), count, "{found}");
    found.as_object().unwrap().values().for_each(|player| assert_eq!(player["sound"], true, "{player}"));
}

#[test]
fn every_starter_and_the_bot_command_play_every_dialect() {
    let bench = Bench::new();
    ["python", "java", "c", "rust"]
        .iter()
        .for_each(|language| drop(bench.ok(&format!("new cram {language} -o class/{language}"))));
    bench.refuses("new cram c -o class/c", 2, "exists already");
    for settings in ["--preset default", "--preset obstacles", "--preset torus", "--preset torus --set filled=0"] {
        let players = format!("\"cmd:'{BINARY}' bot cram mirror\" class");
        let summary =
            bench.json(&format!("tournament cram {players} --gauntlet --set size=7 --set move_time=20 {settings}"));
        assert_eq!(column(&summary["standings"], "faults"), json!([0, 0, 0, 0, 0]), "{summary}");
    }
}

#[test]
fn the_examples_are_sound() {
    assert_all_sound(&check(&Bench::new(), concat!("'", env!("CARGO_MANIFEST_DIR"), "/../../examples/cram'")), 3);
}

#[test]
fn java_plays_as_a_jar_a_class_or_source_whatever_its_info_file_says() {
    let bench = Bench::new();
    bench.ok("new cram java -o source");
    let source = bench.read("source/Bot.java");
    bench.write(
        "class/package/src/school/Bot.java",
        [b"\xef\xbb\xbfpackage school; // \xbf\xf3\xb3w\n", source.as_bytes()].concat(),
    );
    bench.write("packaged/Bot.java", format!("package school;\n{source}"));
    bench.shell("javac source/Bot.java; javac packaged/Bot.java; jar -c -f bot.jar -e Bot -C source Bot.class");
    let infos: [(&str, &str, &[u8]); 8] = [
        ("as written", "info.txt", b"A Name\r\njava -jar bot.jar\r\nSome Author\r\n"),
        ("backslashes", "info.txt", b"java -jar .\\Programs\\Entry\\bot.jar"),
        ("above", "INFO.TXT", b"bot\njava -jar ./Programs/Entry/bot.jar\n"),
        ("case", "info.txt.txt", b"\xef\xbb\xbfJava -jar Bot.JAR\n\n\xbf\xf3\xb3w"),
        ("no extension", "info.txt", b"java -jar bot"),
        ("split flag", "info.txt", b"java - jar bot.jar"),
        ("no command", "info.txt", b"Only A Name"),
        ("wrong file", "info.txt", b"\xff\xfej\0a\0v\0a\0 \0o\0l\0d\0.\0j\0a\0r\0"),
    ];
    for (entry, file, info) in infos {
        bench.write(format!("class/{entry}/{file}"), info);
        bench.shell(&format!("cp bot.jar 'class/{entry}'"));
    }
    bench.write("class/resource/book.txt", "");
    bench.write(
        "class/resource/Bot.java",
        source.replace("String seed =", "Bot.class.getResource(\"book.txt\").getPath(); String seed ="),
    );
    bench.shell("mkdir -p class/compiled/school; cp packaged/Bot.class class/compiled/school");
    let found = check(&bench, "class bot.jar plain=source/Bot.class in-package=packaged/Bot.class");
    assert_all_sound(&found, 14);
    assert_eq!(
        (&found["as written"]["note"], &found["as written"]["authors"]),
        (&Value::Null, &json!(["A Name", "Some Author"]))
    );
    for (entry, ..) in &infos[1..] {
        assert!(
            found[entry]["note"].as_str().unwrap().ends_with("launched with `java -jar ./bot.jar`"),
            "{}",
            found[entry]
        );
    }
}

#[test]
fn a_folder_finds_its_one_program_among_helpers_data_and_clutter() {
    let bench = Bench::new();
    bench.write("class/Żółw i zając/bot.py", format!("import helper\n{ACTOR}"));
    bench.write("class/Żółw i zając/helper.py", "assert open('data/book.txt').read() == 'openings'");
    bench.write("class/Żółw i zając/data/book.txt", "openings");
    bench.write("class/__MACOSX/bot.py", "");
    bench.write("class/wrapped/Entry/BOT.PY", ACTOR);
    bench.write(std::ffi::OsStr::from_bytes(b"class/old \xbf/bot.py"), ACTOR);
    bench.write("class/script/play", format!("#!/usr/bin/env python3\n{ACTOR}").replace('\n', "\r\n"));
    bench.write("class/node/bot.js", "require('./rules.js')");
    bench.write("class/node/rules.js", include_str!("../bots/first.js"));
    bench.ok("new cram c -o class/parts");
    bench.shell("mkdir class/native; cc -o class/native/bot class/parts/bot.c; cp class/native/bot class/parts; chmod a-wx class/native/bot");
    bench.write(
        "class/parts/bot.c",
        bench
            .read("class/parts/bot.c")
            .replace("rand() %", "pick() %")
            .replace("static int size;", "static int size; int pick(void);"),
    );
    bench.write("class/parts/pick.c", "int pick(void) { return 3; }");
    bench.write("class/cpp/main.cpp", "#include <string>\n#include \"bot.h\"\n// int main() is in the header\n");
    bench.write("class/cpp/include/bot.h", include_str!("../../../../benchmarks/instant.c"));
    bench.write("class/wrapped/Entry/test_bot.py", "");
    for (file, contents) in [("bot.py", ACTOR), ("other.py", ""), ("info.txt", "Run with: py bot.py")] {
        bench.write(format!("class/labelled/{file}"), contents);
    }
    bench.write("class/own venv/bot.py", format!("import installed\n{ACTOR}"));
    bench.shell("cd class/own*; python3 -m venv --without-pip venv; cd venv/lib/*/site-packages; touch installed.py");
    assert_all_sound(&check(&bench, "class"), 10);
}

#[test]
fn a_loose_program_in_a_class_does_not_hide_the_class() {
    let bench = Bench::new();
    ["class/a/bot.py", "class/b/bot.py", "class/src/bot.py"].iter().for_each(|file| bench.write(file, ACTOR));
    assert_eq!(bench.json("tournament cram class --set size=5")["games"], 6);
    bench.write("class/loose.py", ACTOR);
    bench.refuses("tournament cram class random", 2, "write class/*");
}

#[test]
fn player_toml_sets_the_name_build_command_and_words() {
    let bench = Bench::new();
    bench.write("entry/template", ACTOR);
    let manifest = "\u{feff}Name = 'Polish'\r\nbuild = 'cp template built.py && echo done'\r\n\
        command = '''python3 built.py \"move=assert line != 'ZACZYNAJ'\" \"end=print(line, file=sys.stderr)\"'''\r\n\
        [words]\r\nzaczynaj = 'zaczynaj'\r\nPRZEGRALES = 'PRZEGRAŁEŚ'\r\n";
    bench.write("entry/player.toml", manifest);
    let summary = bench.json("play cram entry first --set size=5 -o run.lud");
    assert_eq!(
        (&summary["players"][0]["name"], &summary["matches"][0]["reason"]),
        (&json!("Polish"), &json!("no-move"))
    );
    assert_eq!(bench.query::<String>("run.lud", "SELECT stderr FROM logs"), ["PRZEGRAŁEŚ"]);
    assert_eq!(bench.list("entry"), ["player.toml", "template"]);
}

#[test]
fn a_launcher_comes_from_a_config_file_or_the_users_own() {
    let bench = Bench::new();
    bench.write("bot.snake", ACTOR);
    bench.refuses("play cram bot.snake first", 2, "no launcher is set for .snake");
    bench.write("tools/run.py", "import runpy, sys; runpy.run_path(sys.argv.pop())");
    bench.write("class.toml", "size = 5\n[launchers]\nsnake = 'python3 tools/run.py {}'");
    assert_all_sound(&check(&bench, "bot.snake --config class.toml"), 1);
    bench.write("config/ludarium/launchers.toml", "SNAKE = 'python3 {}'");
    assert_all_sound(&check(&bench, "bot.snake"), 1);
}

#[test]
fn a_file_entry_is_alone_and_a_command_has_the_files_that_it_names() {
    let bench = Bench::new();
    bench
        .write("in/list.py", "import pathlib, sys; sys.exit(str(sorted(str(p) for p in pathlib.Path().rglob('*.*'))))");
    ["in/secret.txt", "in/book.txt"].iter().for_each(|file| bench.write(file, ""));
    let found = check(&bench, "file=in/list.py 'command=cmd:python3 in/list.py --book=in/book.txt'");
    assert_eq!(found["file"]["log"]["stderr"], "['list.py']");
    assert_eq!(found["command"]["log"]["stderr"], "['in/book.txt', 'in/list.py']");
}

#[test]
fn entries_that_cannot_play_are_listed_with_the_cause_and_the_rest_play() {
    let bench = Bench::new();
    let broken = [
        ("compiler/bot.c", "int main(void) { oops }", "oops"),
        ("interpreter/bot", "#!/usr/bin/env no-such-language", "needs `no-such-language`"),
        ("foreign/bot", "\x7fELF for another machine", "another kind of machine"),
        ("empty/notes.pdf", "", "holds no program"),
        ("key/player.toml", "comand = 'x'", "did you mean `command`"),
        ("two/a.py", "", "several programs (a.py, b.py)"),
        ("two/b.py", "", "write class/two/*"),
    ];
    broken.iter().for_each(|(file, contents, _)| bench.write(format!("class/{file}"), contents));
    bench.write("class/fine/bot.py", ACTOR);
    let summary = bench.json("tournament cram class first --set size=5");
    assert_eq!((&summary["games"], column(&summary["standings"], "name")), (&json!(2), json!(["fine", "first"])));
    for (file, _, cause) in broken {
        let player =
            summary["players"].as_array().unwrap().iter().find(|it| file.starts_with(it["name"].as_str().unwrap()));
        assert!(player.unwrap()["problem"].as_str().unwrap().contains(cause), "{player:?}");
    }
    bench.refuses("tournament cram class/two", 2, "class/two/*");
}
