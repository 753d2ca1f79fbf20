use std::collections::BTreeSet;

use ludarium_arena::{Fixture, Format, Schedule};

fn round(format: Format, players: usize, round: u64) -> Vec<Fixture> {
    let schedule = Schedule { format, players, boards: 3 };
    let games = schedule.games_per_round();
    (round * games..(round + 1) * games).map(|game| schedule.fixture(game)).collect()
}

#[test]
fn a_round_has_each_pair_once_on_each_seat_and_board() {
    for (format, players) in [(Format::RoundRobin, 2), (Format::RoundRobin, 40), (Format::Gauntlet, 5)] {
        let mut expected = BTreeSet::new();
        for (a, b) in (0..players).flat_map(|a| (0..players).map(move |b| (a, b))) {
            if a != b && (format == Format::RoundRobin || a == 0 || b == 0) {
                expected.extend((0..3).map(|board| Fixture { round: 1, board, seats: vec![a, b] }));
            }
        }
        let mut fixtures = round(format, players, 1);
        fixtures.sort();
        assert_eq!(fixtures, Vec::from_iter(expected));
    }
}

#[test]
fn a_late_player_only_adds_games_at_the_end_of_a_round() {
    for format in [Format::RoundRobin, Format::Gauntlet] {
        assert!(round(format, 7, 2).starts_with(&round(format, 6, 2)));
    }
}

#[test]
fn in_a_rotation_seat_s_of_game_g_has_player_s_plus_g() {
    let schedule = Schedule { format: Format::Rotation, players: 3, boards: 2 };
    for game in 0..20 {
        assert_eq!(schedule.fixture(game as u64).seats, [0, 1, 2].map(|seat| (seat + game) % 3));
    }
}
