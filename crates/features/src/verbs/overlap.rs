//! The overlap of a verb's subjects and objects.

use diathesis_sentence::lemma::lower_case;
use diathesis_tuples::verbs::{Argument, Tuple};
use xxhash_rust::xxh3::xxh3_64;

use super::facts::Facts;

/// A noun, as the 64-bit hash of its lower-cased lemma.
pub(super) fn noun_key(argument: Argument<'_>) -> u64 {
    xxh3_64(lower_case(argument.lemma).as_bytes())
}

/// The nouns that a token gives to `caus`, as subject and as object.
pub(super) fn nouns(tuple: &Tuple<'_>, facts: Facts) -> [Option<u64>; 2] {
    [(tuple.subject, Facts::NOUN_SUBJECT), (tuple.object, Facts::NOUN_OBJECT)]
        .map(|(argument, needed)| argument.filter(|_| facts.contains(needed)).map(noun_key))
}

/// How often each noun was seen as subject and as object.
///
/// Nouns are counted by sorting them in batches: a hash table for each verb would miss the processor's
/// cache on nearly every noun.
#[derive(Debug, Clone, Default)]
pub(super) struct Overlap {
    /// In the order of the nouns.
    counts: Vec<(u64, [u32; 2])>,
    /// The subjects and objects that are not yet in `counts`.
    recent: [Vec<u64>; 2],
}

/// A batch is as long as the counts that it is merged into, or else this long.
const SHORTEST_BATCH: usize = 256;

impl Overlap {
    #[inline]
    pub(super) fn add(&mut self, nouns: [Option<u64>; 2]) {
        for (recent, noun) in self.recent.iter_mut().zip(nouns) {
            recent.extend(noun);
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

    /// The larger count of each noun seen in both places, and all the nouns.
    pub(super) fn causativity(&self) -> (u64, u64) {
        self.sum(|subject, object| (subject.max(object), subject + object))
    }

    /// The subjects that were also seen as objects, and all the subjects.
    pub(super) fn shared_subjects(&self) -> (u64, u64) {
        self.sum(|subject, _| (subject, subject))
    }

    fn sum(&self, parts: impl Fn(u64, u64) -> (u64, u64)) -> (u64, u64) {
        let mut all = self.clone();
        all.count_recent();
        all.counts.iter().fold((0, 0), |(count, total), &(_, [subject, object])| {
            let (shared, all) = parts(subject.into(), object.into());
            (count + if subject > 0 && object > 0 { shared } else { 0 }, total + all)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nouns_are_counted_across_batches() {
        // Nouns 0 to 999 are subjects three times each, and 900 to 1,399 objects six times each.
        let mut overlap = Overlap::default();
        (0..3000).for_each(|token| overlap.add([Some(token % 1000), Some(900 + token % 500)]));
        assert_eq!(overlap.causativity(), (100 * 6, 6000));
        assert_eq!(overlap.shared_subjects(), (100 * 3, 3000));
    }
}
