//! The tables of the band sample.

use diathesis_table::record;

record! {
    /// One instance in one draw of the band sample.
    SampledInstance("frame-sample", 1) {
        /// The draw, from 1. Its random numbers derive from this and the pipeline's seed.
        seed: u64,
        /// The frame.
        frame: String,
        /// The verb.
        verb: String,
        /// The band that the verb fills, from 1.
        band: u64,
        /// The id of the annotation set.
        instance: u64,
    }
}

record! {
    /// One frequency band.
    Band("bands", 1) {
        /// Its number, from 1.
        band: u64,
        /// The fewest instances that its verbs have, and so the number drawn from each.
        lower_bound: u64,
        /// The most; the last band has no end.
        upper_bound: Option<u64>,
        /// The verbs in this range, over all frames.
        verbs: u64,
        /// The lower bound in the paper.
        published_bound: Option<u64>,
    }
}

record! {
    /// A frame that has instances but cannot fill every band.
    LeftOutFrame("frames-left-out", 1) {
        /// The frame.
        frame: String,
        /// Its verbs that have instances.
        verbs: u64,
        /// Its instances.
        instances: u64,
        /// What it lacks.
        reason: String,
    }
}

record! {
    /// One step from all frames to the sample.
    FunnelStep("frame-funnel", 1) {
        /// What the frames have in common.
        step: String,
        /// How many there are.
        frames: u64,
        /// The nearest figure in the paper, which used an earlier FrameNet.
        published: Option<u64>,
    }
}
