//! What every game in a list of worlds must do, tried on the shipped ones and on the example of adding one.

#[path = "../examples/four.rs"]
#[expect(dead_code, reason = "its `main` reads the real arguments")]
mod four;

use std::process::ExitCode;
use std::sync::LazyLock;

use four::Four;
use ludarium_core::random::Stream;
use ludarium_core::{Game, Stop, World};
use ludarium_lab::{
    About, Changes, Choices, Confinement, Destination, Host, Listing, PlayerSpec, Report, Run, Summary, WORLDS, Work,
    Worlds,
};
use serde_json::json;
use tempfile::{TempDir, tempdir};

static FIVE: LazyLock<Worlds> = LazyLock::new(|| WORLDS.and(&Listing::<Four>::NEW));

fn games() -> impl Iterator<Item = About> {
    FIVE.0.iter().filter(|world| world.game().is_some()).map(|world| world.about())
}

fn host(threads: usize) -> Host {
    Host::new(Some(threads), Confinement::Confined, Stop::default())
}

fn finish(work: Work) -> Summary {
    let Report::Contest(summary) = work.run(false, &mut |_| {}).unwrap() else { panic!("it is no contest") };
    *summary
}

/// Between the game's first two built-ins.
fn tournament(folder: &TempDir, game: &About, preset: &str, rounds: u64, threads: usize) -> Summary {
    let players: Vec<_> = game.built_ins[..2].iter().map(|player| json!({ "source": player.name })).collect();
    let job = json!({ "kind": "tournament", "rounds": rounds, "gauntlet": false });
    let request =
        json!({ "world": game.name, "job": job, "players": players, "preset": preset, "settings": {}, "seed": 7 });
    let (request, destination) = (serde_json::from_value(request).unwrap(), Destination::Folder(folder.path().into()));
    finish(Work::start(*FIVE, &request, &destination, host(threads)).unwrap())
}

#[test]
fn every_preset_is_a_valid_full_set_of_settings_and_the_first_is_the_default() {
    for world in FIVE.0 {
        let about = world.about();
        assert_eq!(world.resolve(None, &Default::default()).unwrap(), about.presets[0].values, "{}", about.name);
        for preset in about.presets {
            assert_eq!(world.resolve(None, &preset.values).unwrap(), preset.values, "{} {}", about.name, preset.name);
        }
    }
}

#[test]
fn every_preset_gives_one_result_on_any_threads_and_after_resuming_and_its_games_replay() {
    let folder = tempdir().unwrap();
    for game in games() {
        for preset in game.presets.iter().map(|preset| preset.name) {
            let (whole, half) = (tournament(&folder, &game, preset, 2, 3), tournament(&folder, &game, preset, 1, 1));
            let longer = Changes { rounds: Some(2), ..Changes::default() };
            let resumed = finish(Work::resume(*FIVE, half.run.as_ref(), &longer, host(1)).unwrap());
            assert!(half.hash != whole.hash && resumed.hash == whole.hash, "{} {preset}", game.name);

            let run = Run::open(*FIVE, resumed.run.as_ref()).unwrap();
            run.verify(*FIVE, &mut |_| {}).unwrap();
            assert!(run.contest().unwrap().reel(1).unwrap().replay().unwrap().row.steps > 0);
        }
    }
}

#[test]
fn every_built_in_plays_without_a_fault() {
    for game in games() {
        let players: Vec<_> = game.built_ins.iter().map(|player| PlayerSpec::parse(player.name.as_ref())).collect();
        let (mut choices, mut sound) = (Choices::default(), 0);
        choices.set("move_time", json!(0.01));
        ludarium_lab::check(*FIVE, game.name, &players, &choices, 7, &host(1), &mut |checkup| {
            sound += usize::from(checkup.sound);
            Ok(())
        })
        .unwrap();
        assert_eq!(sound, players.len(), "{}", game.name);
    }
}

#[test]
fn the_example_ends_exactly_when_its_drawing_shows_four_in_a_row() {
    let mut stream = Stream::new(1);
    for _ in 0..200 {
        let mut game = Four::start(&Default::default(), &()).unwrap();
        while game.outcome().is_none() {
            let _ = game.step(&[stream.below(7) as usize]);
            // A row is fourteen signs and a line break, so these strides go across, down and along both diagonals.
            let signs = game.frame().remove(0).into_bytes();
            let has_four = |&sign: &u8| {
                let line_from =
                    |start: usize, stride: usize| (0..4).all(|far| signs.get(start + far * stride) == Some(&sign));
                (0..signs.len()).any(|start| [2, 13, 15, 17].into_iter().any(|stride| line_from(start, stride)))
            };
            assert_eq!(game.outcome().and_then(|it| it.winner), b"XO".iter().position(has_four));
        }
    }
}

#[test]
fn the_example_gets_the_command_line_with_programs_ratings_and_reports() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let stacker = r#"
import json, sys
for line in sys.stdin:
    if line.startswith("{"):
        game = json.loads(line)
        print([len(discs) < game["rows"] for discs in game["columns"]].index(True), flush=True)
    else:
        print("ready", flush=True)
"#;
    std::fs::write(path("stacker.py"), stacker).unwrap();
    let command = |words: &str| {
        let words = words.split(' ').map(|word| if word.contains('.') { path(word) } else { word.into() }.into());
        assert_eq!(ludarium::main(*FIVE, words), ExitCode::SUCCESS);
    };
    command("four tournament four random stacker.py careful --rounds 8 --set columns=9 --seed 1 -o cup.lud");
    command("four verify cup.lud");
    command("four report cup.lud --html");

    let summary = Run::open(*FIVE, path("cup.lud").as_ref()).unwrap().contest().unwrap().summary(false).unwrap();
    let table: Vec<_> = summary.standings.iter().map(|it| (it.name.as_str(), it.faults)).collect();
    assert_eq!(table, [("careful", 0), ("stacker", 0), ("random", 0)]);
    assert!(summary.standings[0].rating.elo_low > summary.standings[2].rating.elo_high);
    assert!(std::fs::read_to_string(path("cup.html")).unwrap().contains(". . . . . . . . . "));
    assert!(include_str!("../examples/four.rs").lines().count() < 200);
}
