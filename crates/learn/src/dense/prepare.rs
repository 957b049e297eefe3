//! Imputing and scaling, with figures from the training examples alone.

use crate::stats::mean;

/// A feature that varies less than this is constant, and scaling it would only magnify rounding error.
const CONSTANT: f64 = 1e-12;

/// Each feature's training mean and standard deviation.
#[derive(Debug, Clone)]
pub(super) struct Preparation {
    means: Vec<f64>,
    deviations: Vec<f64>,
}

impl Preparation {
    pub fn fit(rows: &[Vec<Option<f64>>]) -> Self {
        let moments = |feature: usize| {
            let known: Vec<f64> = rows.iter().filter_map(|row| row[feature]).collect();
            let centre = mean(&known).unwrap_or(0.0);
            let squares: f64 = known.iter().map(|value| (value - centre).powi(2)).sum();
            (centre, (squares / rows.len() as f64).sqrt())
        };
        let (means, deviations) = (0..rows.first().map_or(0, Vec::len)).map(moments).unzip();
        Self { means, deviations }
    }

    /// The row with the mean in place of each missing value.
    pub fn imputed(&self, row: &[Option<f64>]) -> Vec<f64> {
        let value = |(at, &mean): (usize, &f64)| row.get(at).copied().flatten().unwrap_or(mean);
        self.means.iter().enumerate().map(value).collect()
    }

    /// The imputed row in standard deviations from the mean.
    pub fn scaled(&self, row: &[Option<f64>]) -> Vec<f64> {
        let mut values = self.imputed(row);
        for ((value, mean), &deviation) in values.iter_mut().zip(&self.means).zip(&self.deviations) {
            *value = if deviation < CONSTANT { 0.0 } else { (*value - mean) / deviation };
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_rows_take_the_training_mean_and_deviation() {
        let training = [vec![Some(1.0), Some(5.0), None], vec![Some(3.0), Some(5.0), None]];
        let preparation = Preparation::fit(&training);
        assert_eq!(preparation.imputed(&[None, None, None]), [2.0, 5.0, 0.0]);
        assert_eq!(preparation.scaled(&[Some(12.0), Some(9.0), Some(9.0)]), [10.0, 0.0, 0.0]);
    }
}
