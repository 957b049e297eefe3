//! Checks that a parser's relations are ones that the rules know.

use std::collections::BTreeSet;

use diathesis_sentence::Sentence;

/// How many of the unknown labels are named.
const NAMED: usize = 5;

/// Some of the labels, if most words with a head have an unknown one. Counting would then find no
/// subjects or objects.
pub(crate) fn unknown_labels<'a>(sentences: impl Iterator<Item = &'a Sentence>) -> Option<Vec<String>> {
    let (mut known, mut unknown, mut labels) = (0_u64, 0_u64, BTreeSet::new());
    for word in sentences.flat_map(Sentence::words).filter(|word| word.head().is_some()) {
        if word.known_relation().is_some() {
            known += 1;
        } else {
            unknown += 1;
            labels.insert(if word.relation().is_empty() { "_" } else { word.relation() });
        }
    }
    (unknown > known).then(|| labels.into_iter().take(NAMED).map(String::from).collect())
}
