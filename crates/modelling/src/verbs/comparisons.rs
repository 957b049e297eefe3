//! Tests of differences: between experiments, and between classes in each feature.

use diathesis_learn::dense::Learner;
use diathesis_learn::stats::{TTest, corrected_t, holm, mean, student_t};

use super::design::{Experiment, Task};
use super::outcome::{Outcome, accuracies, find};
use super::paper::{CLASSES, FEATURE_SETS, FIVE, FOUR, PAPER};
use super::published;
use super::vectors::Labelled;
use super::{Comparison, FeatureTest};

pub(super) const TREE_AGAINST_RULES: &str = "tree against rules";

/// Every pair of items, each once and in order.
pub(super) fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().flat_map(|(at, first)| items[at + 1..].iter().map(move |second| (first, second)))
}

/// Nadeau and Bengio's test of the first's accuracy less the second's, over every fold of every repeat.
pub(super) fn corrected_test(first: &Outcome, second: &Outcome) -> Option<TTest> {
    let pairs = first.repeats.iter().zip(&second.repeats);
    let folds = pairs.flat_map(|(first, second)| first.fold_accuracies.iter().zip(&second.fold_accuracies));
    corrected_t(&Vec::from_iter(folds.map(|(a, b)| a - b)), first.repeats.first()?.fold_accuracies.len())
}

/// Each class, with the values that its verbs have for one feature.
pub(super) fn values_by_class(verbs: &Labelled, column: usize) -> Vec<(&String, Vec<f64>)> {
    let mut by_class: Vec<_> = verbs.classes.iter().map(|class| (class, Vec::new())).collect();
    for (verb, &label) in verbs.verbs.iter().zip(verbs.examples.labels()) {
        by_class[label].1.extend(verb.values[column]);
    }
    by_class
}

fn compare(family: &str, first: &Outcome, second: &Outcome) -> Comparison {
    let corrected = corrected_test(first, second);
    let papers = student_t(&accuracies(&first.repeats), &accuracies(&second.repeats));
    let name = |outcome: &Outcome| format!("{} ({})", outcome.score.features, outcome.score.learner);
    Comparison {
        family: family.to_owned(),
        first: name(first),
        second: name(second),
        difference: first.score.accuracy - second.score.accuracy,
        t: papers.map(|test| test.t),
        p: papers.map(|test| test.p),
        corrected_t: corrected.map(|test| test.t),
        corrected_p: corrected.map(|test| test.p),
        holm_p: None,
        published_differs: None,
        first_experiment: first.score.experiment.clone(),
        second_experiment: second.score.experiment.clone(),
    }
}

fn adjusted(family: impl Iterator<Item = Comparison>) -> Vec<Comparison> {
    let family: Vec<_> = family.collect();
    let adjusted = holm(&family.iter().map(|test| test.corrected_p).collect::<Vec<_>>());
    family.into_iter().zip(adjusted).map(|(test, holm_p)| Comparison { holm_p, ..test }).collect()
}

/// The paper's comparisons, and those between the set-ups.
pub(super) fn comparisons(outcomes: &[Outcome]) -> Vec<Comparison> {
    let between = |family, first: Experiment, second: Experiment, differs: Option<bool>| {
        let (first, second) = (find(outcomes, &first)?, find(outcomes, &second)?);
        Some(Comparison {
            published_differs: first.score.published.and(differs),
            ..compare(family, first, second)
        })
    };
    let rules = |features| Experiment::paper(features, Learner::Rules);
    let sets = pairs(&FEATURE_SETS).filter_map(|(&a, &b)| {
        between("feature sets", rules(a), rules(b), Some(published::sets_differ(a, b)))
    });
    let forms = FEATURE_SETS.into_iter().filter_map(|set| {
        between(TREE_AGAINST_RULES, rules(set), Experiment::paper(set, Learner::RulesTree), Some(false))
    });
    let task = Task::UnaccusativeVsObjectDrop;
    let pair = between(task.name(), Experiment::pair(task, FIVE), Experiment::pair(task, FOUR), None);
    let headlines: Vec<_> = outcomes.iter().filter(|outcome| outcome.experiment.headline).collect();
    let setups = pairs(&headlines).map(|(earlier, later)| compare("set-ups", later, earlier));
    [adjusted(sets), adjusted(forms), adjusted(pair.into_iter()), adjusted(setups)].concat()
}

/// Each of a set-up's features between each pair of classes.
pub(super) fn feature_tests(headline: &Outcome) -> Vec<FeatureTest> {
    let Outcome { experiment, verbs, .. } = headline;
    let comparable = experiment.setup_name == PAPER && verbs.has_classes(&CLASSES);
    let mut tests = Vec::new();
    for (column, feature) in experiment.setup.features.iter().enumerate() {
        let by_class = values_by_class(verbs, column);
        tests.extend(pairs(&by_class).map(|((first, first_values), (second, second_values))| {
            let test = student_t(first_values, second_values);
            FeatureTest {
                setup: experiment.setup_name.clone(),
                feature: feature.clone(),
                first: (*first).clone(),
                second: (*second).clone(),
                first_mean: mean(first_values),
                second_mean: mean(second_values),
                t: test.map(|test| test.t),
                p: test.map(|test| test.p),
                holm_p: None,
                published_differs: published::separates(feature, [first, second]).filter(|_| comparable),
            }
        }));
    }
    let adjusted = holm(&tests.iter().map(|test| test.p).collect::<Vec<_>>());
    tests.into_iter().zip(adjusted).map(|(test, holm_p)| FeatureTest { holm_p, ..test }).collect()
}
