//! The cross-validation that a page adds for a verb list with classes.

use std::collections::BTreeSet;

use diathesis_features::verbs::{Counter, Switches, Transitivity};
use diathesis_modelling::verbs::{self as modelling, Params, Setup, VerbModelError, study};
use diathesis_table::{Column, Table};

/// The seed of a page's folds.
pub(super) const SEED: u64 = 1;

/// Beyond these, cross-validation would take far longer than the counting.
const MOST_VERBS: usize = 1000;
const MOST_CLASSES: usize = 12;

/// How well the five rates predict the classes of the verb list, if it has any.
pub(super) fn tables(profile: &Table, counter: &Counter, words: u64) -> Vec<(&'static str, Table)> {
    let Ok(classes) = profile.values::<Option<String>>("class") else { return Vec::new() };
    let not_run = |reason: String| {
        let row = modelling::Skipped { experiments: "predicting the classes".to_owned(), reason };
        vec![("verb-skipped", Table::from_rows(&[row]))]
    };
    let classes: Vec<_> = classes.into_iter().flatten().collect();
    if counter.by().is_some() {
        return not_run("it needs one row for each verb, so leave out --by".to_owned());
    }
    if classes.len() > MOST_VERBS || classes.iter().collect::<BTreeSet<_>>().len() > MOST_CLASSES {
        return not_run(format!("over {MOST_VERBS} verbs or {MOST_CLASSES} classes; use a pipeline"));
    }
    let found = match cross_validate(profile, counter.switches, words) {
        Ok(found) => found,
        Err(error) => return not_run(error.to_string()),
    };
    vec![
        ("accuracy", Table::from_rows(&found.accuracy)),
        ("class-accuracy", Table::from_rows(&found.class_accuracy)),
        ("feature-tests", Table::from_rows(&found.feature_tests)),
        ("verb-confusion", Table::from_rows(&found.confusion)),
        ("verb-predictions", Table::from_rows(&found.predictions)),
        ("verb-models", Table::from_rows(&found.models)),
        ("verb-setups", Table::from_rows(&found.setups)),
    ]
}

fn cross_validate(
    profile: &Table,
    switches: Switches,
    words: u64,
) -> Result<modelling::Results, VerbModelError> {
    let forms = switches.forms;
    let passive_is_transitive = switches.passives != Transitivity::Intransitive;
    let rows = profile.height();
    let vectors = profile
        .clone()
        .with("forms", Column::of(vec![forms.as_str().to_owned(); rows]))?
        .with("passive_is_transitive", Column::of(vec![passive_is_transitive; rows]))?
        .with("share", Column::of(vec![1.0; rows]))?
        .with("words", Column::of(vec![words; rows]))?;
    let setup = Setup { features: Setup::paper().features, forms, passive_is_transitive, ..Setup::default() };
    let params = Params {
        paper: false,
        learners: vec![setup.learner, Setup::paper().learner],
        setups: [("norms".to_owned(), setup)].into(),
        repeats: 10,
        permutations: 0,
        ..Params::default()
    };
    study(&vectors, &params, SEED)
}
