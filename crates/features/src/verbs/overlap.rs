//! The overlap of a verb's subjects and objects.

use std::num::NonZeroU64;

use diathesis_tuples::valency::{Argument, VerbUse};
use xxhash_rust::xxh3::xxh3_64;

use super::facts::Facts;
use super::rates::Counts;

/// The noun in each of two places, if there is one.
pub(crate) type Nouns = [Option<NonZeroU64>; 2];

/// A noun, as the 64-bit hash of its lower-cased lemma.
pub(super) fn noun_key(argument: &Argument<'_>) -> NonZeroU64 {
    NonZeroU64::new(xxh3_64(argument.lemma.as_bytes())).unwrap_or(NonZeroU64::MIN)
}

/// The nouns that a token gives to `caus`, as subject and as object.
pub(super) fn nouns(tuple: &VerbUse<'_>, facts: Facts) -> Nouns {
    [(tuple.subject(), Facts::NOUN_SUBJECT), (tuple.object(), Facts::NOUN_OBJECT)]
        .map(|(argument, needed)| argument.filter(|_| facts.contains(needed)).map(noun_key))
}

/// How often each noun was seen in each of two places, such as subject and object.
///
/// Nouns are counted by sorting them in batches: a hash table for each verb would miss the processor's
/// cache on nearly every noun.
#[derive(Debug, Clone, Default)]
pub(crate) struct Overlap {
    /// In the order of the nouns.
    counts: Vec<(u64, [u32; 2])>,
    /// The subjects and objects that are not yet in `counts`.
    recent: [Vec<u64>; 2],
}

/// A batch is as long as the counts that it is merged into, or else this long.
const SHORTEST_BATCH: usize = 256;

impl Overlap {
    #[inline]
    pub(crate) fn add(&mut self, nouns: Nouns) {
        for (recent, noun) in self.recent.iter_mut().zip(nouns) {
            recent.extend(noun.map(NonZeroU64::get));
        }
        if self.recent[0].len() + self.recent[1].len() >= self.counts.len().max(SHORTEST_BATCH) {
            self.count_recent();
        }
    }

    fn count_recent(&mut self) {
        for (place, recent) in self.recent.iter_mut().enumerate() {
            recent.sort_unstable();
            self.counts.extend(recent.chunk_by(|a, b| a == b).map(|same| {
                let mut counts = [0; 2];
                counts[place] = u32::try_from(same.len()).unwrap_or(u32::MAX);
                (same[0], counts)
            }));
            recent.clear();
        }
        // The stable sort only has three sorted runs to merge.
        self.counts.sort_by_key(|&(noun, _)| noun);
        self.counts.dedup_by(|(noun, more), (kept, counts)| {
            if noun == kept {
                *counts = [0, 1].map(|place| counts[place].saturating_add(more[place]));
            }
            noun == kept
        });
        self.counts.shrink_to_fit();
    }

    /// Each noun's counts, in the order of the nouns.
    pub(crate) fn counts(&mut self) -> &[(u64, [u32; 2])] {
        self.count_recent();
        &self.counts
    }

    pub(super) fn sums(&mut self) -> OverlapSums {
        let mut sums = OverlapSums::default();
        for &(_, counts) in self.counts() {
            let [subject, object] = counts.map(u64::from);
            if subject > 0 && object > 0 {
                sums.causativity.0 += subject.max(object);
                sums.shared_subjects.0 += subject;
            }
            sums.causativity.1 += subject + object;
            sums.shared_subjects.1 += subject;
        }
        sums
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct OverlapSums {
    /// The larger count of each noun seen in both places, and all the nouns.
    pub causativity: Counts,
    /// The subjects that were also seen as objects, and all the subjects.
    pub shared_subjects: Counts,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nouns_are_counted_across_batches() {
        // Nouns 0 to 999 are subjects three times each, and 900 to 1,399 objects six times each.
        let mut overlap = Overlap::default();
        (0..3000).for_each(|token| {
            overlap.add([token % 1000, 900 + token % 500].map(|noun| NonZeroU64::new(noun + 1)))
        });
        assert_eq!(overlap.sums().causativity, (100 * 6, 6000));
        assert_eq!(overlap.sums().shared_subjects, (100 * 3, 3000));
    }
}
