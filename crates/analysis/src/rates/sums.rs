//! What is kept of one rate's documents.

use diathesis_features::verbs::DocumentShare;

/// Sums over documents of each one's count and total, and of their products.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Sums {
    pub(crate) documents: u64,
    pub(crate) count: u64,
    pub(crate) total: u64,
    pub(crate) count_squared: u64,
    pub(crate) count_by_total: u64,
    pub(crate) total_squared: u64,
}

impl Sums {
    /// The same tokens, as if each were a document.
    pub(crate) fn independent(self) -> Self {
        let Self { count, total, .. } = self;
        Self { documents: total, count_squared: count, count_by_total: count, total_squared: total, ..self }
    }

    pub(crate) fn rate(self) -> f64 {
        self.count as f64 / self.total as f64
    }
}

impl From<DocumentShare> for Sums {
    fn from(share: DocumentShare) -> Self {
        let [count_squared, count_by_total, total_squared] = share.products();
        Self {
            documents: share.documents(),
            count: share.count(),
            total: share.total(),
            count_squared,
            count_by_total,
            total_squared,
        }
    }
}
