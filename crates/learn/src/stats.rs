//! Summaries and tests of differences. Each returns `None` where its value is undefined.

use std::borrow::Borrow;

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The normal quantile that leaves 2.5% above it.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// Differences below this are rounding error: rates that are equal on paper may be summed in another order.
const NOISE: f64 = 1e-12;

/// The outcome of a t-test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TTest {
    /// The statistic.
    pub t: f64,
    /// Its two-sided p-value.
    pub p: f64,
    /// The standard error of the difference.
    pub standard_error: f64,
    /// The degrees of freedom.
    pub freedom: usize,
}

impl TTest {
    /// Without any variation, equal means do not differ and unequal ones cannot be tested.
    fn new(difference: f64, standard_error: f64, freedom: usize) -> Option<Self> {
        let distribution = StudentsT::new(0.0, 1.0, freedom as f64).ok()?;
        if standard_error < NOISE {
            return (difference.abs() < NOISE).then_some(Self { t: 0.0, p: 1.0, standard_error, freedom });
        }
        let t = difference / standard_error;
        t.is_finite().then(|| Self { t, p: 2.0 * distribution.sf(t.abs()), standard_error, freedom })
    }
}

/// Student's quantile that leaves 2.5% above it. It is infinite with less than one degree of freedom.
pub fn student_95(freedom: f64) -> f64 {
    match StudentsT::new(0.0, 1.0, freedom) {
        // The first term of Fisher's expansion is within 0.0001 here.
        Ok(_) if freedom >= 200.0 => Z_95 + (Z_95.powi(3) + Z_95) / (4.0 * freedom),
        Ok(student) if freedom >= 1.0 => student.inverse_cdf(0.975),
        _ => f64::INFINITY,
    }
}

/// The arithmetic mean.
pub fn mean(values: impl IntoIterator<Item: Borrow<f64>>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), x| (sum + x.borrow(), count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The entropy of some counts above 0, in bits.
pub fn entropy(counts: impl Iterator<Item = u64> + Clone) -> f64 {
    let total = counts.clone().sum::<u64>() as f64;
    counts.map(|count| count as f64 / total * (total / count as f64).log2()).sum()
}

/// The middle value, or the mean of the middle two.
pub fn median(values: &[f64]) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    mean(sorted.get(values.len().checked_sub(1)? / 2..=values.len() / 2)?)
}

fn squared_deviations(values: &[f64]) -> Option<f64> {
    let mean = mean(values)?;
    Some(values.iter().map(|value| (value - mean).powi(2)).sum())
}

/// The sample standard deviation.
pub fn sd(values: impl IntoIterator<Item: Borrow<f64>>) -> Option<f64> {
    let values = &Vec::from_iter(values.into_iter().map(|value| *value.borrow()));
    let freedom = values.len().checked_sub(1).filter(|&freedom| freedom > 0)?;
    Some((squared_deviations(values)? / freedom as f64).sqrt())
}

/// The standard error of the mean of independent values.
pub fn standard_error(values: &[f64]) -> Option<f64> {
    Some(sd(values)? / (values.len() as f64).sqrt())
}

/// Student's two-sample t-test, with pooled variance.
pub fn student_t(first: &[f64], second: &[f64]) -> Option<TTest> {
    let freedom = (first.len() + second.len()).checked_sub(2)?;
    let pooled = (squared_deviations(first)? + squared_deviations(second)?) / freedom as f64;
    let error = (pooled * (1.0 / first.len() as f64 + 1.0 / second.len() as f64)).sqrt();
    TTest::new(mean(first)? - mean(second)?, error, freedom)
}

/// Nadeau and Bengio's corrected t-test on the per-fold `differences` of repeated cross-validation.
/// It widens the variance to allow for training sets that overlap.
pub fn corrected_t(differences: &[f64], folds: usize) -> Option<TTest> {
    let test_to_train = 1.0 / folds.checked_sub(1).filter(|&rest| rest > 0)? as f64;
    let error = sd(differences)? * (1.0 / differences.len() as f64 + test_to_train).sqrt();
    TTest::new(mean(differences)?, error, differences.len() - 1)
}

/// Holm's step-down adjustment. Missing p-values stay missing and do not count as tests.
pub fn holm(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut ranked: Vec<_> = p_values.iter().enumerate().filter_map(|(at, p)| Some((at, (*p)?))).collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut adjusted = vec![None; p_values.len()];
    let mut floor = 0.0_f64;
    for (rank, &(at, p)) in ranked.iter().enumerate() {
        floor = floor.max(p * (ranked.len() - rank) as f64).min(1.0);
        adjusted[at] = Some(floor);
    }
    adjusted
}

/// Wilson's 95% interval for a `rate` seen in `trials` cases. With no cases it is 0 to 1.
pub fn wilson(rate: f64, trials: f64) -> (f64, f64) {
    if trials <= 0.0 {
        return (0.0, 1.0);
    }
    let spread = Z_95 * Z_95 / trials;
    let centre = (rate + spread / 2.0) / (1.0 + spread);
    let half = (spread * (rate * (1.0 - rate) + spread / 4.0)).sqrt() / (1.0 + spread);
    // Rounding must not leave a rate of 0 or 1 outside its own interval.
    let low = if rate <= 0.0 { 0.0 } else { centre - half };
    (low, if rate >= 1.0 { 1.0 } else { centre + half })
}

/// The share of scores under the null hypothesis that reach the `observed` one, which counts as one of them.
pub fn permutation_p(observed: f64, null: &[f64]) -> Option<f64> {
    let reached = null.iter().filter(|&&score| score >= observed - NOISE).count();
    (!null.is_empty()).then(|| (reached + 1) as f64 / (null.len() + 1) as f64)
}
