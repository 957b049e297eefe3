//! Whether a rate differs between two sets of documents.
//!
//! Each side's tokens are discounted to the number of independent ones that they are worth. The test is then the
//! likelihood-ratio test of two proportions, which unlike Pearson's keeps its level for rare events, and the
//! interval is Newcombe's.

use diathesis_learn::stats::{Z_95, student_95, wilson};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::sums::Sums;

/// The first rate minus the second.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Difference {
    pub(crate) value: f64,
    /// The 95% interval.
    pub(crate) bounds: (f64, f64),
    /// Two-sided.
    pub(crate) p: f64,
}

/// One side, which has tokens.
#[derive(Clone, Copy)]
struct Side {
    rate: f64,
    tokens: f64,
    /// The tokens in the document of an average token.
    cluster: f64,
    /// How many documents of equal size its own are worth.
    documents: f64,
    /// The variation between documents beyond chance, and what it would be if each agreed within itself.
    excess: (f64, f64),
}

impl Side {
    fn new(sums: Sums) -> Self {
        let (rate, tokens, squares) = (sums.rate(), sums.total as f64, sums.total_squared as f64);
        let (cluster, documents, spread) = (squares / tokens, tokens * tokens / squares, rate * (1.0 - rate));
        let residuals =
            sums.count_squared as f64 - 2.0 * rate * sums.count_by_total as f64 + rate * rate * squares;
        let excess = if sums.documents > 1 && spread > 0.0 && cluster > 1.0 {
            let most = (squares - tokens) * spread;
            ((residuals * documents / (documents - 1.0) - tokens * spread).min(most), most)
        } else {
            (0.0, 0.0)
        };
        Self { rate, tokens, cluster, documents, excess }
    }

    /// Its effective size, at the larger of its own correlation within documents and the `pooled` one.
    fn size(self, pooled: f64) -> f64 {
        let own = if self.excess.1 > 0.0 { self.excess.0 / self.excess.1 } else { 0.0 };
        self.tokens / (1.0 + (self.cluster - 1.0) * own.max(pooled).max(0.0))
    }
}

impl Difference {
    /// Both sides must have tokens.
    pub(crate) fn between(sums: [Sums; 2]) -> Self {
        let sides @ [a, b] = sums.map(Side::new);
        // A side on which a rare event never occurs cannot show how it comes in bursts, so the sides pool what they
        // know. If neither knows anything, documents may well agree within themselves.
        let (excess, most) = (a.excess.0 + b.excess.0, a.excess.1 + b.excess.1);
        let sizes = sides.map(|side| side.size(if most > 0.0 { excess / most } else { 1.0 }));
        // Those sizes are estimates, with Satterthwaite's degrees of freedom.
        let part = |side: Side, size: f64| 1.0 / (size * size * (side.documents - 1.0));
        let freedom = (1.0 / sizes[0] + 1.0 / sizes[1]).powi(2) / (part(a, sizes[0]) + part(b, sizes[1]));
        let student = StudentsT::new(0.0, 1.0, freedom).ok().filter(|_| freedom >= 1.0);
        let estimated = student.map_or(1.0, |student| 2.0 * student.sf(deviate(sides, sizes)));
        // However few the documents, each is worth one token at least.
        let at_worst = 2.0 * Normal::standard().sf(deviate(sides, [a.documents, b.documents]));

        let shrinking = (Z_95 / student_95(freedom)).powi(2);
        let bounds = |side: Side, size: f64| wilson(side.rate, (size * shrinking).max(side.documents));
        let ((a_low, a_high), (b_low, b_high)) = (bounds(a, sizes[0]), bounds(b, sizes[1]));
        let value = a.rate - b.rate;
        Self {
            value,
            bounds: (
                value - (a.rate - a_low).hypot(b_high - b.rate),
                value + (a_high - a.rate).hypot(b.rate - b_low),
            ),
            p: estimated.min(at_worst).min(1.0),
        }
    }
}

/// The root of the likelihood-ratio statistic for samples of these sizes, with Yates's correction.
fn deviate([a, b]: [Side; 2], [a_size, b_size]: [f64; 2]) -> f64 {
    let pooled = (a.rate * a_size + b.rate * b_size) / (a_size + b_size);
    let surplus = (a.rate - pooled) * a_size;
    if surplus.abs() <= 0.5 {
        return 0.0;
    }
    let surplus = surplus - 0.5_f64.copysign(surplus);
    let cell = |expected: f64, surplus: f64| (expected + surplus) * (surplus / expected).ln_1p();
    let sum = cell(pooled * a_size, surplus)
        + cell((1.0 - pooled) * a_size, -surplus)
        + cell(pooled * b_size, -surplus)
        + cell((1.0 - pooled) * b_size, surplus);
    (2.0 * sum).max(0.0).sqrt()
}

/// Benjamini and Hochberg's adjustment of p-values, which are in rising order.
pub(crate) fn false_discovery_rates(sorted: &[f64]) -> Vec<f64> {
    let (mut rates, mut lowest) = (vec![1.0; sorted.len()], 1.0_f64);
    for (place, p) in sorted.iter().enumerate().rev() {
        lowest = lowest.min(p * sorted.len() as f64 / (place + 1) as f64);
        rates[place] = lowest;
    }
    rates
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(documents: impl IntoIterator<Item = (u64, u64)>) -> Sums {
        let mut sums = diathesis_features::verbs::DocumentShare::default();
        documents.into_iter().for_each(|(count, total)| sums.add_document(count, total));
        sums.into()
    }

    fn independent(count: u64, total: u64) -> Sums {
        sums([(count, total)]).independent()
    }

    /// From scipy: `chi2_contingency([[56, 14], [48, 32]], lambda_="log-likelihood")`, and the Wilson intervals of
    /// `binomtest`, joined by Newcombe's formula.
    #[test]
    fn independent_tokens_give_the_textbook_test_and_interval() {
        let found = Difference::between([independent(56, 70), independent(48, 80)]);
        assert!((found.p - 0.012_500_885).abs() < 1e-6, "{found:?}");
        assert!(
            (found.bounds.0 - 0.0524).abs() < 1e-4 && (found.bounds.1 - 0.3339).abs() < 1e-4,
            "{found:?}"
        );
    }

    #[test]
    fn documents_that_agree_within_themselves_count_once_each() {
        let side = |with: u64| sums((0..20).map(|index| (if index < with { 30 } else { 0 }, 30)));
        let found = Difference::between([side(15), side(5)]);
        let expected = Difference::between([independent(15, 20), independent(5, 20)]);
        assert!((found.p - expected.p).abs() < 1e-9 && (found.bounds.0 - expected.bounds.0).abs() < 1e-9);
    }

    #[test]
    fn a_burst_in_one_document_is_no_finding() {
        let burst = sums([(30, 30)].into_iter().chain([(0, 30); 9]));
        assert!(Difference::between([burst, sums([(0, 30); 10])]).p > 0.5);
        // Nor is a verb that one side has in one document only.
        assert!(Difference::between([sums([(40, 50)]), sums([(0, 2), (1, 2), (0, 1)].repeat(20))]).p > 0.05);
    }

    /// From scipy's `false_discovery_control`.
    #[test]
    fn p_values_are_adjusted_as_by_benjamini_and_hochberg() {
        let rates = false_discovery_rates(&[0.005, 0.03, 0.033, 0.5]);
        assert!(rates.iter().zip([0.02, 0.044, 0.044, 0.5]).all(|(a, b)| (a - b).abs() < 1e-12), "{rates:?}");
    }
}
