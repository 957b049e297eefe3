//! The columns and rows that each main table prints.

use diathesis_table::{Table, TableError, Value};

use crate::view;

/// A column's name, or the two names of an interval; its heading, which may have two lines; and its format.
pub(super) type Field<'a> = (&'a str, &'a str, &'a str);

const VERB: Field<'_> = ("verb", "Verb", "text");
const CLASS: Field<'_> = ("class", "Class", "text");
const TOKENS: Field<'_> = ("n", "Tokens", "count");
const SETUP: Field<'_> = ("setup", "Set-up", "text");
const FEATURES: Field<'_> = ("features", "Features", "text");
const LEARNER: Field<'_> = ("learner", "Learner", "text");
const SCORING: Field<'_> = ("scoring", "Scoring", "text");
const FRAME: Field<'_> = ("frame", "Frame", "text");
const ACCURACY: Field<'_> = ("accuracy", "Correct\n(%)", "points");
const PUBLISHED: Field<'_> = ("published", "Paper\n(%)", "points");
const INTERVAL: Field<'_> = ("low|high", "95% CI", "points");
const CORRECTED: Field<'_> = ("corrected", "Cor-\nrected", "2");
const CORRECTED_INTERVAL: Field<'_> = ("corrected_low|corrected_high", "95% CI", "2");

/// A column that a table lacks, or that is empty, is left out.
#[rustfmt::skip]
pub(super) fn of(name: &str) -> Option<&'static [Field<'static>]> {
    Some(match name {
        "profile" | "norms" | "verb-vectors" => &[
            VERB, ("forms", "Forms", "text"), TOKENS, ("passive_share", "Passive", "2"), ("vbd", "Simple\npast", "2"),
            ("intr", "Intran-\nsitive", "2"), ("intr_low|intr_high", "95% CI", "2"), ("intr_corrected", "Cor-\nrected", "2"),
            ("caus", "Caus-\native", "2"), ("pro", "Pronoun\nsubject", "2"),
        ],
        "valency" | "valency-prepositions" => &[
            VERB, ("valency", "Valency", "text"), ("count", "Tokens", "count"), ("share", "Share", "2"),
            ("share_low|share_high", "95% CI", "2"), CORRECTED, CORRECTED_INTERVAL,
        ],
        "alternations" => &[
            VERB, ("alternation", "Alternation", "text"), ("first", "First side", "text"), ("n_first", "First", "count"),
            ("n_second", "Second", "count"), ("bias", "Bias", "2"), ("bias_low|bias_high", "95% CI", "2"), CORRECTED,
            CORRECTED_INTERVAL,
        ],
        "fillers" => &[
            VERB, ("slot", "Slot", "text"), ("preposition", "Preposition", "text"), ("role", "Role", "text"),
            ("lemma", "Filler", "text"), ("count", "Tokens", "count"), ("log_dice", "logDice", "1"),
        ],
        "corpus-sizes" => &[
            ("corpus", "Corpus", "text"), ("files", "Files", "count"), ("sentences", "Sentences", "count"),
            ("words", "Words", "count"), ("repeated", "Repeated", "count"), ("kept", "Counted", "count"),
        ],
        "accuracy" => &[
            ("task", "Task", "text"), FEATURES, ("forms", "Forms", "text"), LEARNER, ("protocol", "Protocol", "text"),
            ACCURACY, INTERVAL, PUBLISHED,
        ],
        "class-accuracy" => &[("experiment", "Experiment", "text"), CLASS, ("verbs", "Verbs", "count"), ACCURACY, PUBLISHED],
        "verb-confusion" => &[
            SETUP, CLASS, ("predicted", "Taken for", "text"), ("verbs", "Verbs", "1"), ("share", "Share (%)", "points"),
        ],
        "verb-predictions" => &[
            SETUP, VERB, CLASS, ("predicted", "Taken for", "text"), TOKENS, ("error_rate", "Wrong\n(%)", "points"),
        ],
        "verb-comparisons" => &[
            ("first", "First experiment", "text"), ("second", "Second experiment", "text"),
            ("difference", "Difference\n(points)", "points"), ("corrected_p", "p", "p"), ("holm_p", "Holm p", "p"),
        ],
        "feature-tests" => &[
            SETUP, ("feature", "Feature", "text"), ("first", "First class", "text"), ("second", "Second class", "text"),
            ("first_mean", "First\nmean", "2"), ("second_mean", "Second\nmean", "2"), ("holm_p", "Holm p", "p"),
        ],
        "size-curve" => &[
            SETUP, LEARNER, ("words", "Words", "count"), ("median_tokens", "Median\ntokens", "1"), ACCURACY, INTERVAL,
        ],
        "verb-findings" | "frame-findings" => &[
            ("finding", "Published finding", "text"), ("verdict", "Verdict", "text"), ("evidence", "Evidence", "text"),
            ("note", "Note", "text"),
        ],
        "role-scores" => &[
            ("experiment", "Exp.", "count"), ("spans", "Spans", "text"), FEATURES, LEARNER, SCORING,
            ("mean_f", "Mean F\n(%)", "points"), ("sd_frames", "SD over\nframes", "points"), ("frames", "Frames", "count"),
        ],
        "frame-means" | "frame-scores" => &[
            ("seed", "Draw", "count"), FRAME, ("experiment", "Exp.", "count"), ("spans", "Spans", "text"), FEATURES, LEARNER,
            ("exact_f", "Exact\nF (%)", "points"), ("overlap_f", "Overlap\nF (%)", "points"), ("nu", "nu", "2"), ("wu", "wu", "2"),
        ],
        "frames" => &[
            FRAME, ("verbs", "Verbs", "count"), ("sentences", "Instances", "count"), ("nu", "Uniformity\n(nu)", "3"),
            ("wu", "Weighted\n(wu)", "3"), ("confusability", "Confus-\nability", "2"), ("predicted_f", "Predicted\nF (%)", "points"),
            ("predicted_low|predicted_high", "95% PI", "points"),
        ],
        "pattern-errors" => &[
            FRAME, ("instances", "Instances", "count"), ("error", "Error\n(%)", "points"), ("published_error", "Paper\n(%)", "points"),
            ("wu", "wu", "2"), ("published_wu", "Paper's\nwu", "2"),
        ],
        "pattern-tests" => &[
            ("selection", "Frames", "text"), ("more_than", "Over", "count"), ("error", "Error\n(%)", "points"), ("tau_wu", "Tau,\nwu", "2"),
            ("p_wu", "p", "p"), ("published_tau_wu", "Paper", "2"), ("tau_size", "Tau,\nsize", "2"), ("published_tau_size", "Paper", "2"),
        ],
        "correlations" | "correlation-spread" => &[
            ("seed", "Draw", "count"), FEATURES, LEARNER, SCORING, ("measure", "Measure", "text"), ("given", "Controlled\nfor", "text"),
            ("r", "r", "2"), ("p", "p", "p"), ("mean_r", "Mean\nr", "2"), ("min_r|max_r", "Range", "2"),
        ],
        _ => return None,
    })
}

/// The table with the columns that its layout derives, and without the rows that would only crowd it.
pub(super) fn shown(name: &str, table: &Table) -> Result<Table, TableError> {
    let with = |column: &str, is_kept: fn(Value<'_>) -> bool| {
        let cells = table.column(column)?;
        Ok::<_, TableError>(Vec::from_iter((0..table.height()).filter(|&row| is_kept(cells.get(row)))))
    };
    match name {
        "profile" | "norms" => view::with_passive_share(table.clone()),
        "verb-vectors" => {
            let mut rows = with("share", |share| share == Value::Float(1.0))?;
            let transitive = table.values::<bool>("passive_is_transitive")?;
            rows.retain(|&row| transitive[row]);
            view::with_passive_share(table.take(&rows))
        }
        "alternations" => Ok(table.take(&with("bias", |bias| bias != Value::Null)?)),
        _ => Ok(table.clone()),
    }
}
