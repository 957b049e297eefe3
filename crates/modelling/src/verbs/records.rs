//! The tables that `model-verbs` writes. Rates and accuracies lie in 0..1.
//!
//! Tables join on `experiment`, the key of a row of [`Accuracy`].

use diathesis_table::record;

record! {
    /// The score of one learner on one task with one set of features.
    Accuracy("verb-accuracy", 1) {
        /// `all classes`, `unergative vs other` or `unaccusative vs object-drop`.
        task: String,
        /// The paper's features, separated by spaces, or the name of a set-up such as `extended`.
        features: String,
        /// `ed` or `all`.
        forms: String,
        /// The learner's name.
        learner: String,
        /// Such as `10-fold x 50` or `leave-one-out`.
        protocol: String,
        /// The share of verbs classified rightly: the mean over repeats.
        accuracy: f64,
        /// The paper's standard error, over repeats. It ignores that repeats share their verbs.
        se: Option<f64>,
        /// The share of the largest class.
        baseline: f64,
        /// The lower end of the 95% Wilson interval for this many verbs.
        low: f64,
        /// Its upper end.
        high: f64,
        /// The mean of the classes' accuracies.
        balanced_accuracy: f64,
        /// How often shuffled labels did as well.
        permutation_p: Option<f64>,
        /// The published accuracy of the same experiment.
        published: Option<f64>,
        /// The published standard error.
        published_se: Option<f64>,
        /// The number of verbs classified.
        verbs: usize,
        /// Whether a passive counted as transitive.
        passive_is_transitive: bool,
        /// `paper`, or the name of a set-up in the pipeline file.
        setup: String,
        /// Whether this row stands for its set-up. Each set-up has one such row.
        headline: bool,
        /// The row's key.
        experiment: String,
    }
}

record! {
    /// The accuracy on the verbs of one class.
    ClassAccuracy("verb-class-accuracy", 1) {
        /// The experiment.
        experiment: String,
        /// The class.
        class: String,
        /// Its verbs.
        verbs: usize,
        /// The share classified rightly.
        accuracy: f64,
        /// The published figure.
        published: Option<f64>,
    }
}

record! {
    /// A test of the difference between two experiments on the same folds.
    Comparison("verb-comparisons", 1) {
        /// Such as `feature sets`, `tree against rules` or `set-ups`. Holm's adjustment is within a family.
        family: String,
        /// What the first experiment is, in words.
        first: String,
        /// What the second is.
        second: String,
        /// The first accuracy minus the second.
        difference: f64,
        /// The paper's test: Student's two-sample t over the repeats.
        t: Option<f64>,
        /// Its two-sided p-value.
        p: Option<f64>,
        /// The Nadeau-Bengio corrected t over the folds.
        corrected_t: Option<f64>,
        /// Its two-sided p-value.
        corrected_p: Option<f64>,
        /// The corrected p-value after Holm's adjustment.
        holm_p: Option<f64>,
        /// Whether the paper found a difference.
        published_differs: Option<bool>,
        /// The first experiment.
        first_experiment: String,
        /// The second experiment.
        second_experiment: String,
    }
}

record! {
    /// Student's t-test of one feature between two classes.
    FeatureTest("verb-feature-tests", 1) {
        /// The set-up whose vectors were tested.
        setup: String,
        /// The feature.
        feature: String,
        /// One class.
        first: String,
        /// The other.
        second: String,
        /// The mean in the first class, over verbs that have a value.
        first_mean: Option<f64>,
        /// The mean in the second.
        second_mean: Option<f64>,
        /// The statistic.
        t: Option<f64>,
        /// Its two-sided p-value.
        p: Option<f64>,
        /// The p-value after Holm's adjustment within the set-up.
        holm_p: Option<f64>,
        /// Whether the paper found a difference.
        published_differs: Option<bool>,
    }
}

record! {
    /// One cell of the confusion matrix of a set-up's headline experiment.
    Confusion("verb-confusion", 1) {
        /// The set-up.
        setup: String,
        /// The verbs' class.
        class: String,
        /// The class they were given.
        predicted: String,
        /// How many verbs: the mean over repeats.
        verbs: f64,
        /// Their share of the class.
        share: f64,
        /// The experiment.
        experiment: String,
    }
}

record! {
    /// How one verb fared, while held out, in a set-up's headline experiment.
    VerbPrediction("verb-predictions", 1) {
        /// The set-up.
        setup: String,
        /// The lemma.
        verb: String,
        /// Its class.
        class: String,
        /// Its tokens.
        n: u64,
        /// The class it was given most often; the commonest wrong one, if half of the repeats or more were wrong.
        predicted: String,
        /// The share of repeats in which it was given a wrong class.
        error_rate: f64,
        /// The experiment.
        experiment: String,
    }
}

record! {
    /// One line of a model trained on all of a set-up's verbs.
    ModelLine("verb-models", 1) {
        /// The set-up.
        setup: String,
        /// `tree` or `rules`.
        model: String,
        /// The line's number, from 1.
        line: usize,
        /// How deep in the tree it lies, from 0. Rules are at 0.
        depth: usize,
        /// The condition, such as `intr > 0.61 and caus <= 0.02`, or `otherwise`.
        condition: String,
        /// The class of a leaf or rule.
        class: Option<String>,
        /// The training verbs that it covers.
        verbs: Option<usize>,
        /// Those of another class.
        errors: Option<usize>,
        /// Laplace's estimate of its accuracy.
        confidence: Option<f64>,
    }
}

record! {
    /// A verb's place on the first two principal components of a set-up's scaled features.
    MapPoint("verb-map", 1) {
        /// The set-up.
        setup: String,
        /// The lemma.
        verb: String,
        /// Its class.
        class: String,
        /// Its tokens.
        n: u64,
        /// The first component.
        x: f64,
        /// The second.
        y: f64,
        /// The share of the variance along `x`.
        x_variance: f64,
        /// The share along `y`.
        y_variance: f64,
    }
}

record! {
    /// One feature of a set-up, and the vectors that it was read from.
    SetupFeature("verb-setups", 1) {
        /// The set-up.
        setup: String,
        /// The feature: a column of the vectors.
        feature: String,
        /// `ed` or `all`.
        forms: String,
        /// Whether a passive counted as transitive.
        passive_is_transitive: bool,
        /// The verbs with no value, which get the training verbs' mean.
        missing: usize,
        /// The words that were counted.
        words: u64,
        /// The words that the paper counted.
        published_words: Option<u64>,
    }
}

record! {
    /// Experiments that were not run.
    Skipped("verb-skipped", 1) {
        /// Which.
        experiments: String,
        /// Why.
        reason: String,
    }
}

record! {
    /// The accuracy of a set-up on one part of the corpus.
    PartAccuracy("verb-part-accuracy", 1) {
        /// The set-up.
        setup: String,
        /// The paper's features, or else the set-up's name.
        features: String,
        /// Its learner.
        learner: String,
        /// The kind of text, if the part is all of one kind.
        kind: Option<String>,
        /// The number of the draw, from 1, if the part is a random share of the sentences.
        draw: Option<u32>,
        /// That share, or else 1.
        share: f64,
        /// The part's words.
        words: u64,
        /// The median number of tokens of a verb.
        median_tokens: f64,
        /// Verbs with no token in this part.
        unseen_verbs: usize,
        /// The accuracy.
        accuracy: f64,
        /// The lower end of the 95% Wilson interval.
        low: f64,
        /// Its upper end.
        high: f64,
        /// The share of the largest class.
        baseline: f64,
    }
}

record! {
    /// A set-up's accuracy over the draws of one size. Draws of a large share have much text in common.
    SizeSpread("verb-size-spread", 1) {
        /// The set-up.
        setup: String,
        /// The paper's features, or else the set-up's name.
        features: String,
        /// Its learner.
        learner: String,
        /// The share of the corpus.
        share: f64,
        /// Its words.
        words: u64,
        /// How many times it was drawn.
        draws: usize,
        /// The mean accuracy.
        mean: f64,
        /// Its standard deviation over the draws.
        sd: Option<f64>,
        /// The accuracy on the worst draw.
        lowest: f64,
        /// The accuracy on the best.
        highest: f64,
    }
}
