//! Training a learner on candidates, and turning its scores into roles that do not overlap.

use diathesis_learn::sparse::{Example, Maxent, Mbl, Prediction};
use diathesis_tuples::roles::Feature;
use rayon::prelude::*;

use super::data::{Input, Instance, Label, NO_ROLE, Spans};
use super::score::overlap;
use super::templates::{LEXICAL, MAXENT, MBL, REDUCED};
use super::{RoleError, RoleParams};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Learner {
    Maxent,
    Mbl,
}

impl Learner {
    pub const ALL: [Self; 2] = [Self::Maxent, Self::Mbl];

    pub fn name(self) -> &'static str {
        match self {
            Self::Maxent => "maxent",
            Self::Mbl => "mbl",
        }
    }
}

/// Which of its features a learner sees.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Features {
    Full,
    /// The weaker model.
    Reduced,
    /// All but the lexical ones.
    Syntactic,
}

impl Features {
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Reduced => "reduced",
            Self::Syntactic => "syntactic",
        }
    }
}

/// What is held the same across the folds of one cross-validation.
#[derive(Debug, Clone, Copy)]
pub(super) struct Setting {
    pub learner: Learner,
    pub spans: Spans,
    pub features: Features,
}

impl Setting {
    fn templates(self) -> Vec<&'static [Feature]> {
        let own = if self.learner == Learner::Maxent { MAXENT } else { MBL };
        match self.features {
            Features::Full => own.to_vec(),
            Features::Reduced => REDUCED.to_vec(),
            Features::Syntactic => {
                own.iter().copied().filter(|joined| !LEXICAL.iter().any(|one| joined.contains(one))).collect()
            }
        }
    }

    /// The roles predicted for each instance by a model trained on the other folds.
    pub fn cross_validate(
        self,
        instances: &[&Instance<'_>],
        folds: &[usize],
        params: &RoleParams,
    ) -> Result<Vec<Vec<Label>>, RoleError> {
        let templates = self.templates();
        let inputs: Vec<_> =
            instances.iter().map(|instance| instance.input(self.spans, &templates)).collect();
        let test = |fold| {
            let (test, train): (Vec<_>, Vec<_>) =
                (0..instances.len()).partition(|&index| folds[index] == fold);
            let examples: Vec<_> =
                train.iter().flat_map(|&index| instances[index].examples(&inputs[index])).collect();
            if test.is_empty() || examples.is_empty() {
                return Ok(Vec::new());
            }
            let model = Model::fit(self.learner, &examples, params)?;
            Ok(test.into_iter().map(|index| (index, model.label(&inputs[index], self.spans))).collect())
        };
        let tested: Vec<Vec<_>> =
            (0..params.folds).into_par_iter().map(test).collect::<Result<_, RoleError>>()?;
        let mut predicted = vec![Vec::new(); instances.len()];
        tested.into_iter().flatten().for_each(|(index, labels)| predicted[index] = labels);
        Ok(predicted)
    }
}

enum Model {
    Maxent(Maxent),
    Mbl(Mbl),
}

impl Model {
    fn fit(learner: Learner, examples: &[Example<'_>], params: &RoleParams) -> Result<Self, RoleError> {
        match learner {
            Learner::Maxent => Maxent::fit(examples, &params.maxent).map(Self::Maxent),
            Learner::Mbl => Mbl::fit(examples, &params.mbl).map(Self::Mbl),
        }
        .map_err(|error| RoleError::Learner(learner.name(), error))
    }

    fn label(&self, input: &Input, spans: Spans) -> Vec<Label> {
        let predictions = input.rows.iter().map(|row| match self {
            Self::Maxent(model) => model.predict(row),
            Self::Mbl(model) => model.predict(row),
        });
        let scored = input.spans.iter().copied().zip(predictions);
        match spans {
            Spans::Gold => {
                scored.map(|(words, prediction)| Label { words, class: prediction.class }).collect()
            }
            Spans::Parsed => resolve(scored),
        }
    }
}

/// The least probability, or share of the vote, at which a role is predicted.
const FIRST_USE: f64 = 0.3;
/// The same for a role that the instance already has, as in "[the horse] [that] raced".
const SECOND_USE: f64 = 0.6;

/// Takes the likeliest roles first, and skips those that share a word with one already taken.
fn resolve(scored: impl Iterator<Item = (diathesis_sentence::WordRange, Prediction)>) -> Vec<Label> {
    let mut options = Vec::new();
    for (words, prediction) in scored {
        let likely =
            prediction.shares.into_iter().filter(|&(class, share)| class != NO_ROLE && share >= FIRST_USE);
        options.extend(likely.map(|(class, share)| (share, Label { words, class })));
    }
    options.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut taken = Vec::<Label>::new();
    for (share, label) in options {
        let clashes = |other: &Label| {
            overlap(other.words, label.words) || (other.class == label.class && share < SECOND_USE)
        };
        if !taken.iter().any(clashes) {
            taken.push(label);
        }
    }
    taken.sort_by_key(|label| label.words);
    taken
}
