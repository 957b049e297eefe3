//! 95% intervals for rates whose tokens cluster in documents.
//!
//! The interval is Wilson's, at the effective sample size of Korn and Graubard: the size at which
//! independent tokens would vary as much as the documents do, shrunk when the documents are few.

use std::sync::OnceLock;

use diathesis_learn::stats::{student_95, wilson};

use super::rates::{Counts, ratio};

/// A share of tokens, with an interval that allows for the documents that they come from.
///
/// It holds sums of whole numbers, so the order of the documents cannot matter.
///
/// ```
/// let mut share = diathesis_features::verbs::DocumentShare::default();
/// (0..10).for_each(|document| share.add_document(document % 2 * 50, 50));
/// assert_eq!(share.share(), Some(0.5));
/// // The tokens of a document always agree, so 500 of them are worth ten.
/// assert_eq!(share.effective_size(), 10.0);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DocumentShare {
    // Sums over documents of the count `y`, the total `n` and their products.
    y: u64,
    n: u64,
    yy: u64,
    yn: u64,
    nn: u64,
    documents: u64,
    /// The verbs of a pool, by which the products are grouped too; else 0.
    verbs: u64,
}

impl DocumentShare {
    /// A share from sums made elsewhere, over the `documents` whose total is not zero: the sums of each
    /// one's count and total, and of count × count, count × total and total × total.
    pub fn from_sums(documents: u64, [y, n]: [u64; 2], [yy, yn, nn]: [u64; 3]) -> Self {
        Self { y, n, yy, yn, nn, documents, verbs: 0 }
    }

    /// Adds a document in which `count` of `total` tokens have the property. One with a count of 0 matters too.
    #[inline]
    pub fn add_document(&mut self, count: u64, total: u64) {
        self.y = self.y.saturating_add(count);
        self.n = self.n.saturating_add(total);
        self.yy = self.yy.saturating_add(count.saturating_mul(count));
        self.yn = self.yn.saturating_add(count.saturating_mul(total));
        self.nn = self.nn.saturating_add(total.saturating_mul(total));
        self.documents += u64::from(total > 0);
    }

    /// The same counts among the documents of `all`, which has these documents and those in which the count is 0.
    #[must_use]
    pub fn among(self, all: Self) -> Self {
        Self { y: self.y, yy: self.yy, yn: self.yn, ..all }
    }

    /// The same share, for tokens that cluster in verbs too. `verbs` has a verb for each document.
    ///
    /// The variation between verbs is added to that between documents, less that of single tokens, which both hold
    /// (the two-way clustering of Cameron, Gelbach and Miller).
    #[must_use]
    pub fn crossed(self, verbs: Self) -> Self {
        let both =
            |documents: u64, verbs: u64, tokens: u64| documents.saturating_add(verbs).saturating_sub(tokens);
        let [yy, yn, nn] = match (self.documents, verbs.documents) {
            (_, ..2) => return self,
            (..2, _) => verbs.products(),
            _ => [
                both(self.yy, verbs.yy, self.y),
                both(self.yn, verbs.yn, self.y),
                both(self.nn, verbs.nn, self.n),
            ],
        };
        Self { yy, yn, nn, verbs: verbs.documents, ..self }
    }

    /// The sums of count × count, count × total and total × total.
    pub fn products(&self) -> [u64; 3] {
        [self.yy, self.yn, self.nn]
    }

    /// The tokens with the property.
    pub fn count(&self) -> u64 {
        self.y
    }

    /// All the tokens.
    pub fn total(&self) -> u64 {
        self.n
    }

    /// The documents with a token.
    pub fn documents(&self) -> u64 {
        self.documents
    }

    /// The count over the total; `None` without tokens.
    pub fn share(&self) -> Option<f64> {
        ratio((self.y, self.n))
    }

    /// The 95% interval; `None` without tokens.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.share().map(|share| wilson(share, self.effective_size()))
    }

    /// An interval for a ratio that is no share of tokens, but rests on these documents' totals.
    pub(super) fn rough_interval(&self, counts: Counts) -> Option<(f64, f64)> {
        ratio(counts).map(|rate| wilson(rate, self.smallest_size()))
    }

    /// The effective size if the tokens of a document always agreed. One document shows nothing about
    /// the differences between documents, so there the tokens are taken as independent.
    fn smallest_size(&self) -> f64 {
        let n = self.n as f64;
        if self.documents.max(self.verbs) < 2 { n } else { (n * n / self.nn as f64).max(1.0) }
    }

    /// How many independent tokens would give as certain a share.
    pub fn effective_size(&self) -> f64 {
        // Unequal documents are worth fewer than their number; counting them all makes intervals too narrow.
        let (n, documents) = (self.n as f64, self.smallest_size());
        if self.documents.max(self.verbs) < 2 || documents <= 1.0 {
            return documents;
        }
        let p = self.y as f64 / n;
        let squares = self.yy as f64 - 2.0 * p * self.yn as f64 + p * p * self.nn as f64;
        let variance = documents / (documents - 1.0) * squares / (n * n);
        let size = if variance > 0.0 && p < 1.0 { (p * (1.0 - p) / variance).min(n) } else { n };
        let freedom = (documents - 1.0).round().max(1.0) as u64;
        let few_documents = (student(self.n.saturating_sub(1)) / student(freedom)).powi(2);
        (size * few_documents).max(documents)
    }
}

/// Student's 97.5% point. Each exact one is computed once.
fn student(freedom: u64) -> f64 {
    static EXACT: [OnceLock<f64>; 200] = [const { OnceLock::new() }; 200];
    let point = || student_95(freedom as f64);
    EXACT.get(freedom as usize).map_or_else(point, |known| *known.get_or_init(point))
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    fn interval(documents: impl IntoIterator<Item = (u64, u64)>) -> (f64, f64) {
        let mut share = DocumentShare::default();
        documents.into_iter().for_each(|(count, total)| share.add_document(count, total));
        share.interval().unwrap()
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
