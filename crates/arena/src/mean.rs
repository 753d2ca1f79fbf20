use serde::Serialize;
use ts_rs::TS;

use crate::elo::Z_95;

/// Student's t at 97.5%, from one degree of freedom.
const T_FOR_FEW: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];

/// The mean of independent runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Mean {
    pub mean: f64,
    /// Half the width of its 95% interval. None for a single run.
    pub margin: Option<f64>,
}

impl Mean {
    pub fn of(values: &[f64]) -> Option<Self> {
        let (freedom, count) = (values.len().checked_sub(1)?, values.len() as f64);
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        Some(Self { mean, margin: (freedom > 0).then(|| student(freedom) * (squares / freedom as f64 / count).sqrt()) })
    }
}

/// Beyond the table, the Cornish-Fisher expansion is right to three figures.
fn student(freedom: usize) -> f64 {
    let expansion = || [2.5558, 2.8225, 2.3723, Z_95].into_iter().reduce(|sum, term| sum / freedom as f64 + term);
    T_FOR_FEW.get(freedom - 1).copied().or_else(expansion).expect("there are terms")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_follow_the_table_of_students_t() {
        assert_eq!([6, 9, 30, 1000].map(|freedom| (student(freedom) * 100.0).round()), [245.0, 226.0, 204.0, 196.0]);
        assert_eq!(Mean::of(&[1.0, 3.0]), Some(Mean { mean: 2.0, margin: Some(12.706) }));
        assert_eq!((Mean::of(&[]), Mean::of(&[5.0]).unwrap().margin), (None, None));
    }
}
