//! The expected figures were computed with the statistics module of Stockfish's Fishtest. Three counts are losses,
//! draws and wins; five are pairs of games that scored 0 to 2.

use ludarium_arena::{Comparison, Verdict, head_to_head, log_likelihood_ratio};
use ludarium_core::random::Stream;

#[test]
fn elo_and_margin_match_fishtest() {
    let cases: [(&[f64], f64, f64); 8] = [
        (&[450.0, 0.0, 550.0], 34.86, 21.671),
        (&[40.0, 0.0, 60.0], 70.436, 70.57),
        (&[356.0, 0.0, 34.0], -407.986, 63.164),
        (&[96.0, 111.0, 136.0], 40.702, 30.427),
        (&[100.0, 0.0, 250.0, 0.0, 150.0], 34.86, 21.561),
        (&[10.0, 0.0, 480.0, 0.0, 10.0], 0.0, 6.091),
        (&[34.0, 54.0, 63.0, 64.0, 75.0], 55.58, 27.653),
        (&[332.0, 433.0, 498.0, 333.0, 334.0], -8.643, 10.334),
    ];
    for (counts, elo, margin) in cases {
        let found = head_to_head(counts, 1.0);
        assert!((found.elo - elo).abs() < 0.005, "{counts:?}: {found:?}");
        assert!(((found.elo_high - found.elo_low) / 2.0 - margin).abs() < 0.005, "{counts:?}: {found:?}");
    }
}

#[test]
fn the_likelihood_ratio_matches_fishtest() {
    let cases: [(&[f64], f64, f64, f64); 8] = [
        (&[450.0, 0.0, 550.0], 0.0, 10.0, 2.4641),
        (&[356.0, 0.0, 34.0], 0.0, 10.0, -9.4294),
        (&[21184.0, 40708.0, 21404.0], 0.5, 2.5, -1.5719),
        (&[100.0, 0.0, 250.0, 0.0, 150.0], 0.0, 10.0, 2.4702),
        (&[10.0, 0.0, 480.0, 0.0, 10.0], 0.0, 10.0, -4.3865),
        (&[5.0, 0.0, 470.0, 0.0, 25.0], 0.0, 10.0, 6.7028),
        (&[223.0, 9863.0, 21279.0, 10037.0, 246.0], 0.5, 2.5, -3.0741),
        (&[871.0, 26175.0, 55983.0, 26678.0, 821.0], 0.0, 2.0, -4.9787),
    ];
    for (counts, elo0, elo1, llr) in cases {
        let found = log_likelihood_ratio(counts, elo0, elo1);
        assert!((found - llr).abs() < 0.0001, "{counts:?}: {found}");
    }
}

fn decide(mut comparison: Comparison, mut pair: impl FnMut() -> (usize, [u64; 2])) -> Comparison {
    while comparison.verdict().is_none() {
        let (half_points, digests) = pair();
        comparison.add_pair(half_points, digests);
    }
    comparison
}

#[test]
fn each_kind_of_error_happens_about_one_time_in_twenty() {
    let mut stream = Stream::new(1);
    // 571 wins in 1,000 are 50 Elo.
    for (wins_in_1000, wrong) in [(500, Verdict::Better), (571, Verdict::NotBetter)] {
        let mut pair = || {
            let wins = (0..2).filter(|_| stream.below(1000) < wins_in_1000).count();
            (2 * wins, [stream.bits(), stream.bits()])
        };
        let errors = (0..1000).filter(|_| decide(Comparison::new(0.0, 50.0, 1), &mut pair).verdict() == Some(wrong));
        let errors = errors.count();
        assert!((25..=70).contains(&errors), "{errors} in 1,000");
    }
}

#[test]
fn the_same_two_wins_over_and_over_decide_nothing() {
    let comparison = decide(Comparison::new(0.0, 10.0, 1), || (4, [1, 2]));
    assert_eq!((comparison.verdict(), comparison.distinct_games()), (Some(Verdict::Undecided), 2));
    let elo = comparison.elo();
    assert!(elo.elo_low < 0.0 && 0.0 < elo.elo && elo.elo < elo.elo_high && elo.elo_high.is_finite(), "{elo:?}");
}

#[test]
fn no_games_give_a_wide_finite_interval() {
    let elo = Comparison::new(0.0, 10.0, 1).elo();
    assert!(elo.elo == 0.0 && (1000.0..2000.0).contains(&elo.elo_high), "{elo:?}");
}
