//! The tables that model-patterns writes. Errors lie between 0 and 1.

use diathesis_table::record;

record! {
    /// How well rules predict the patterns of one frame.
    PatternError("pattern-errors", 1) {
        /// The frame.
        frame: String,
        /// Its instances.
        instances: u64,
        /// Its different patterns.
        patterns: usize,
        /// The share of held-out instances that got a wrong pattern.
        error: f64,
        /// Its standard error over the folds.
        se: Option<f64>,
        /// The error of always giving the commonest pattern.
        baseline: f64,
        /// Weighted uniformity.
        wu: Option<f64>,
        /// The paper's instances, if it has the frame.
        published_instances: Option<u64>,
        /// The paper's error.
        published_error: Option<f64>,
        /// The paper's uniformity.
        published_wu: Option<f64>,
    }
}

record! {
    /// Whether error goes with uniformity or with size, across some frames.
    PatternTest("pattern-tests", 1) {
        /// `paper` for the paper's frames, or `all`.
        selection: String,
        /// Those of them with more instances than this.
        more_than: u64,
        /// How many they are.
        frames: usize,
        /// The error over all their instances.
        error: f64,
        /// The same for each frame's commonest pattern.
        baseline: f64,
        /// Kendall's tau of error with `wu`, over the frames that have one.
        tau_wu: Option<f64>,
        /// Its one-sided p-value for a tau below 0.
        p_wu: Option<f64>,
        /// Kendall's tau of error with the number of instances.
        tau_size: Option<f64>,
        /// Its one-sided p-value for a tau below 0.
        p_size: Option<f64>,
        /// The paper's `error`.
        published_error: Option<f64>,
        /// The paper's `baseline`.
        published_baseline: Option<f64>,
        /// The paper's `tau_wu`.
        published_tau_wu: Option<f64>,
        /// The paper's `tau_size`.
        published_tau_size: Option<f64>,
    }
}
