//! Predicting from a frame's labels alone, with no parser, how well its roles will be labelled.

use std::collections::BTreeMap;

use diathesis_learn::stats::Z_95;
use diathesis_sentence::FrameInstance;
use rustc_hash::FxHashMap;

use super::records::{FrameTraits, InstancePattern, RoleConfusability};

/// The names of [`FrameTraits::terms`].
pub const TERMS: [&str; 5] =
    ["unique_patterns", "ambiguous_spans", "one_word_spans", "repeated_roles", "spans_per_instance"];

impl FrameTraits {
    /// What the predictor weighs.
    pub fn terms(&self) -> [f64; 5] {
        [
            self.unique_patterns,
            self.ambiguous_spans,
            self.one_word_spans,
            self.repeated_roles,
            self.spans_per_instance,
        ]
    }
}

/// A linear model of a frame's exact F.
#[derive(Debug, Clone, PartialEq)]
pub struct Predictor<Weights = [f64; 6]> {
    /// The intercept, and the weight of each term.
    pub weights: Weights,
    /// Its error has the variance `a + b / instances`, since a small frame's F is itself uncertain.
    pub variance: [f64; 2],
}

impl Predictor {
    /// The table `predictor-weights` of the study `frame-uniformity`. Copy it anew when the default parser or a
    /// labeller changes.
    pub const BUILT_IN: Self =
        Self { weights: [0.7033, -0.3034, -0.1758, 0.1457, -0.1804, 0.0643], variance: [0.001044, 0.1204] };

    /// A smaller frame cannot fill ten folds.
    pub const FEWEST_INSTANCES: u64 = 10;
}

impl<Weights: AsRef<[f64]>> Predictor<Weights> {
    /// The expected F, and the ends of its 95% prediction interval.
    pub fn predict(&self, terms: &[f64], instances: u64) -> [f64; 3] {
        let f: f64 = self
            .weights
            .as_ref()
            .iter()
            .zip([1.0].iter().chain(terms))
            .map(|(weight, term)| weight * term)
            .sum();
        let half = Z_95 * (self.variance[0] + self.variance[1] / instances as f64).sqrt();
        [f, f - half, f + half].map(|f| f.clamp(0.0, 1.0))
    }
}

pub(super) fn traits(
    frame: &[FrameInstance],
    patterns: &[InstancePattern],
    roles: &[RoleConfusability],
) -> FrameTraits {
    let mut fine = FxHashMap::<&str, u64>::default();
    patterns.iter().for_each(|row| *fine.entry(&row.fine_pattern).or_default() += 1);
    let mut forms = FxHashMap::<_, BTreeMap<&str, u64>>::default();
    let (mut spans, mut one_word, mut repeated) = (0, 0, 0);
    for FrameInstance { elements, .. } in frame {
        for element in elements {
            *forms
                .entry((&element.function, &element.phrase_type))
                .or_default()
                .entry(&element.role)
                .or_default() += 1;
            spans += 1;
            one_word += u64::from(element.words.end == element.words.start + 1);
            repeated +=
                u64::from(elements.iter().filter(|other| other.role == element.role).nth(1).is_some());
        }
    }
    // A span has no vote on itself, so the commonest role must lead by two.
    let told_by_form = forms.values().map(|counts| {
        let (first, second) = counts
            .values()
            .fold((0, 0), |(first, second), &count| (count.max(first), count.min(first).max(second)));
        if first > second + 1 { first } else { 0 }
    });
    let (instances, per_span) = (frame.len() as f64, |count: u64| count as f64 / spans as f64);
    FrameTraits {
        frame: frame[0].frame.clone(),
        instances: frame.len() as u64,
        confusability: roles.iter().map(|role| role.confusability * per_span(role.spans)).sum(),
        unique_patterns: fine.values().filter(|&&count| count == 1).count() as f64 / instances,
        ambiguous_spans: per_span(spans - told_by_form.sum::<u64>()),
        one_word_spans: per_span(one_word),
        repeated_roles: per_span(repeated),
        spans_per_instance: spans as f64 / instances,
    }
}
