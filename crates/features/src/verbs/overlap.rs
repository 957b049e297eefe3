//! The overlap of a verb's subjects and objects.

use diathesis_sentence::lemma::lower_case;
use diathesis_tuples::verbs::{Argument, Tuple};
use rustc_hash::FxHashMap;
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
#[derive(Debug, Clone, Default)]
pub(super) struct Overlap(FxHashMap<u64, [u32; 2]>);

impl Overlap {
    #[inline]
    pub(super) fn add(&mut self, nouns: [Option<u64>; 2]) {
        for (place, noun) in nouns.into_iter().enumerate() {
            if let Some(noun) = noun {
                let count = &mut self.0.entry(noun).or_default()[place];
                *count = count.saturating_add(1);
            }
        }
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
        self.0.values().fold((0, 0), |(count, total), &[subject, object]| {
            let (shared, all) = parts(subject.into(), object.into());
            (count + if subject > 0 && object > 0 { shared } else { 0 }, total + all)
        })
    }
}
