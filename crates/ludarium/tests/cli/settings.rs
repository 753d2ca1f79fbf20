use serde_json::json;

use crate::bench::Bench;

#[test]
fn set_beats_the_config_which_beats_the_preset() {
    let bench = Bench::new();
    bench.write("class.toml", "\u{feff}# Saved on Windows\r\n\r\nSize = 7\r\nmove-time = 2\r\nfilled = \"0.2\"\r\n");
    let settings =
        bench.json("play cram first first --preset Torus --config class.toml --set 'size=5, 9'")["settings"].take();
    let chosen = ["dialect", "size", "move_time", "filled"].map(|key| settings[key].clone());
    assert_eq!(chosen, [json!("torus"), json!([5, 9]), json!(2.0), json!(0.2)]);
}

#[test]
fn the_printed_settings_are_a_config_that_gives_the_same_settings() {
    let bench = Bench::new();
    let printed = bench.ok("settings cram --preset obstacles --set size=5,21 --set strict=no").stdout;
    bench.write("printed.toml", &printed);
    assert_eq!(bench.ok("settings cram --config printed.toml").stdout, printed);
    assert!(printed.contains("# Takes a number from 0.001 to 3600.\nmove_time = 0.5\n"), "{printed}");
}

#[test]
fn a_wrong_setting_is_named_with_what_would_be_right() {
    let bench = Bench::new();
    bench.write("typo.toml", "moves_time = 1");
    bench.write("broken.toml", "size = 5\nstrict = maybe");
    for (options, cause) in [
        ("--set sise=5", "did you mean `size`"),
        ("--config typo.toml", "typo.toml, line 1: there is no setting `moves_time`; did you mean `move_time`"),
        ("--config broken.toml", "line 2"),
        ("--set size=8", "must be odd"),
        ("--set size=257", "from 5 to 255"),
        ("--set size=5,5", "twice"),
        ("--set move_time=0,5", "not `0,5`"),
        ("--set move_time=nan", "a number from"),
        ("--set filled=0.1", "preset `obstacles`"),
        ("--set size", "write KEY=VALUE"),
        ("--preset sphere", "choose from default, obstacles, torus"),
    ] {
        bench.refuses(&format!("play cram first first {options}"), 2, cause);
    }
}

/// `UPDATE=1` writes the tables.
#[test]
fn each_worlds_page_ends_with_its_presets_and_settings() {
    const PRESETS: &str = "| Preset | What it is |\n|---|---|\n";
    for about in ludarium_lab::WORLDS.0.iter().map(|world| world.about()) {
        let path = format!("{}/../../docs/{}.md", env!("CARGO_MANIFEST_DIR"), about.name);
        let page = std::fs::read_to_string(&path).unwrap();
        let mut wanted = format!("{}{PRESETS}", page.split(PRESETS).next().unwrap());
        wanted.extend(about.presets.iter().map(|preset| format!("| `{}` | {} |\n", preset.name, preset.about)));
        wanted += "\n| Setting | Default | Takes | Meaning |\n|---|---|---|---|\n";
        // Of settings that each type of unit has, only the first type's are listed.
        let mut listed = std::collections::BTreeSet::new();
        for field in about.fields.iter().filter(|field| listed.insert((field.key.rsplit('.').next(), &field.about))) {
            let takes = field.expected().replace("a whole number from ", "").replace("a number from ", "");
            let (key, default, takes) =
                (&field.key, &about.presets[0].values[&field.key], takes.replace("one of ", ""));
            wanted += &format!("| `{key}` | `{default}` | {takes} | {} |\n", field.about);
        }
        if std::env::var_os("UPDATE").is_some() {
            std::fs::write(&path, wanted).unwrap();
        } else {
            assert!(page == wanted, "{path} is out of date: run `UPDATE=1 cargo test`");
        }
    }
}

#[test]
fn a_config_of_the_greatest_size_is_answered() {
    let bench = Bench::new();
    bench.write("many.toml", (0..100_000).map(|key| format!("k{key}=1\n")).collect::<String>());
    bench.refuses("play cram first first --config many.toml", 2, "line 1: there is no setting `k0`");
}
