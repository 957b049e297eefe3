//! Growing a tree by gain ratio.

use crate::dense::examples::Training;
use crate::dense::node::{Node, Split, divide};

/// Values closer than this are not split apart.
const GAP: f64 = 1e-5;
/// Gains that differ by less than this are equal.
const TIE: f64 = 1e-6;
/// How far below the average gain a candidate may fall.
const SLACK: f64 = 1e-3;
/// However many the cases, a side never needs more than this.
const MOST_REQUIRED: f64 = 25.0;

/// The best threshold on one feature.
struct Candidate {
    feature: usize,
    midpoint: f64,
    gain: f64,
    ratio: f64,
}

/// The bits needed to give the class of every case.
fn information(counts: &[usize]) -> f64 {
    let weighted = |count: usize| if count == 0 { 0.0 } else { count as f64 * (count as f64).log2() };
    weighted(counts.iter().sum()) - counts.iter().map(|&count| weighted(count)).sum::<f64>()
}

fn candidate(data: Training<'_>, cases: &[usize], feature: usize, min_cases: usize) -> Option<Candidate> {
    let total = cases.len() as f64;
    let required = (0.1 * total / data.classes as f64).min(MOST_REQUIRED).max(min_cases as f64);
    let mut sorted: Vec<_> =
        cases.iter().map(|&case| (data.rows[case][feature], data.labels[case])).collect();
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (mut below, mut above) = (vec![0; data.classes], data.counts(cases));
    let before = information(&above);
    let (mut tried, mut best_gain, mut best_size) = (0.0_f64, 0.0, None);
    for size in 1..sorted.len() {
        let (value, label) = sorted[size - 1];
        below[label] += 1;
        above[label] -= 1;
        if value + GAP < sorted[size].0 && size.min(sorted.len() - size) as f64 >= required {
            tried += 1.0;
            let gain = (before - information(&below) - information(&above)) / total;
            if gain > best_gain + TIE {
                (best_gain, best_size) = (gain, Some(size));
            }
        }
    }
    let size = best_size?;
    // Naming one threshold among those tried has a cost, or features with many values would always win.
    let gain = best_gain - tried.log2() / total;
    (gain > TIE).then(|| Candidate {
        feature,
        midpoint: sorted[size - 1].0.midpoint(sorted[size].0),
        gain,
        ratio: gain * total / information(&[size, sorted.len() - size]),
    })
}

/// The feature and threshold with the best gain ratio, among those with at least average gain.
fn choose(data: Training<'_>, cases: &[usize], min_cases: usize) -> Option<(usize, f64)> {
    let candidates: Vec<_> =
        (0..data.width()).filter_map(|feature| candidate(data, cases, feature, min_cases)).collect();
    let average = candidates.iter().map(|candidate| candidate.gain).sum::<f64>() / candidates.len() as f64;
    let eligible = candidates.iter().filter(|candidate| candidate.gain >= average - SLACK);
    let chosen = eligible.reduce(|best, next| if next.ratio > best.ratio + TIE { next } else { best })?;
    // A threshold is a value that occurs in the training set.
    let values = data.rows.iter().map(|row| row[chosen.feature]);
    let threshold = values.filter(|&value| value <= chosen.midpoint).reduce(f64::max)?;
    Some((chosen.feature, threshold))
}

pub(super) fn grow(data: Training<'_>, cases: &[usize], min_cases: usize) -> Node {
    let mut node = Node { counts: data.counts(cases), split: None };
    let leaf_errors = node.errors();
    if leaf_errors > 0
        && let Some((feature, threshold)) = choose(data, cases, min_cases)
        && let parts = divide(data, cases, feature, threshold)
        && parts.iter().all(|part| !part.is_empty())
    {
        let branches = parts.map(|part| grow(data, &part, min_cases));
        node.split = Some(Box::new(Split { feature, threshold, branches }));
        if node.over_leaves(&|leaf| leaf.errors() as f64) >= leaf_errors as f64 {
            node.split = None;
        }
    }
    node
}
