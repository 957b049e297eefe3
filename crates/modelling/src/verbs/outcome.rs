//! Running one experiment, and scoring it.

use diathesis_learn::dense::{Protocol, Repeat, cross_validate, shuffled_accuracies};
use diathesis_learn::stats::{mean, permutation_p, standard_error, wilson};

use super::design::{Experiment, Scheme, Task};
use super::paper::CLASSES;
use super::published::{self, Figure};
use super::vectors::{Labelled, Vector};
use super::{Accuracy, ClassAccuracy, Params, VerbModelError};

/// An experiment that has been run.
pub(super) struct Outcome {
    pub experiment: Experiment,
    /// The verbs of the first sample. The others, if any, have the same labels in the same order.
    pub verbs: Labelled,
    /// The repeats of every sample.
    pub repeats: Vec<Repeat>,
    pub score: Accuracy,
    figure: Option<Figure>,
}

impl Outcome {
    /// Cross-validates on `vectors`. Headline and published experiments also get a permutation test.
    pub fn run(
        experiment: Experiment,
        vectors: Vec<Vector>,
        params: &Params,
        seed: u64,
    ) -> Result<Self, VerbModelError> {
        let Experiment { setup, task, scheme, .. } = &experiment;
        let _span =
            tracing::debug_span!("experiment", features = experiment.features(), %setup.learner).entered();
        let missing = || VerbModelError::NoVectors {
            forms: setup.forms.as_str(),
            passive_is_transitive: setup.passive_is_transitive,
        };
        if vectors.iter().all(|verb| verb.class.is_none()) {
            return Err(missing());
        }
        let all = Labelled::new(vectors)?;
        let figure = published::figure(&experiment).filter(|_| all.has_classes(&CLASSES));
        let tested = experiment.headline || figure.is_some() || *task != Task::All;

        let samples = task.samples(&all.verbs, params.samples, seed).into_iter().map(Labelled::new);
        let samples = samples.collect::<Result<Vec<_>, _>>()?;
        let verbs = samples.first().cloned().ok_or_else(missing)?;
        let (folds, count) = match scheme {
            Scheme::Full => (params.folds.min(verbs.verbs.len()), params.repeats),
            Scheme::Short => (params.folds.min(verbs.verbs.len()), params.short_repeats),
            Scheme::LeaveOneOut => (verbs.verbs.len(), 1),
        };
        let shuffles = if tested { params.permutations.div_ceil(samples.len()) } else { 0 };
        let settings = setup.settings(params.settings());
        let (mut repeats, mut null) = (Vec::new(), Vec::new());
        for (at, sample) in samples.iter().enumerate() {
            // The name leaves out features and learner, so that they are compared on the same folds.
            let protocol = Protocol { folds, repeats: count, seed, name: &format!("{}/{at}", task.name()) };
            repeats.extend(cross_validate(setup.learner, &settings, &sample.examples, protocol)?);
            let protocol = Protocol { repeats: shuffles, ..protocol };
            null.extend(shuffled_accuracies(setup.learner, &settings, &sample.examples, protocol)?);
        }

        let mut protocol = if *scheme == Scheme::LeaveOneOut {
            "leave-one-out".to_owned()
        } else {
            format!("{folds}-fold x {count}")
        };
        if samples.len() > 1 {
            protocol += &format!(" x {} samples", samples.len());
        }
        if !setup.passive_is_transitive {
            protocol += ", passives not transitive";
        }
        let mut score = score(&experiment, protocol, &verbs, &repeats);
        score.permutation_p = permutation_p(score.accuracy, &null);
        score.published = figure.map(|figure| figure.accuracy);
        score.published_se = figure.and_then(|figure| figure.se);
        Ok(Self { experiment, verbs, repeats, score, figure })
    }

    pub fn by_class(&self) -> Vec<ClassAccuracy> {
        let (recalls, sizes) = (recalls(&self.verbs, &self.repeats), self.verbs.examples.class_sizes());
        let row = |(label, class): (usize, &String)| ClassAccuracy {
            experiment: self.score.experiment.clone(),
            class: class.clone(),
            verbs: sizes[label],
            accuracy: recalls[label],
            published: self.figure.and_then(|figure| figure.of_class(class)),
        };
        self.verbs.classes.iter().enumerate().map(row).collect()
    }
}

pub(super) fn find<'a>(outcomes: &'a [Outcome], experiment: &Experiment) -> Option<&'a Outcome> {
    outcomes.iter().find(|outcome| outcome.experiment == *experiment)
}

pub(super) fn accuracies(repeats: &[Repeat]) -> Vec<f64> {
    repeats.iter().map(|repeat| repeat.accuracy).collect()
}

/// For each class, how often its verbs were given each class, summed over the repeats.
pub(super) fn confusions(verbs: &Labelled, repeats: &[Repeat]) -> Vec<Vec<usize>> {
    let mut counts = vec![vec![0; verbs.classes.len()]; verbs.classes.len()];
    for repeat in repeats {
        for (&label, &predicted) in verbs.examples.labels().iter().zip(&repeat.predicted) {
            counts[label][predicted] += 1;
        }
    }
    counts
}

fn recalls(verbs: &Labelled, repeats: &[Repeat]) -> Vec<f64> {
    let recall =
        |(label, given): (usize, &Vec<usize>)| given[label] as f64 / given.iter().sum::<usize>() as f64;
    confusions(verbs, repeats).iter().enumerate().map(recall).collect()
}

fn score(experiment: &Experiment, protocol: String, verbs: &Labelled, repeats: &[Repeat]) -> Accuracy {
    let accuracies = accuracies(repeats);
    let accuracy = mean(&accuracies).unwrap_or(0.0);
    let (low, high) = wilson(accuracy, verbs.verbs.len() as f64);
    let (task, features) = (experiment.task.name(), experiment.features());
    let (forms, learner) = (experiment.setup.forms.as_str(), experiment.setup.learner.name());
    Accuracy {
        experiment: [task, &features, forms, learner, &protocol].join(" / "),
        task: task.to_owned(),
        features,
        forms: forms.to_owned(),
        learner: learner.to_owned(),
        protocol,
        accuracy,
        se: standard_error(&accuracies),
        baseline: verbs.baseline(),
        low,
        high,
        balanced_accuracy: mean(recalls(verbs, repeats)).unwrap_or(0.0),
        permutation_p: None,
        published: None,
        published_se: None,
        verbs: verbs.verbs.len(),
        passive_is_transitive: experiment.setup.passive_is_transitive,
        setup: experiment.setup_name.clone(),
        headline: experiment.headline,
    }
}
