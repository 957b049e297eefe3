//! The whole study, from vectors to tables.

use diathesis_table::Table;
use rayon::prelude::*;

use super::comparisons::{comparisons, feature_tests};
use super::dependence::part_accuracy;
use super::design::{Experiment, design, headlines};
use super::findings::findings;
use super::outcome::Outcome;
use super::vectors::{self, Labelled, WHOLE};
use super::{
    Accuracy, ClassAccuracy, Comparison, Confusion, FeatureTest, MapPoint, ModelLine, Params, PartAccuracy,
    SetupFeature, Skipped, VerbModelError, VerbPrediction,
};
use crate::verdicts::Findings;

/// A hundred features between every pair of more classes make tens of thousands of tests.
const MOST_TESTED_CLASSES: usize = 6;

/// Everything that the study found.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Results {
    /// A row for each experiment.
    pub accuracy: Vec<Accuracy>,
    /// A row for each experiment and class.
    pub class_accuracy: Vec<ClassAccuracy>,
    /// Tests between experiments.
    pub comparisons: Vec<Comparison>,
    /// Tests of each feature between classes.
    pub feature_tests: Vec<FeatureTest>,
    /// Each set-up's confusion matrix.
    pub confusion: Vec<Confusion>,
    /// How each verb fared in each set-up.
    pub predictions: Vec<VerbPrediction>,
    /// Each set-up's tree and rules.
    pub models: Vec<ModelLine>,
    /// Each set-up's map of the verbs.
    pub map: Vec<MapPoint>,
    /// Accuracy against corpus size.
    pub size_curve: Vec<PartAccuracy>,
    /// The published findings, with their verdicts.
    pub findings: Findings,
    /// Each set-up's features.
    pub setups: Vec<SetupFeature>,
    /// What was not run, and why.
    pub skipped: Vec<Skipped>,
}

/// Runs every experiment on the verbs that have a class. With fewer than two classes, it says so in
/// [`Results::skipped`] and runs none.
///
/// # Errors
///
/// If a parameter is out of range, the table lacks a column, a feature or the rows that an experiment needs,
/// or a learner fails.
pub fn study(table: &Table, params: &Params, seed: u64) -> Result<Results, VerbModelError> {
    params.check()?;
    // Reading every set-up first brings up a wrong feature name before any work is done.
    let read = |experiment: &Experiment| vectors::read(table, &experiment.setup, WHOLE);
    let verbs = headlines(params).iter().map(read).collect::<Result<Vec<_>, _>>()?.swap_remove(0);
    let classes = vectors::classes(&verbs).len();
    if classes < 2 {
        let reason =
            format!("classifying needs verbs of two classes or more, and the sampled verbs have {classes}");
        let skipped = vec![Skipped { experiments: "all".to_owned(), reason }];
        return Ok(Results { skipped, ..Results::default() });
    }

    let (experiments, skipped) = design(params, &Labelled::new(verbs)?);
    let run = |experiment: &Experiment| Outcome::run(experiment.clone(), read(experiment)?, params, seed);
    let outcomes = experiments.par_iter().map(run).collect::<Result<Vec<_>, _>>()?;
    let mut results = Results {
        accuracy: outcomes.iter().map(|outcome| outcome.score.clone()).collect(),
        class_accuracy: outcomes.iter().flat_map(Outcome::by_class).collect(),
        comparisons: comparisons(&outcomes),
        skipped,
        ..Results::default()
    };
    for headline in outcomes.iter().filter(|outcome| outcome.experiment.headline) {
        results.setups.extend(headline.features());
        if headline.experiment.setup.needs_valency() && classes > MOST_TESTED_CLASSES {
            results.skipped.push(Skipped {
                experiments: format!("tests of single features of {}", headline.experiment.setup_name),
                reason: format!(
                    "features of valency are tested between at most {MOST_TESTED_CLASSES} classes"
                ),
            });
        } else {
            results.feature_tests.extend(feature_tests(headline));
        }
        results.confusion.extend(headline.confusion());
        results.predictions.extend(headline.predictions());
        results.models.extend(headline.models(&params.settings())?);
        results.map.extend(headline.map());
        for share in vectors::shares(table, &headline.experiment.setup)? {
            results.size_curve.push(match share {
                WHOLE => headline.on_share(share),
                _ => part_accuracy(&headline.experiment, table, share, params, seed)?,
            });
        }
    }
    if params.paper {
        results.findings = findings(&outcomes, &results.comparisons, &results.feature_tests);
    }
    Ok(results)
}
