//! The tables of the frame study's aggregate and uniformity stages.

use diathesis_table::record;

record! {
    /// A word in a frame.
    #[derive(Eq, PartialOrd, Ord)]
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
    /// A role that the annotation says is central to its frame.
    CoreRole("core-roles", 1) {
        /// The frame.
        frame: String,
        /// The role.
        role: String,
    }
}

record! {
    /// One instance and its pattern.
    InstancePattern("instance-patterns", 1) {
        /// The frame.
        frame: String,
        /// The verb.
        verb: String,
        /// The id of the annotation set.
        instance: u64,
        /// The set of its arguments with their functions, as in `Agent/SUBJ + Theme/COMP`, or `none`.
        pattern: String,
        /// All its elements with their functions and phrase types, as in `Agent/Ext/NP + Time/Dep/PP`.
        fine_pattern: String,
        /// Whether an argument is a subject.
        has_subject: bool,
        /// Whether one is a complement.
        has_complement: bool,
        /// Whether one is a modifier.
        has_modifier: bool,
    }
}

record! {
    /// A role of a frame.
    RoleConfusability("role-confusability", 1) {
        /// The frame.
        frame: String,
        /// The role.
        role: String,
        /// Whether it counts in the authors' patterns.
        is_argument: bool,
        /// The spans that bear it.
        spans: u64,
        /// The entropy of the roles that share its function, in bits, as a mean over those spans.
        confusability: f64,
    }
}

record! {
    /// What the prediction of a frame's F rests on.
    FrameTraits("frame-traits", 1) {
        /// The frame.
        frame: String,
        /// Its instances.
        instances: u64,
        /// The mean confusability of its roles' spans.
        confusability: f64,
        /// The share of its instances whose fine pattern no other has.
        unique_patterns: f64,
        /// The share of its spans whose role is not the commonest among the others of their function and phrase type.
        ambiguous_spans: f64,
        /// The share of its spans that are one word long.
        one_word_spans: f64,
        /// The share of its spans whose role the instance has more than once.
        repeated_roles: f64,
        /// The mean number of spans in an instance.
        spans_per_instance: f64,
    }
}

record! {
    /// A frame's measures. Version 1 took `nu` and `wu` from a centroid, and so has no migration.
    FrameMeasures("frames", 2) {
        /// The frame.
        frame: String,
        /// Its verbs that are frequent enough.
        verbs: u64,
        /// Their instances.
        sentences: u64,
        /// Normalised uniformity: the mean cosine over pairs of verbs. A frame with one verb has none.
        nu: Option<f64>,
        /// Weighted uniformity: that mean, weighted by the product of the two vectors' lengths.
        wu: Option<f64>,
        /// `nu` over the fine patterns.
        fine_nu: Option<f64>,
        /// `wu` over the fine patterns.
        fine_wu: Option<f64>,
        /// The mean confusability of its roles' spans, in bits.
        confusability: f64,
        /// The exact F that the study's labellers are expected to reach on it, if it is large enough to tell.
        predicted_f: Option<f64>,
        /// The lower end of the 95% prediction interval.
        predicted_low: Option<f64>,
        /// Its upper end.
        predicted_high: Option<f64>,
    }
}

record! {
    /// A frame's uniformity in one draw of the band sample. Version 1, too, used a centroid.
    SampleUniformity("sample-uniformity", 2) {
        /// The draw, from 1.
        seed: u64,
        /// The frame.
        frame: String,
        /// The verbs drawn.
        verbs: u64,
        /// The instances drawn.
        sentences: u64,
        /// Normalised uniformity.
        nu: Option<f64>,
        /// Weighted uniformity.
        wu: Option<f64>,
        /// The mean of `nu` when the instances are shuffled among the verbs.
        shuffled_nu: Option<f64>,
        /// The same for `wu`.
        shuffled_wu: Option<f64>,
        /// The entropy of the patterns drawn, in bits.
        entropy: f64,
        /// `core` or `fine`.
        grain: String,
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
