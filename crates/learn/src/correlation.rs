//! Pearson's correlation, plain and partial, and the least-squares line.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::stats::mean;

/// A spread this small, relative to the values, is rounding error.
const NEGLIGIBLE: f64 = 1e-12;

/// A correlation and its test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Correlation {
    /// Pearson's r.
    pub r: f64,
    /// The one-sided p-value for r > 0, from Student's t.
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
