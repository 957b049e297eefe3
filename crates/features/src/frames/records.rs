//! The tables of the frame study's aggregate and uniformity stages.

use diathesis_table::record;

record! {
    /// One lexical-unit file.
    Unit("lexical-units", 1) {
        /// The frame.
        frame: String,
        /// The name, such as `melt.v`.
        unit: String,
        /// Whether it is a verb. Other units are not read.
        is_verb: bool,
    }
}

record! {
    /// The annotation sets of verbs that are no instances for one reason.
    Dropped("frame-drops", 1) {
        /// The reason, worded to follow "annotation sets".
        reason: String,
        /// How many sets.
        count: u64,
    }
}

record! {
    /// A frame's uniformity over all instances of its verbs that are frequent enough.
    FrameUniformity("frames", 1) {
        /// The frame.
        frame: String,
        /// Those verbs.
        verbs: u64,
        /// Their instances.
        sentences: u64,
        /// Normalised uniformity: the verbs' mean cosine with the frame's centroid.
        nu: f64,
        /// Weighted uniformity: that mean, weighted by the verbs' instances.
        wu: f64,
    }
}

record! {
    /// A frame's uniformity in one draw of the band sample.
    SampleUniformity("sample-uniformity", 1) {
        /// The draw, from 1.
        seed: u64,
        /// The frame.
        frame: String,
        /// The verbs drawn.
        verbs: u64,
        /// The instances drawn.
        sentences: u64,
        /// Normalised uniformity.
        nu: f64,
        /// Weighted uniformity.
        wu: f64,
        /// The mean of `nu` when the instances are shuffled among the verbs.
        shuffled_nu: f64,
        /// The same for `wu`.
        shuffled_wu: f64,
        /// The entropy of the patterns drawn, in bits.
        entropy: f64,
    }
}

record! {
    /// One of the commonest patterns of a verb that some draw holds, over all the verb's instances.
    VerbPattern("verb-patterns", 1) {
        /// The frame.
        frame: String,
        /// The verb.
        verb: String,
        /// All its instances.
        instances: u64,
        /// The pattern's rank, from 1.
        rank: u64,
        /// The pattern.
        pattern: String,
        /// The instances that have it.
        count: u64,
    }
}
