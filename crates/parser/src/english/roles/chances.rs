//! From scores to probabilities, with the same bits on every machine.

use crate::arithmetic::{Floats, LANES};

/// `power` is not positive.
#[inline(always)]
pub(super) fn exp(power: f32) -> f32 {
    Floats::splat(power).exp().0[0]
}

#[inline(always)]
fn ln(number: f32) -> f32 {
    Floats::splat(number).ln().0[0]
}

/// Turns scores into the logarithms of probabilities that add up to 1.
#[inline(always)]
pub(super) fn to_log_chances(scores: &mut [f32]) {
    let (largest, mut total) = (scores.iter().copied().fold(f32::NEG_INFINITY, f32::max), Floats::ZERO);
    for some in scores.chunks(LANES) {
        total = total
            + Floats::from_fn(|lane| some.get(lane).map_or(f32::NEG_INFINITY, |score| score - largest)).exp();
    }
    let total = ln(total.sum());
    scores.iter_mut().for_each(|score| *score = *score - largest - total);
}

/// The first of the largest, with its place.
#[inline(always)]
pub(super) fn best(scores: &[f32]) -> (usize, f32) {
    (scores.iter().copied().enumerate())
        .fold((0, f32::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}

/// The log odds of a chance, which is kept a thousandth away from certainty.
#[inline(always)]
pub(super) fn log_odds(chance: f32) -> f32 {
    let chance = chance.clamp(1e-3, 1.0 - 1e-3);
    ln(chance / (1.0 - chance))
}

#[inline(always)]
pub(super) fn from_log_odds(odds: f32) -> f32 {
    let smaller = exp(-odds.abs());
    if odds < 0.0 { smaller / (1.0 + smaller) } else { 1.0 / (1.0 + smaller) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_become_shares_and_odds_come_back() {
        let mut scores = Vec::from_iter((1..=20_u8).map(|weight| f32::from(weight).ln() + 300.0));
        to_log_chances(&mut scores);
        let (place, score) = best(&scores);
        assert_eq!(place, 19);
        assert!((exp(score) - 20.0 / 210.0).abs() < 1e-4);
        assert!((log_odds(0.75) - 3_f32.ln()).abs() < 1e-4);
        for chance in [0.02, 0.5, 0.9] {
            assert!((from_log_odds(log_odds(chance)) - chance).abs() < 1e-4);
        }
    }
}
