//! The intervals that decide the published findings. `docs/verdicts.md` states the rules.

use diathesis_learn::stats::{student_t, wilson};

use super::comparisons::corrected_test;
use super::outcome::Outcome;
use crate::verdicts::Estimate;

pub(super) fn in_points(rate: Estimate) -> Estimate {
    rate.map(|rate| 100.0 * rate)
}

/// Nadeau and Bengio's interval for the first's lead, in points.
pub(super) fn gain(first: &Outcome, second: &Outcome) -> Option<Estimate> {
    let test = corrected_test(first, second)?;
    Estimate::student(first.score.accuracy - second.score.accuracy, test.standard_error, test.freedom)
        .map(in_points)
}

/// Newcombe's interval for the difference of two rates, each with its number of cases.
pub(super) fn newcombe(first: (f64, usize), second: (f64, usize)) -> Estimate {
    let [(first_below, first_above), (second_below, second_above)] = [first, second].map(|(rate, cases)| {
        let (low, high) = wilson(rate, cases as f64);
        (rate - low, high - rate)
    });
    let value = first.0 - second.0;
    Estimate {
        value,
        low: value - first_below.hypot(second_above),
        high: value + first_above.hypot(second_below),
    }
}

/// Student's interval for the difference of two means, divided by their pooled standard deviation.
pub(super) fn standardised(first: &[f64], second: &[f64]) -> Option<Estimate> {
    let test = student_t(first, second).filter(|test| test.standard_error > 0.0)?;
    let error = (1.0 / first.len() as f64 + 1.0 / second.len() as f64).sqrt();
    Estimate::student(test.t * error, error, test.freedom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(found: Estimate, low: f64, high: f64) {
        assert!((found.low - low).abs() < 1e-3 && (found.high - high).abs() < 1e-3, "{found:?}");
    }

    #[test]
    fn the_difference_of_two_rates_matches_statsmodels() {
        // confint_proportions_2indep(56, 70, 48, 80, method="newcomb")
        check(newcombe((0.8, 70), (0.6, 80)), 0.0524, 0.3339);
    }

    #[test]
    fn the_other_intervals_match_a_hand_calculation() {
        // Both SDs are 1, and t for 4 degrees of freedom is 2.776: 3 +- 2.776 * sqrt(2/3).
        check(standardised(&[4.0, 5.0, 6.0], &[1.0, 2.0, 3.0]).unwrap(), 0.733, 5.267);
        assert_eq!(standardised(&[1.0, 1.0], &[1.0, 1.0]), None);
        // The SD is 0.1, and t for 2 degrees is 4.303: 0.1 +- 4.303 * 0.1 * sqrt(1/3 + 1/2).
        let test = diathesis_learn::stats::corrected_t(&[0.0, 0.1, 0.2], 3).unwrap();
        check(Estimate::student(0.1, test.standard_error, test.freedom).unwrap(), -0.2928, 0.4928);
    }
}
