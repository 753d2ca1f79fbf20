//! What the shipped armies show. The manual has the same with more battles.

use ludarium_army::{Army, format};
use ludarium_battle::{Battle, EXAMPLES, General, Settings};
use ludarium_battlefield::Kind;
use ludarium_core::{Bout, Seeds};
use rayon::prelude::*;

fn army(text: &str) -> General {
    General::Army(Army::read("", text).unwrap_or_else(|error| panic!("{error}")))
}

fn example(name: &str) -> &'static str {
    EXAMPLES.iter().find(|example| example.0 == name).unwrap().1
}

/// How the first won each battle that it won.
fn wins(first: &General, second: &General, battles: u64) -> Vec<&'static str> {
    let win = |game: u64| {
        let (seat, seeds) = ((game % 2) as usize, Seeds { board: 5000 + game / 2, game });
        let seats = vec![Some([first, second][seat]), Some([second, first][seat])];
        let outcome = Bout::<Battle> { board: &Settings::default(), seats, seeds, is_duel: true }.play().outcome;
        (outcome.winner == Some(seat)).then_some(outcome.reason)
    };
    (0..battles).into_par_iter().filter_map(win).collect()
}

/// The legion with the same units, scouts and judgement, but with every unit going its own way.
fn as_a_mob(legion: &str) -> String {
    let lines = legion.lines().filter(|line| !line.contains("form battle_line facing")).collect::<Vec<_>>().join("\n");
    let plain = [("explore in march", "move to unexplored ground"), (" in march", ""), (" in battle_line", "")];
    let plain = plain.into_iter().chain([("form battle_line near", "move to"), (" facing far side", "")]);
    plain.fold(lines, |text, (from, to)| text.replace(from, to))
}

fn left_in_column(legion: &str) -> String {
    legion.replace("form battle_line", "form march").replace("in battle_line", "in march")
}

fn of_one_type(legion: &str, kind: Kind) -> String {
    let (start, end) = (legion.find("formation battle_line").unwrap(), legion.find("transition").unwrap());
    let (plans, kind) = (&legion[end..legion.find("army \"Legion\"").unwrap()], kind.name());
    format!(
        "{}formation battle_line\n row of all units, 14 wide\nend\n{plans}army \"One\"\n start with all {kind}\n\
         group eyes: 1 unit, follows watch\n group spies: 1 unit, follows search\n group main: the rest, follows campaign\n\
         base\n train {kind} for main\n end\nend",
        &legion[..start]
    )
}

/// `BATTLES=400 cargo test --release -- --nocapture` prints the manual's figures.
fn battles(usual: u64) -> u64 {
    std::env::var("BATTLES").map_or(usual, |battles| battles.parse().unwrap())
}

#[test]
fn every_shipped_army_is_laid_out_has_no_warning_and_beats_rush() {
    for (name, text) in EXAMPLES {
        assert_eq!((format(name, text).unwrap().as_str(), Army::read(name, text).unwrap().warnings()), (*text, vec![]));
        let (battles, wins) = (battles(20), wins(&army(text), &General::Rush, battles(20)));
        let cut_off = wins.iter().filter(|&&reason| reason == "cut-off").count();
        println!("{name} beat rush in {} of {battles}, {cut_off} by cutting it off", wins.len());
        assert!(4 * wins.len() as u64 >= 3 * battles && (*name != "wolves" || 2 * cut_off > wins.len()), "{name}");
    }
}

#[test]
fn the_example_has_no_warning_and_beats_every_shipped_army() {
    let text = include_str!("../../../../examples/battle/badgers.army");
    assert_eq!((format("", text).unwrap().as_str(), Army::read("", text).unwrap().warnings()), (text, vec![]));
    for (name, rival) in EXAMPLES {
        let (battles, wins) = (battles(6), wins(&army(text), &army(rival), battles(6)).len() as u64);
        println!("badgers beat {name} in {wins} of {battles}");
        assert!(2 * wins > battles, "{name}");
    }
}

#[test]
fn formations_and_transitions_decide_battles() {
    let legion = example("legion");
    let mut rivals = vec![("a mob".into(), as_a_mob(legion), 70), ("a column".into(), left_in_column(legion), 65)];
    for (kind, text) in Kind::MOBILE.map(|kind| (kind.plural(), of_one_type(legion, kind))) {
        rivals.extend([(format!("a mob of {kind}"), as_a_mob(&text), 70), (format!("{kind} in line"), text, 70)]);
    }
    for (name, text, percent) in rivals {
        let battles = battles(if name.contains("fighters") || name.contains("pikemen") || name.contains("scouts") {
            10
        } else {
            100
        });
        let wins = wins(&army(legion), &army(&text), battles).len() as u64;
        println!("legion beat {name} in {wins} of {battles}");
        assert!(100 * wins >= percent * battles, "{name}");
    }
}
