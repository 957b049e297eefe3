//! Matching predicted roles to gold ones.

use diathesis_sentence::WordRange;

use super::data::{Label, NO_ROLE};

pub(super) fn overlap(a: WordRange, b: WordRange) -> bool {
    a.start < b.end && b.start < a.end
}

/// Pairs gold and predicted labels one to one, and returns the pairs and the labels left on each side.
///
/// Labels are taken by their right ends, which for intervals gives as many pairs as possible.
fn pair(gold: &[Label], predicted: &[Label], fits: impl Fn(Label, Label) -> bool) -> Paired {
    let mut paired = Paired { pairs: Vec::new(), missed: Vec::new(), extra: predicted.to_vec() };
    let mut gold = gold.to_vec();
    gold.sort_by_key(|label| label.words.end);
    paired.extra.sort_by_key(|label| label.words.end);
    for label in gold {
        match paired.extra.iter().position(|&other| fits(label, other)) {
            Some(index) => paired.pairs.push((label, paired.extra.remove(index))),
            None => paired.missed.push(label),
        }
    }
    paired
}

struct Paired {
    pairs: Vec<(Label, Label)>,
    missed: Vec<Label>,
    extra: Vec<Label>,
}

fn loosely_same(a: Label, b: Label) -> bool {
    a.class == b.class && overlap(a.words, b.words)
}

/// The predictions with a gold role's name and span.
pub(super) fn exact_matches(gold: &[Label], predicted: &[Label]) -> u64 {
    pair(gold, predicted, |a, b| a == b).pairs.len() as u64
}

/// The predictions with a gold role's name and one of its words.
pub(super) fn overlap_matches(gold: &[Label], predicted: &[Label]) -> u64 {
    pair(gold, predicted, loosely_same).pairs.len() as u64
}

/// The gold and predicted class of each mistake that is more than a wrong edge.
pub(super) fn confusions(gold: &[Label], predicted: &[Label]) -> impl Iterator<Item = (u32, u32)> + use<> {
    let wrong = pair(gold, predicted, loosely_same);
    let Paired { pairs, missed, extra } = pair(&wrong.missed, &wrong.extra, |a, b| overlap(a.words, b.words));
    let swapped = pairs.into_iter().map(|(gold, predicted)| (gold.class, predicted.class));
    let missed = missed.into_iter().map(|gold| (gold.class, NO_ROLE));
    swapped.chain(missed).chain(extra.into_iter().map(|predicted| (NO_ROLE, predicted.class)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(spans: &[(u32, u32, u32)]) -> Vec<Label> {
        spans.iter().map(|&(start, end, class)| Label { words: WordRange { start, end }, class }).collect()
    }

    #[test]
    fn counts_follow_a_hand_calculation() {
        let gold = labels(&[(0, 2, 1), (3, 8, 2), (8, 10, 3), (12, 13, 4)]);
        // Right; two pieces of one role; the wrong name; next to a gold role, but sharing no word.
        let predicted = labels(&[(0, 2, 1), (3, 5, 2), (5, 8, 2), (8, 10, 1), (10, 12, 4)]);
        assert_eq!(exact_matches(&gold, &predicted), 1);
        assert_eq!(overlap_matches(&gold, &predicted), 2);
        assert_eq!(confusions(&gold, &predicted).collect::<Vec<_>>(), [(3, 1), (4, 0), (0, 2), (0, 4)]);
    }

    #[test]
    fn one_prediction_matches_one_gold_role() {
        let gold = labels(&[(0, 2, 1), (2, 3, 1)]);
        assert_eq!(overlap_matches(&gold, &labels(&[(0, 3, 1)])), 1);
        assert_eq!(overlap_matches(&gold, &labels(&[(1, 3, 1), (0, 1, 1)])), 2);
    }
}
