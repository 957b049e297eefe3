//! A closer look at a set-up's headline experiment.

use std::cmp::Reverse;

use diathesis_learn::dense::{Learner, Model, Settings, plane};
use diathesis_learn::stats::median;

use super::outcome::{Outcome, confusions};
use super::paper::{PAPER, WORDS};
use super::{Confusion, MapPoint, ModelLine, PartAccuracy, SetupFeature, VerbModelError, VerbPrediction};

impl Outcome {
    fn setup(&self) -> String {
        self.experiment.setup_name.clone()
    }

    fn words(&self) -> u64 {
        self.verbs.verbs.first().map_or(0, |verb| verb.words)
    }

    fn class_of(&self, verb: usize) -> String {
        self.verbs.classes[self.verbs.examples.labels()[verb]].clone()
    }

    pub(super) fn features(&self) -> Vec<SetupFeature> {
        let row = |(column, feature): (usize, &String)| SetupFeature {
            setup: self.setup(),
            feature: feature.clone(),
            forms: self.score.forms.clone(),
            passive_is_transitive: self.score.passive_is_transitive,
            missing: self.verbs.verbs.iter().filter(|verb| verb.values[column].is_none()).count(),
            words: self.words(),
            published_words: (self.experiment.setup_name == PAPER).then_some(WORDS),
        };
        self.experiment.setup.features.iter().enumerate().map(row).collect()
    }

    pub(super) fn confusion(&self) -> Vec<Confusion> {
        let mut cells = Vec::new();
        for (class, given) in self.verbs.classes.iter().zip(confusions(&self.verbs, &self.repeats)) {
            let total: usize = given.iter().sum();
            cells.extend(self.verbs.classes.iter().zip(given).map(|(predicted, count)| Confusion {
                setup: self.setup(),
                class: class.clone(),
                predicted: predicted.clone(),
                verbs: count as f64 / self.repeats.len() as f64,
                share: count as f64 / total as f64,
                experiment: self.score.experiment.clone(),
            }));
        }
        cells
    }

    pub(super) fn predictions(&self) -> Vec<VerbPrediction> {
        let row = |(at, &label): (usize, &usize)| {
            let mut votes = vec![0_usize; self.verbs.classes.len()];
            self.repeats.iter().for_each(|repeat| votes[repeat.predicted[at]] += 1);
            // Its own class can have the most votes, and yet no more than half of them.
            let is_mistaken = 2 * votes[label] <= self.repeats.len();
            let given = (0..votes.len()).filter(|&class| !is_mistaken || class != label);
            let commonest = given.min_by_key(|&class| Reverse(votes[class])).unwrap_or(label);
            VerbPrediction {
                setup: self.setup(),
                verb: self.verbs.verbs[at].verb.clone(),
                class: self.class_of(at),
                n: self.verbs.verbs[at].n,
                predicted: self.verbs.classes[commonest].clone(),
                error_rate: (self.repeats.len() - votes[label]) as f64 / self.repeats.len() as f64,
                experiment: self.score.experiment.clone(),
            }
        };
        self.verbs.examples.labels().iter().enumerate().map(row).collect()
    }

    /// C4.5's tree and rules, learnt from all the verbs.
    pub(super) fn models(&self, settings: &Settings) -> Result<Vec<ModelLine>, VerbModelError> {
        let mut rows = Vec::new();
        for (name, learner) in [("tree", Learner::RulesTree), ("rules", Learner::Rules)] {
            let lines =
                Model::fit(learner, settings, &self.verbs.examples)?.lines(&self.experiment.setup.features);
            rows.extend(lines.into_iter().enumerate().map(|(at, line)| ModelLine {
                setup: self.setup(),
                model: name.to_owned(),
                line: at + 1,
                depth: line.depth,
                condition: line.condition,
                class: line.outcome.map(|outcome| self.verbs.classes[outcome.class].clone()),
                verbs: line.outcome.map(|_| line.cases),
                errors: line.outcome.map(|_| line.errors),
                confidence: line.outcome.map(|outcome| outcome.confidence),
            }));
        }
        Ok(rows)
    }

    pub(super) fn map(&self) -> Vec<MapPoint> {
        let plane = plane(&self.verbs.examples);
        let [x_variance, y_variance] = plane.variance;
        let point = |(at, [x, y]): (usize, [f64; 2])| MapPoint {
            setup: self.setup(),
            verb: self.verbs.verbs[at].verb.clone(),
            class: self.class_of(at),
            n: self.verbs.verbs[at].n,
            x,
            y,
            x_variance,
            y_variance,
        };
        plane.points.into_iter().enumerate().map(point).collect()
    }

    pub(super) fn on_share(&self, share: f64) -> PartAccuracy {
        let tokens: Vec<_> = self.verbs.verbs.iter().map(|verb| verb.n as f64).collect();
        PartAccuracy {
            setup: self.setup(),
            features: self.score.features.clone(),
            learner: self.score.learner.clone(),
            kind: None,
            draw: None,
            share,
            words: self.words(),
            median_tokens: median(&tokens).unwrap_or(0.0),
            unseen_verbs: self.verbs.verbs.iter().filter(|verb| verb.n == 0).count(),
            accuracy: self.score.accuracy,
            low: self.score.low,
            high: self.score.high,
            baseline: self.score.baseline,
        }
    }
}
