//! A running tally for each group and verb.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::token::RowKey;

/// The sums of one row.
pub trait Tally: Default + Send {
    /// What is kept of a token.
    type Item: Send;
    /// Sums are large, and seldom in the processor's cache. So tokens wait until there are this many, and the many
    /// rows with fewer never hold sums at all.
    const WAITING: usize;

    /// Takes the row's next token in reading order.
    fn add(&mut self, item: Self::Item);
}

struct Running<T: Tally> {
    waiting: SmallVec<[T::Item; 1]>,
    sums: Option<Box<T>>,
}

/// The sum of a collector that keeps a tally for each row. Memory grows with the rows, not with the text.
#[derive(Default)]
pub struct ByRow<T: Tally>(FxHashMap<RowKey, Box<Running<T>>>);

impl<T: Tally> ByRow<T> {
    pub(crate) fn extend(&mut self, items: Vec<(RowKey, T::Item)>) {
        for (key, item) in items {
            let row = self
                .0
                .entry(key)
                .or_insert_with(|| Box::new(Running { waiting: SmallVec::new(), sums: None }));
            row.waiting.push(item);
            if row.waiting.len() == T::WAITING {
                let sums = row.sums.get_or_insert_default();
                row.waiting.drain(..).for_each(|item| sums.add(item));
            }
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes out a row's tally, which is empty if it had no token.
    pub(crate) fn take(&mut self, key: RowKey) -> T {
        let Some(row) = self.0.remove(&key) else { return T::default() };
        let mut sums = row.sums.map_or_else(T::default, |sums| *sums);
        row.waiting.into_iter().for_each(|item| sums.add(item));
        sums
    }
}
