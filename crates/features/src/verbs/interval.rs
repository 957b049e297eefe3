//! 95% intervals for rates whose tokens cluster in documents.
//!
//! The interval is Wilson's, at the effective sample size of Korn and Graubard: the size at which
//! independent tokens would vary as much as the documents do, shrunk when the documents are few.

use std::sync::OnceLock;

use statrs::distribution::{ContinuousCDF, StudentsT};

const Z: f64 = 1.959_963_984_540_054;

/// Sums over documents of a rate's numerator `y` and denominator `n`. They are whole numbers, so the
/// order of the documents cannot matter.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Moments {
    pub y: u64,
    pub n: u64,
    yy: u64,
    yn: u64,
    nn: u64,
    documents: u64,
}

impl Moments {
    #[inline]
    pub(super) fn add_document(&mut self, (y, n): (u64, u64)) {
        self.y += y;
        self.n += n;
        self.yy = self.yy.saturating_add(y.saturating_mul(y));
        self.yn = self.yn.saturating_add(y.saturating_mul(n));
        self.nn = self.nn.saturating_add(n.saturating_mul(n));
        self.documents += u64::from(n > 0);
    }

    /// The effective size if the tokens of a document always agreed. One document shows nothing about
    /// the differences between documents, so there the tokens are taken as independent.
    pub(super) fn smallest_size(&self) -> f64 {
        let n = self.n as f64;
        if self.documents < 2 { n } else { n * n / self.nn as f64 }
    }

    pub(super) fn effective_size(&self) -> f64 {
        // Unequal documents are worth fewer than their number; counting them all makes intervals too narrow.
        let (n, documents) = (self.n as f64, self.smallest_size());
        if self.documents < 2 {
            return n;
        }
        let p = self.y as f64 / n;
        let squares = self.yy as f64 - 2.0 * p * self.yn as f64 + p * p * self.nn as f64;
        let variance = documents / (documents - 1.0) * squares / (n * n);
        let size = if variance > 0.0 && p < 1.0 { (p * (1.0 - p) / variance).min(n) } else { n };
        let freedom = (documents - 1.0).round().max(1.0) as u64;
        let few_documents = (student(self.n - 1) / student(freedom)).powi(2);
        (size * few_documents).max(documents)
    }
}

/// Student's 97.5% point. Each exact one is computed once.
fn student(freedom: u64) -> f64 {
    static EXACT: [OnceLock<f64>; 200] = [const { OnceLock::new() }; 200];
    let exact = || StudentsT::new(0.0, 1.0, freedom as f64).map_or(Z, |t| t.inverse_cdf(0.975));
    match EXACT.get(freedom as usize) {
        Some(known) => *known.get_or_init(exact),
        // The first term of Fisher's expansion is within 0.0001 here.
        None => Z + (Z.powi(3) + Z) / (4.0 * freedom as f64),
    }
}

#[cfg(test)]
mod tests {
    use diathesis_learn::stats::wilson;
    use rand::Rng;

    use super::*;

    fn interval(documents: impl IntoIterator<Item = (u64, u64)>) -> (f64, f64) {
        let mut moments = Moments::default();
        documents.into_iter().for_each(|document| moments.add_document(document));
        wilson(moments.y as f64 / moments.n as f64, moments.effective_size())
    }

    #[test]
    fn one_token_a_document_gives_wilsons_interval() {
        // 5 of 10, by hand: 0.5 ± 1.96 sqrt(0.025 + 0.0096) / 1.3841.
        let (low, high) = interval((0..10).map(|index| (index % 2, 1)));
        assert!((low - 0.2366).abs() < 1e-4 && (high - 0.7634).abs() < 1e-4, "{low} {high}");
    }

    #[test]
    fn documents_that_agree_within_themselves_count_once_each() {
        let clustered = interval((0..10).map(|index| (index % 2 * 50, 50)));
        assert_eq!(clustered, interval((0..10).map(|index| (index % 2, 1))));
    }

    #[test]
    fn intervals_cover_the_true_rate_of_clustered_tokens() {
        let mut rng = diathesis_learn::rng(1, "coverage");
        let mut covers = || {
            let documents = (0..15).map(|_| {
                let (rate, n) = (rng.random_range(0.0..0.6), rng.random_range(1..60));
                ((0..n).filter(|_| rng.random_bool(rate)).count() as u64, n)
            });
            let (low, high) = interval(documents);
            (low..high).contains(&0.3)
        };
        let covered = (0..2000).filter(|_| covers()).count();
        assert!((1860..1960).contains(&covered), "{covered} of 2000");
    }
}
