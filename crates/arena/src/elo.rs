use serde::Serialize;
use ts_rs::TS;

/// Standard deviations on each side of a 95% interval.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// Elo points in one unit of log odds.
pub(crate) const POINTS: f64 = 400.0 / std::f64::consts::LN_10;

/// A rating, or a difference of two, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Elo {
    pub elo: f64,
    pub elo_low: f64,
    pub elo_high: f64,
}

/// The expected score at an advantage in log odds.
pub(crate) fn logistic(advantage: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-advantage))
}

/// One player's advantage over another.
///
/// `counts` has the samples (games, or pairs of games) with each score, in equal steps from all lost to all won.
/// For the interval each sample counts as `weight` of one.
pub fn head_to_head(counts: &[f64], weight: f64) -> Elo {
    let samples: f64 = counts.iter().sum();
    let average =
        |of: &dyn Fn(f64) -> f64| scored(counts).map(|(score, count)| of(score) * count).sum::<f64>() / samples;
    let mean = if samples > 0.0 { average(&|score| score) } else { 0.5 };
    let variance = average(&|score| (score - mean) * (score - mean));
    let margin = Z_95 * (variance / (samples * weight)).sqrt();
    // Samples that all agree have no variance, yet a result that was never seen may be this likely.
    let unseen = 1.0 - libm::pow(0.025, 1.0 / (samples * weight));
    // A clean sweep is rated as if half a game had gone the other way.
    let nearest_certainty = 0.5 / (samples * (counts.len() - 1) as f64 / 2.0 + 1.0);
    let elo = |score: f64, edge: f64| {
        let score = score.clamp(edge, 1.0 - edge);
        POINTS * libm::log(score / (1.0 - score))
    };
    let edge = (nearest_certainty / 10.0).min(1e-3);
    Elo {
        elo: elo(mean, nearest_certainty),
        elo_low: elo(mean - margin.max(mean * unseen), edge),
        elo_high: elo(mean + margin.max((1.0 - mean) * unseen), edge),
    }
}

/// Each count with its score from 0 to 1.
pub(crate) fn scored(counts: &[f64]) -> impl Iterator<Item = (f64, f64)> + Clone {
    let best = (counts.len() - 1) as f64;
    counts.iter().enumerate().map(move |(index, &count)| (index as f64 / best, count))
}
