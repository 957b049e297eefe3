//! Remembers what was worked out for a word, a tag or a label.
//!
//! Matching a name against lists and endings branches on its letters, which the processor cannot predict. Looking up
//! its hash does not, and a corpus says the same few things over and over.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// Each place holds one answer.
const PLACES: usize = 1 << 11;

/// The answers to the questions that were last asked, by their 64-bit hashes.
///
/// ```
/// let lengths = diathesis_sentence::Remembered::default();
/// assert_eq!(lengths.get("melt", || 4), 4);
/// assert_eq!(lengths.get("melt", || unreachable!()), 4);
/// assert_eq!(lengths.get("melted", || 6), 6);
/// ```
#[derive(Debug)]
pub struct Remembered<T: Copy>(Box<[Cell<(u64, T)>]>);

impl<T: Copy + Default> Default for Remembered<T> {
    fn default() -> Self {
        Self(vec![Cell::default(); PLACES].into())
    }
}

impl<T: Copy> Remembered<T> {
    /// What `answer` gives, which must depend on the question alone.
    #[inline(always)]
    pub fn get(&self, question: impl Hash, answer: impl FnOnce() -> T) -> T {
        #[cold]
        #[inline(never)]
        fn work_out<T>(answer: impl FnOnce() -> T) -> T {
            answer()
        }
        // An empty place has the key 0.
        let key = FxBuildHasher.hash_one(question) | 1;
        let place = &self.0[(key >> 1) as usize % PLACES];
        if place.get().0 != key {
            place.set((key, work_out(answer)));
        }
        place.get().1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_in_one_byte_or_in_length_are_told_apart() {
        let mut names = Vec::from_iter((0..20).map(|length| "a".repeat(length)));
        for length in 1..20 {
            names.extend((0..length).map(|at| format!("{}b{}", "a".repeat(at), "a".repeat(length - at - 1))));
        }
        let remembered = Remembered::default();
        for (number, name) in names.iter().enumerate().cycle().take(2 * names.len()) {
            assert_eq!(remembered.get(name, || number), number, "{name}");
        }
    }
}
