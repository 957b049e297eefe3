//! Seeded samples of each verb's tokens.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::draw::Draw;
use super::token::{RowKey, TokenId};

/// Items by the number that they drew. They are boxed, since even a map of one has room for eleven.
type Drawn<T> = BTreeMap<(u64, TokenId), Box<T>>;

/// A seeded sample of each row's tokens, in which every token has the same chance.
///
/// A token's number is drawn from the seed and its id alone, so the order of the tokens cannot matter, and a
/// larger sample holds every smaller one.
#[derive(Debug)]
pub struct TokenSample<T> {
    draw: Draw,
    size: usize,
    /// For each row, how many items were offered, and those that drew the lowest numbers.
    kept: FxHashMap<RowKey, (u64, Drawn<T>)>,
}

impl<T> TokenSample<T> {
    /// An empty sample of at most `size` tokens for each row.
    pub fn new(size: usize, seed: u64) -> Self {
        Self { draw: Draw::new(seed, "sample of tuples"), size, kept: FxHashMap::default() }
    }

    /// Offers what is to be kept of a token.
    pub fn offer(&mut self, row: RowKey, id: TokenId, item: T) {
        let (offered, kept) = self.kept.entry(row).or_default();
        *offered += 1;
        kept.insert((self.draw.number_for(id.0), id), Box::new(item));
        if kept.len() > self.size {
            kept.pop_last();
        }
    }

    /// The sample, each item with the number of tokens that it was drawn from. A row's items are in random order.
    pub fn into_items(self) -> impl Iterator<Item = (T, u64)> {
        self.kept
            .into_values()
            .flat_map(|(offered, kept)| kept.into_values().map(move |item| (*item, offered)))
    }
}
