//! The difference estimator of a share, and its interval.

use diathesis_features::verbs::DocumentShare;
use diathesis_learn::stats::Z_95;

/// The interval allows for this many errors more than were seen, so a sample without any still leaves doubt.
const UNSEEN_ERRORS: f64 = 2.0;

/// How one checked token counts towards a share: for it, against it, or (`None`) not at all.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Check {
    /// As it was counted.
    pub automatic: Option<bool>,
    /// As it should have been.
    pub right: Option<bool>,
    /// 1, or less if several readers share the token.
    pub weight: f64,
}

impl Check {
    /// A token that one reader has checked.
    pub fn new(automatic: Option<bool>, right: Option<bool>) -> Self {
        Self { automatic, right, weight: 1.0 }
    }

    /// What the check adds to the share's count, and to its total.
    fn change(self) -> [f64; 2] {
        let cells = |side: Option<bool>| [side == Some(true), side.is_some()].map(f64::from);
        let (right, automatic) = (cells(self.right), cells(self.automatic));
        [right[0] - automatic[0], right[1] - automatic[1]]
    }
}

/// The sums of the changes in one random sample.
struct Stratum {
    checked: f64,
    /// The tokens that each checked one stands for.
    stands_for: f64,
    /// The changes of the count and of the total.
    more: [f64; 2],
    /// Their squares, and between those their products.
    squares: [f64; 3],
}

impl Stratum {
    fn new(tokens: u64, checks: &[Check]) -> Option<Self> {
        let sum = |of: &dyn Fn([f64; 2]) -> f64| -> f64 {
            checks.iter().map(|check| check.weight * of(check.change())).sum()
        };
        let checked = Some(sum(&|_| 1.0)).filter(|&checked| checked > 0.0)?;
        Some(Self {
            checked,
            stands_for: (tokens as f64 / checked).max(1.0),
            more: [sum(&|[count, _]| count), sum(&|[_, total]| total)],
            squares: [sum(&|[a, _]| a * a), sum(&|[a, b]| a * b), sum(&|[_, b]| b * b)],
        })
    }

    /// What the sample adds to the variance of the count, if this is the true share.
    fn variance(&self, share: f64) -> f64 {
        let Self { checked, stands_for, more, squares } = self;
        let residuals = squares[0] - 2.0 * share * squares[1] + share * share * squares[2]
            - (more[0] - share * more[1]).powi(2) / checked;
        stands_for * (stands_for - 1.0) * residuals
    }
}

/// A share that a checked sample has corrected.
///
/// ```
/// use diathesis_analysis::{Check, Corrected, DocumentShare};
///
/// let mut automatic = DocumentShare::default();
/// (0..1000).for_each(|document| automatic.add_document(document % 2, 1));
/// // Of 40 checked tokens, 4 were wrongly counted for the share.
/// let mut checks = vec![Check::new(Some(true), Some(false)); 4];
/// checks.resize(40, Check::new(Some(false), Some(false)));
/// let corrected = Corrected::of_strata(automatic, &[(1000, checks)]).ok_or("no tokens")?;
/// assert_eq!(corrected.share, 0.4);
/// # Ok::<(), &str>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Corrected {
    /// The share, from 0 to 1.
    pub share: f64,
    /// The low end of its 95% interval.
    pub low: f64,
    /// The high end.
    pub high: f64,
}

impl Corrected {
    /// Corrects a share by a random sample from each stratum, which has so many tokens. Their changes and variances
    /// add up. `None` if nothing was checked, or no token is left to count.
    ///
    /// Count and total each get the sample's mean change for every token. The interval holds the shares that a
    /// score test accepts, given two variances: that of the corpus's documents, and that of the mean change. With
    /// every token checked the second is gone, and the interval is Wilson's at the effective sample size.
    pub fn of_strata(automatic: DocumentShare, strata: &[(u64, Vec<Check>)]) -> Option<Self> {
        let strata =
            Vec::from_iter(strata.iter().filter_map(|(tokens, checks)| Stratum::new(*tokens, checks)));
        let most = strata.iter().map(|stratum| stratum.stands_for).reduce(f64::max)?;
        let more =
            |cell: usize| strata.iter().map(|stratum| stratum.stands_for * stratum.more[cell]).sum::<f64>();
        let total = Some(automatic.total() as f64 + more(1)).filter(|&total| total > 1e-6)?;
        let share = ((automatic.count() as f64 + more(0)) / total).clamp(0.0, 1.0);

        let clustering =
            if automatic.total() > 0 { automatic.total() as f64 / automatic.effective_size() } else { 1.0 };
        let is_accepted = |other: f64| {
            let of_sample = strata.iter().map(|stratum| stratum.variance(other)).sum::<f64>()
                + most * (most - 1.0) * UNSEEN_ERRORS;
            let of_corpus = other * (1.0 - other) * total * clustering;
            ((share - other) * total).powi(2) <= Z_95 * Z_95 * (of_corpus + of_sample)
        };
        let bound = |end: f64| {
            if is_accepted(end) {
                return end;
            }
            let (mut inside, mut outside) = (share, end);
            for _ in 0..40 {
                let middle = (inside + outside) / 2.0;
                *if is_accepted(middle) { &mut inside } else { &mut outside } = middle;
            }
            inside
        };
        Some(Self { share, low: bound(0.0), high: bound(1.0) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(count: u64, total: u64) -> DocumentShare {
        DocumentShare::from_sums(total, [count, total], [count, count, total])
    }

    fn check(automatic: DocumentShare, tokens: u64, checks: &[(usize, Check)], expected: [f64; 3]) {
        let checks: Vec<_> = checks.iter().flat_map(|&(times, check)| vec![check; times]).collect();
        let Corrected { share, low, high } = Corrected::of_strata(automatic, &[(tokens, checks)]).unwrap();
        let is_close = [share, low, high].iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4);
        assert!(is_close, "{share} {low} {high}");
    }

    const FOR: Option<bool> = Some(true);
    const AGAINST: Option<bool> = Some(false);

    #[test]
    fn with_every_token_checked_the_interval_is_wilsons() {
        // Of 12 tokens, 2 are none and 5 of the other 10 count: 0.5 ± 1.96 sqrt(0.025 + 0.0096) / 1.3841.
        let checks = [(5, (FOR, FOR)), (2, (FOR, None)), (1, (FOR, AGAINST)), (4, (AGAINST, AGAINST))];
        check(
            share(8, 12),
            12,
            &checks.map(|(times, (a, b))| (times, Check::new(a, b))),
            [0.5, 0.2366, 0.7634],
        );
    }

    #[test]
    fn a_sample_without_errors_leaves_doubt() {
        // In an endless corpus, only 1.96 sqrt(2) / 40 remains.
        let (many, right) = (1 << 40, [(40, Check::new(FOR, FOR))]);
        check(share(many / 2, many), many, &right, [0.5, 0.4307, 0.5693]);
        check(share(many, many), many, &right, [1.0, 0.9307, 1.0]);
    }

    #[test]
    fn a_share_stays_between_0_and_1() {
        // 1/64 - 1/40 is below 0. The interval reaches 1.96 sqrt(1 - 1/40 + 2) / 40.
        let (many, checks) = (1 << 40, [(1, Check::new(FOR, AGAINST)), (39, Check::new(AGAINST, AGAINST))]);
        check(share(many / 64, many), many, &checks, [0.0, 0.0, 0.0845]);
        assert_eq!(Corrected::of_strata(share(1, 2), &[(2, Vec::new())]), None);
        assert_eq!(Corrected::of_strata(share(1, 2), &[(2, vec![Check::new(FOR, None)])]), None);
    }
}
