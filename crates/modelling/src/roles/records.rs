//! The tables that model-roles writes.

use diathesis_table::record;
use serde::{Deserialize, Serialize};

record! {
    /// What one learner got right in one test fold of one frame.
    ///
    /// Counts pool by addition. F is then `2 * exact / (gold + predicted)`, and likewise for `overlap`.
    #[derive(Serialize, Deserialize)]
    RoleCounts("role-counts", 1) {
        /// 1 for all of a frame's instances, 2 for the band sample.
        experiment: u32,
        /// The band sample's seed. Experiment 1 has none.
        seed: Option<u64>,
        /// The frame.
        frame: String,
        /// The test fold, from 1.
        fold: u32,
        /// `maxent` or `mbl`.
        learner: String,
        /// `parsed` when the model finds the spans, `gold` when it only names given ones.
        spans: String,
        /// `full`, `reduced` for the weaker model, or `syntactic` for no lexical features.
        features: String,
        /// Test instances.
        instances: u64,
        /// Gold roles, those that no candidate covers included.
        gold: u64,
        /// Predicted roles.
        predicted: u64,
        /// Predictions with a gold role's name and span.
        exact: u64,
        /// Predictions with a gold role's name and one of its words, matched one to one.
        overlap: u64,
    }
}

record! {
    /// One kind of mistake in a frame of the band sample: parsed spans, full features, all seeds together.
    #[derive(Serialize, Deserialize)]
    RoleConfusion("role-confusions", 1) {
        /// The frame.
        frame: String,
        /// `maxent` or `mbl`.
        learner: String,
        /// The gold role; none where a prediction shares no word with a missed gold role.
        gold_role: Option<String>,
        /// The predicted role; none where a gold role shares no word with a wrong prediction.
        predicted_role: Option<String>,
        /// How often it happened.
        count: u64,
    }
}

record! {
    /// One marked span of an example sentence from the band sample, predicted while it was held out.
    #[derive(Serialize, Deserialize)]
    RoleExample("role-examples", 1) {
        /// The frame.
        frame: String,
        /// The annotation set, which groups the rows of one example.
        instance: u64,
        /// The verb.
        verb: String,
        /// The sentence's words, with one space between each two and none inside a word.
        text: String,
        /// `target`, `gold`, or the learner that predicted the span.
        source: String,
        /// The role; empty for the target.
        role: String,
        /// The span's first word, from 0.
        start: u32,
        /// One past its last word.
        end: u32,
    }
}

record! {
    /// How well one role is named on gold spans, in Experiment 1.
    RoleScore("scores-by-role", 1) {
        /// The frame.
        frame: String,
        /// The role.
        role: String,
        /// `maxent` or `mbl`.
        learner: String,
        /// `full`, or `syntactic` for no lexical features.
        features: String,
        /// The spans that bear it.
        gold: u64,
        /// The spans that were given it.
        predicted: u64,
        /// Its F.
        f: f64,
    }
}
