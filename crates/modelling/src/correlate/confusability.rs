//! The test of Erk and Padó (2005): are confusable roles named worse, with and without lexical features?

use std::collections::BTreeMap;

use diathesis_features::frames::RoleConfusability;
use diathesis_learn::correlation::{partial, pearson};
use diathesis_table::record;

use crate::roles::RoleScore;

/// The F of a role with fewer spans is mostly noise.
const FEWEST_SPANS: u64 = 20;

record! {
    /// The correlation of a role's F on gold spans with its confusability.
    ConfusabilityTest("confusability-tests", 1) {
        /// `maxent` or `mbl`.
        learner: String,
        /// `full`, or `syntactic` for no lexical features.
        features: String,
        /// The roles with enough spans, of all frames.
        roles: usize,
        /// Pearson's r.
        r: Option<f64>,
        /// The same with the log of the role's spans held constant, and so the amount of training.
        partial_r: Option<f64>,
        /// Its one-sided p-value for a correlation below 0.
        p: Option<f64>,
    }
}

/// One test for each learner and set of features.
pub fn confusability_tests(scores: &[RoleScore], roles: &[RoleConfusability]) -> Vec<ConfusabilityTest> {
    let roles = BTreeMap::from_iter(roles.iter().map(|row| ((&row.frame, &row.role), row.confusability)));
    let mut models = BTreeMap::<_, (Vec<_>, Vec<_>, Vec<_>)>::new();
    for score in scores.iter().filter(|score| score.gold >= FEWEST_SPANS) {
        let point =
            roles.get(&(&score.frame, &score.role)).map(|&bits| (bits, score.f, (score.gold as f64).ln()));
        models.entry((&score.learner, &score.features)).or_default().extend(point);
    }
    let rows = models.into_iter().map(|((learner, features), (bits, f, training))| {
        let (partial_r, p) = partial(&bits, &f, &training).map(|found| (found.r, 1.0 - found.p)).unzip();
        let r = pearson(&bits, &f).map(|found| found.r);
        ConfusabilityTest {
            learner: learner.clone(),
            features: features.clone(),
            roles: f.len(),
            r,
            partial_r,
            p,
        }
    });
    rows.collect()
}
