use ludarium_arena::{Elo, Pairing, fit};
use ludarium_core::random::Stream;

fn both_seats(games: u64, points: f64, distinct_games: u64) -> [Pairing; 2] {
    [
        Pairing { first: 0, second: 1, games, points, distinct_games },
        Pairing { first: 1, second: 0, games, points: games as f64 - points, distinct_games },
    ]
}

fn width(rating: Elo) -> f64 {
    rating.elo_high - rating.elo_low
}

/// Fishtest gives 550 wins in 1,000 as 34.86 ± 21.67. Each player is half of that from the average.
#[test]
fn two_players_get_the_plain_elo_difference() {
    let ratings = fit(2, &both_seats(500, 275.0, 500)).players;
    assert!((ratings[0].elo - ratings[1].elo - 34.86).abs() < 0.01, "{ratings:?}");
    assert!((width(ratings[0]) - 21.67).abs() < 0.05, "{ratings:?}");
}

#[test]
fn intervals_cover_the_true_ratings_nineteen_times_in_twenty() {
    let (truth, first_move, games) = ([-200.0, -60.0, 0.0, 10.0, 250.0], 80.0, 30);
    let (mut stream, mut covered) = (Stream::new(1), 0);
    for _ in 0..500 {
        let mut pairings = Vec::new();
        for (first, second) in (0..25).map(|cell| (cell / 5, cell % 5)).filter(|(a, b)| a != b) {
            let chance = 1.0 / (1.0 + libm::pow(10.0, (truth[second] - truth[first] - first_move) / 400.0));
            let wins = (0..games).filter(|_| f64::from(stream.below(1_000_000)) < chance * 1e6).count();
            pairings.push(Pairing { first, second, games, points: wins as f64, distinct_games: games });
        }
        let ratings = fit(5, &pairings);
        assert!(ratings.players.iter().map(|rating| rating.elo).sum::<f64>().abs() < 1e-9);
        let estimates = ratings.players.iter().zip(truth).chain([(&ratings.first_move, first_move)]);
        covered += estimates.filter(|(rating, truth)| (rating.elo_low..rating.elo_high).contains(truth)).count();
    }
    assert!((2800..=2900).contains(&covered), "{covered} of 3,000");
}

#[test]
fn winning_only_by_moving_first_earns_nothing() {
    let pairing =
        |first, second, games| Pairing { first, second, games, points: 0.75 * games as f64, distinct_games: games };
    let ratings = fit(2, &[pairing(0, 1, 4000), pairing(1, 0, 400)]);
    assert!(ratings.players[0].elo.abs() < 0.1, "{ratings:?}");
    assert!((ratings.first_move.elo - 190.85).abs() < 0.2, "{ratings:?}");
}

#[test]
fn a_player_who_never_lost_has_a_finite_rating_that_grows_with_its_wins() {
    let ratings = [1, 10, 1000, 100_000_000].map(|games| fit(2, &both_seats(games, games as f64, games)).players[0]);
    assert!(ratings.is_sorted_by(|a, b| 0.0 < a.elo && a.elo < b.elo && b.elo_high < 5000.0), "{ratings:?}");
}

#[test]
fn repeated_games_count_in_the_estimate_but_not_in_the_interval() {
    let [fresh, repeated, few] = [(400, 400), (400, 4), (4, 4)]
        .map(|(games, distinct)| fit(2, &both_seats(games, 0.75 * games as f64, distinct)).players[0]);
    assert_eq!(fresh.elo, repeated.elo);
    assert!(width(repeated) > 9.0 * width(fresh));
    assert!((width(repeated) / width(few) - 1.0).abs() < 0.02);
}

#[test]
fn players_who_lose_every_game_do_not_widen_the_intervals_of_the_rest() {
    let widths = |players: usize| {
        let pairs = (0..players * players).map(|cell| (cell / players, cell % players)).filter(|(a, b)| a != b);
        // Those from 4 on are broken, and beat only each other.
        let pairing = |(first, second): (usize, usize)| {
            let points = 50.0 + 50.0 * (f64::from(second >= 4) - f64::from(first >= 4));
            Pairing { first, second, games: 100, points, distinct_games: 100 }
        };
        fit(players, &pairs.map(pairing).collect::<Vec<_>>()).players.into_iter().map(width).collect::<Vec<_>>()
    };
    let (sound, with_broken) = (widths(4), widths(6));
    assert!((with_broken[0] / sound[0] - 1.0).abs() < 0.01, "{sound:?} {with_broken:?}");
    assert!(with_broken[5] > 10.0 * sound[0]);
}
