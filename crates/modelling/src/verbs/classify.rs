//! Predicting the classes of new verbs.

use diathesis_learn::dense::{Model, Protocol, Settings, cross_validate};
use diathesis_learn::stats::mean;
use diathesis_table::{Table, record};
use rayon::prelude::*;

use super::outcome::accuracies;
use super::vectors::{self, Labelled, Vector, WHOLE};
use super::{Setup, VerbModelError};

/// How the model's accuracy on its own training verbs is estimated.
const CHECK: Protocol<'static> = Protocol { folds: 10, repeats: 5, seed: 1, name: "classify" };

record! {
    /// The predicted class of one verb.
    Classified("verb-classes", 1) {
        /// The lemma.
        verb: String,
        /// The class. Empty for a verb with no tokens.
        class: Option<String>,
        /// The model's estimate that it is right. It does not allow for a small `n`.
        confidence: Option<f64>,
        /// The verb's tokens.
        n: u64,
        /// `no tokens` or `few tokens`, where the evidence is too thin to trust.
        flag: Option<String>,
        /// The rule or the features that decided.
        reason: Option<String>,
        /// Its class in the training list. Such a verb is classified by a model trained without it.
        listed_class: Option<String>,
    }
}

/// Predictions, and what they rest on.
#[derive(Debug, Clone, PartialEq)]
pub struct Classification {
    /// The verbs asked for, in the order given.
    pub verbs: Vec<Classified>,
    /// Each class that was learnt, with its number of training verbs.
    pub classes: Vec<(String, usize)>,
    /// The training verbs that were left out because they have no tokens.
    pub unseen: Vec<String>,
    /// The cross-validated accuracy on the other training verbs.
    pub accuracy: f64,
    /// The share of their largest class.
    pub baseline: f64,
}

/// Learns from the vectors that have a class, and classifies `targets`. Those with fewer than
/// `min_tokens` tokens are flagged.
///
/// # Errors
///
/// If the table lacks a column or a feature of the set-up, fewer than two classes have verbs with tokens, or
/// the learner fails.
pub fn classify(
    table: &Table,
    targets: &[String],
    setup: &Setup,
    min_tokens: u64,
) -> Result<Classification, VerbModelError> {
    let (seen, unseen): (Vec<_>, Vec<_>) =
        vectors::read(table, setup, WHOLE)?.into_iter().partition(|verb| verb.n > 0);
    let classes = vectors::classes(&seen).len();
    if classes < 2 {
        return Err(VerbModelError::TooFewClasses(classes));
    }
    let (settings, training) = (setup.settings(Settings::default()), Labelled::new(seen.clone())?);
    let model = Model::fit(setup.learner, &settings, &training.examples)?;

    let predict = |verb: &Vector, model: &Model, training: &Labelled| {
        let prediction = model.predict(&verb.values);
        Classified {
            verb: verb.verb.clone(),
            class: Some(training.classes[prediction.class].clone()),
            confidence: Some(prediction.confidence),
            n: verb.n,
            flag: (verb.n < min_tokens).then(|| "few tokens".to_owned()),
            reason: Some(model.explain(&verb.values, &setup.features)),
            listed_class: verb.class.clone(),
        }
    };
    let row = |target: &String| match named(&seen, target) {
        None => Ok(without_tokens(target, named(&unseen, target))),
        Some(verb) if verb.class.is_none() => Ok(predict(verb, &model, &training)),
        Some(verb) => {
            let others = Labelled::new(
                training.verbs.iter().filter(|other| other.verb != *target).cloned().collect(),
            )?;
            Ok(predict(verb, &Model::fit(setup.learner, &settings, &others.examples)?, &others))
        }
    };
    let repeats = cross_validate(setup.learner, &settings, &training.examples, CHECK)?;
    Ok(Classification {
        verbs: targets.par_iter().map(row).collect::<Result<_, VerbModelError>>()?,
        classes: training.classes.iter().cloned().zip(training.examples.class_sizes()).collect(),
        unseen: unseen.into_iter().filter(|verb| verb.class.is_some()).map(|verb| verb.verb).collect(),
        accuracy: mean(accuracies(&repeats)).unwrap_or(0.0),
        baseline: training.baseline(),
    })
}

fn named<'a>(sorted: &'a [Vector], lemma: &str) -> Option<&'a Vector> {
    sorted.get(sorted.binary_search_by(|verb| verb.verb.as_str().cmp(lemma)).ok()?)
}

fn without_tokens(lemma: &str, vector: Option<&Vector>) -> Classified {
    Classified {
        verb: lemma.to_owned(),
        class: None,
        confidence: None,
        n: 0,
        flag: Some("no tokens".to_owned()),
        reason: None,
        listed_class: vector.and_then(|verb| verb.class.clone()),
    }
}
