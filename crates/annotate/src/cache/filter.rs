//! A Bloom filter, so that a sentence that is not in a segment seldom costs a read.
//!
//! Each key sets five bits of one 64-bit word. Keys are hashes already, so their own bits say which.

use super::key::Key;

/// With 13 bits for each, about one absent key in 100 gets through.
const KEYS_PER_WORD: usize = 5;

#[derive(Debug, Default)]
pub(super) struct Filter(pub Vec<u64>);

impl Filter {
    pub fn with_room_for(keys: usize) -> Self {
        Self(vec![0; keys.div_ceil(KEYS_PER_WORD)])
    }

    pub fn room(&self) -> usize {
        self.0.len() * KEYS_PER_WORD
    }

    /// The word grows with the key, so sorted keys go through the filter in order.
    fn word_and_bits(&self, key: Key) -> (usize, u64) {
        let word = ((key >> 64) * self.0.len() as u128) >> 64;
        (word as usize, (0..5).fold(0, |bits, part| bits | 1 << ((key >> (6 * part)) & 63)))
    }

    pub fn insert(&mut self, key: Key) {
        let (word, bits) = self.word_and_bits(key);
        if let Some(word) = self.0.get_mut(word) {
            *word |= bits;
        }
    }

    /// A filter of no words lets everything through.
    pub fn may_hold(&self, key: Key) -> bool {
        let (word, bits) = self.word_and_bits(key);
        self.0.get(word).is_none_or(|word| word & bits == bits)
    }
}
