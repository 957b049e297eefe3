//! The tables that correlate reads and writes. F lies between 0 and 1.

use diathesis_table::record;

record! {
    /// A frame in one draw of the band sample: parsed spans, full features.
    FrameScore("frame-scores", 1) {
        /// The draw, from 1.
        seed: u64,
        /// The frame.
        frame: String,
        /// `maxent` or `mbl`.
        learner: String,
        /// F for the same role and span.
        exact_f: f64,
        /// F for the same role and a shared word.
        overlap_f: f64,
        /// Normalised uniformity.
        nu: Option<f64>,
        /// Weighted uniformity.
        wu: Option<f64>,
        /// `nu` with the instances shuffled among the verbs.
        shuffled_nu: Option<f64>,
        /// `wu` likewise.
        shuffled_wu: Option<f64>,
        /// The entropy of the frame's patterns, in bits.
        entropy: f64,
    }
}

record! {
    /// A frame's scores with full features, as means over the seeds. The lowest exact F comes first.
    FrameMean("frame-means", 1) {
        /// 1 for all of a frame's instances, 2 for the band sample.
        experiment: u32,
        /// `parsed` or `gold`.
        spans: String,
        /// `maxent` or `mbl`.
        learner: String,
        /// The frame.
        frame: String,
        /// Exact F.
        exact_f: f64,
        /// Overlap F.
        overlap_f: f64,
        /// Normalised uniformity.
        nu: Option<f64>,
        /// Weighted uniformity.
        wu: Option<f64>,
    }
}

record! {
    /// One model's F over all frames. For the band sample, each figure is the mean over the seeds.
    ScoreSummary("role-scores", 1) {
        /// 1 for all of a frame's instances, 2 for the band sample.
        experiment: u32,
        /// `parsed` or `gold`.
        spans: String,
        /// `full`, `reduced` for the weaker model, or `syntactic` for no lexical features.
        features: String,
        /// `maxent` or `mbl`.
        learner: String,
        /// `exact` or `overlap`.
        scoring: String,
        /// Frames.
        frames: u64,
        /// Instances, in one seed.
        instances: u64,
        /// The mean F of the frames.
        mean_f: f64,
        /// Its standard deviation across frames.
        sd_frames: Option<f64>,
        /// The standard deviation across folds, each pooled over all frames.
        sd_folds: Option<f64>,
        /// The standard deviation of `mean_f` across seeds.
        sd_seeds: Option<f64>,
    }
}

record! {
    /// Pearson's r between log F (parsed spans) and the log of a measure, across the frames of one seed.
    SeedCorrelation("correlations", 1) {
        /// The draw, from 1.
        seed: u64,
        /// `full`, or `reduced` for the weaker model.
        features: String,
        /// `maxent` or `mbl`.
        learner: String,
        /// `exact` or `overlap`.
        scoring: String,
        /// `nu`, `wu`, `shuffled_nu` or `shuffled_wu`.
        measure: String,
        /// What a partial correlation holds constant: `shuffled` or `entropy`. Else `nothing`.
        given: String,
        /// The frames used.
        frames: u64,
        /// The frames left out because their F or uniformity is 0, which has no logarithm, or they have one verb.
        zero_f: u64,
        /// The correlation; none with too few frames or no variation.
        r: Option<f64>,
        /// The one-sided p-value for r > 0.
        p: Option<f64>,
        /// The fitted line is ln F = `intercept` + `slope` ln measure. Partial correlations have none.
        intercept: Option<f64>,
        /// The slope of that line.
        slope: Option<f64>,
    }
}

record! {
    /// The spread of one kind of [`SeedCorrelation`] over the seeds.
    CorrelationSpread("correlation-spread", 1) {
        /// `full` or `reduced`.
        features: String,
        /// `maxent` or `mbl`.
        learner: String,
        /// `exact` or `overlap`.
        scoring: String,
        /// `nu`, `wu`, `shuffled_nu` or `shuffled_wu`.
        measure: String,
        /// `nothing`, `shuffled` or `entropy`.
        given: String,
        /// The seeds that gave an r.
        seeds: u64,
        /// Those on which it is significant.
        significant: u64,
        /// The mean r.
        mean_r: Option<f64>,
        /// Its standard deviation.
        sd_r: Option<f64>,
        /// The lowest r.
        min_r: Option<f64>,
        /// The highest r.
        max_r: Option<f64>,
    }
}

record! {
    /// Pearson's r between the two learners' log F, across the frames of one seed.
    LearnerAgreement("learner-agreement", 1) {
        /// The draw, from 1.
        seed: u64,
        /// `exact` or `overlap`.
        scoring: String,
        /// The frames where neither F is 0.
        frames: u64,
        /// The correlation.
        r: Option<f64>,
        /// The one-sided p-value for r > 0.
        p: Option<f64>,
    }
}

record! {
    /// One kind of correlation at one grain of patterns, over the learners, scorings and seeds with full features.
    GrainCorrelation("grain-correlations", 1) {
        /// `core` or `fine`.
        grain: String,
        /// `nu`, `wu`, `shuffled_nu` or `shuffled_wu`.
        measure: String,
        /// `nothing`, `shuffled` or `entropy`.
        given: String,
        /// The correlations.
        tests: usize,
        /// Those that are significant.
        significant: usize,
        /// Their mean.
        mean_r: Option<f64>,
    }
}
