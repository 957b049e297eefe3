//! Pearson's correlation, plain and partial, Kendall's, and least squares.

use std::collections::BTreeMap;

use linfa_linalg::qr::LeastSquaresQrInto;
use ndarray::Array2;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use crate::stats::mean;

/// A spread this small, relative to the values, is rounding error.
const NEGLIGIBLE: f64 = 1e-12;

/// A correlation and its test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Correlation {
    /// Pearson's r, or Kendall's tau.
    pub r: f64,
    /// The one-sided p-value for r > 0.
    pub p: f64,
}

/// The line y = `intercept` + `slope` x.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line {
    /// Its height at x = 0.
    pub intercept: f64,
    /// Its slope.
    pub slope: f64,
}

/// The correlation of paired values. None with under three pairs, or if either side is constant.
pub fn pearson(x: &[f64], y: &[f64]) -> Option<Correlation> {
    test(coefficient(x, y)?, x.len().checked_sub(2)?)
}

/// The correlation of `x` and `y` with `given` held constant.
///
/// None with under four values, if one side is constant, or if `given` leaves nothing of `x` or `y`.
pub fn partial(x: &[f64], y: &[f64], given: &[f64]) -> Option<Correlation> {
    let (xy, xz, yz) = (coefficient(x, y)?, coefficient(x, given)?, coefficient(y, given)?);
    let left = Some((1.0 - xz * xz) * (1.0 - yz * yz)).filter(|&left| left > NEGLIGIBLE)?;
    test((xy - xz * yz) / left.sqrt(), x.len().checked_sub(3)?)
}

/// The least-squares line of `y` on `x`. None if `x` is constant.
pub fn fit_line(x: &[f64], y: &[f64]) -> Option<Line> {
    let slope = co_deviation(x, y)? / spread(x)?;
    Some(Line { intercept: mean(y)? - slope * mean(x)?, slope })
}

/// The intercept, and then the weight of each column of `rows`, that best give `y` by least squares.
///
/// None if there are no more rows than columns, or one column follows from the others.
pub fn fit_linear(rows: &[&[f64]], y: &[f64]) -> Option<Vec<f64>> {
    let width = Some(rows.first()?.len() + 1).filter(|&width| width <= rows.len())?;
    let x =
        Array2::from_shape_fn((rows.len(), width), |(row, at)| if at == 0 { 1.0 } else { rows[row][at - 1] });
    let weights = x.least_squares_into(Array2::from_shape_vec((rows.len(), 1), y.to_vec()).ok()?).ok()?;
    weights.iter().map(|&weight| (weight.abs() < NEGLIGIBLE.recip().sqrt()).then_some(weight)).collect()
}

/// Kendall's tau-b, tested by the normal approximation with the correction for ties.
///
/// None with under three pairs, or if either side is constant.
pub fn kendall(x: &[f64], y: &[f64]) -> Option<Correlation> {
    let n = Some(x.len()).filter(|&n| n >= 3 && n == y.len())? as f64;
    let sign = |values: &[f64], i: usize, j: usize| f64::from(values[i].total_cmp(&values[j]) as i8);
    let score: f64 = (0..x.len()).flat_map(|i| (0..i).map(move |j| sign(x, i, j) * sign(y, i, j))).sum();
    let terms = |t: f64| [1.0, t - 2.0, 2.0 * t + 5.0].map(|factor| t * (t - 1.0) * factor);
    let ties = |values: &[f64]| {
        let mut sizes = BTreeMap::<u64, f64>::new();
        values.iter().for_each(|value| *sizes.entry(value.to_bits()).or_default() += 1.0);
        [0, 1, 2].map(|term| sizes.values().map(|&size| terms(size)[term]).sum::<f64>())
    };
    let (all, x, y) = (terms(n), ties(x), ties(y));
    let untied = Some((all[0] - x[0]) * (all[0] - y[0])).filter(|&untied| untied > 0.0)?;
    let variance =
        (all[2] - x[2] - y[2]) / 18.0 + x[0] * y[0] / (2.0 * all[0]) + x[1] * y[1] / (9.0 * all[1]);
    Some(Correlation { r: 2.0 * score / untied.sqrt(), p: Normal::standard().sf(score / variance.sqrt()) })
}

fn coefficient(x: &[f64], y: &[f64]) -> Option<f64> {
    Some(co_deviation(x, y)? / (spread(x)? * spread(y)?).sqrt())
}

fn test(r: f64, freedom: usize) -> Option<Correlation> {
    let (r, freedom) = (r.clamp(-1.0, 1.0), freedom as f64);
    let distribution = StudentsT::new(0.0, 1.0, freedom).ok()?;
    Some(Correlation { r, p: distribution.sf(r * (freedom / (1.0 - r * r)).sqrt()) })
}

/// The sum of the products of deviations from the means.
fn co_deviation(x: &[f64], y: &[f64]) -> Option<f64> {
    let (centre_x, centre_y) = (mean(x)?, mean(y)?);
    let sum: f64 = x.iter().zip(y).map(|(x, y)| (x - centre_x) * (y - centre_y)).sum();
    (x.len() == y.len() && sum.is_finite()).then_some(sum)
}

/// The sum of squared deviations, unless the values are constant.
fn spread(values: &[f64]) -> Option<f64> {
    let floor = NEGLIGIBLE * mean(values)?.abs();
    co_deviation(values, values).filter(|sum| sum.sqrt() > floor)
}

#[cfg(test)]
mod tests {
    use super::*;

    const X: [f64; 8] = [0.61, 0.72, 0.55, 0.80, 0.67, 0.74, 0.59, 0.70];
    const Y: [f64; 8] = [0.66, 0.71, 0.69, 0.78, 0.64, 0.80, 0.62, 0.70];
    const Z: [f64; 8] = [3.9, 3.1, 4.2, 3.3, 3.4, 2.6, 3.7, 3.8];

    fn assert_close(found: [f64; 2], expected: [f64; 2]) {
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{found:?} != {expected:?}");
    }

    /// From scipy: `pearsonr(alternative="greater")` and `linregress`. The partial r is `pearsonr` of the
    /// residuals of `linregress` on Z, and its p-value `t.sf` with 5 degrees of freedom.
    #[test]
    fn the_statistics_match_scipy() {
        let pair = |found: Option<Correlation>| found.map(|found| [found.r, found.p]).unwrap();
        assert_close(pair(pearson(&X, &Y)), [0.7463762640, 0.0167106007]);
        assert_close(pair(pearson(&Z, &Y)), [-0.6347098392, 0.9545440585]);
        assert_close(pair(partial(&X, &Y, &Z)), [0.5289012257, 0.1111172014]);
        let line = fit_line(&X, &Y).unwrap();
        assert_close([line.intercept, line.slope], [0.3213370333, 0.5630676085]);
    }

    /// From `scipy.stats.kendalltau(alternative="greater", method="asymptotic")` and `numpy.linalg.lstsq`.
    #[test]
    fn kendalls_tau_with_ties_and_least_squares_match_scipy() {
        let tau =
            kendall(&[1.0, 2.0, 2.0, 2.0, 3.0, 4.0, 5.0, 5.0], &[1.0, 3.0, 2.0, 3.0, 3.0, 2.0, 6.0, 4.0])
                .unwrap();
        assert_close([tau.r, tau.p], [0.6250000000, 0.0230705482]);
        let rows = Vec::from_iter(X.iter().zip(Z).map(|(&x, z)| [x, z]));
        let weights = fit_linear(&Vec::from_iter(rows.iter().map(|row| &row[..])), &Y).unwrap();
        assert_close([weights[0], weights[2]], [0.4614893372, -0.0214294869]);
        assert_eq!((kendall(&X, &[1.0; 8]), fit_linear(&[&[2.0][..]; 8], &Y)), (None, None));
    }

    #[test]
    fn degenerate_input_gives_no_correlation() {
        assert_eq!(pearson(&X, &[0.1; 8]), None);
        assert_eq!(pearson(&X[..2], &Y[..2]), None);
        assert_eq!(pearson(&[], &[]), None);
        assert_eq!(pearson(&X, &Y[..7]), None);
        assert_eq!(pearson(&[1.0, 2.0, f64::NEG_INFINITY], &Y[..3]), None);
        assert_eq!(partial(&X, &Y, &X), None);
        assert_eq!(pearson(&[1.0, 2.0, 3.0], &[2.0, 4.0, 6.0]), Some(Correlation { r: 1.0, p: 0.0 }));
    }
}
