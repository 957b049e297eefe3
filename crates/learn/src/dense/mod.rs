//! Classifiers for short vectors of real numbers, and their cross-validation.
//!
//! No learner draws random numbers, so a model depends on its training examples alone.
//!
//! ```
//! use diathesis_learn::dense::{Examples, Learner, Model, Settings};
//!
//! let rows = [0.1, 0.2, 0.3, 0.7, 0.8, 0.9].map(|rate| vec![Some(rate)]);
//! let examples = Examples::new(rows.to_vec(), vec![0, 0, 0, 1, 1, 1])?;
//! let model = Model::fit(Learner::Rules, &Settings::default(), &examples)?;
//! assert_eq!(model.predict(&[Some(0.75)]).class, 1);
//! assert_eq!(model.explain(&[Some(0.75)], &["intr".to_owned()]), "intr > 0.3");
//! # Ok::<(), diathesis_learn::dense::LearnError>(())
//! ```

mod c45;
mod cart;
mod examples;
mod linear;
mod map;
mod model;
mod node;
mod pca;
mod prepare;
mod settings;
mod validation;

pub use examples::Examples;
pub use model::{Line, Model, Prediction};
pub use pca::{Plane, plane};
pub use settings::{Learner, LogisticSettings, NetSettings, RulesSettings, Settings, TreeSettings};
pub use validation::{Protocol, Repeat, cross_validate, shuffled_accuracies, stratified_folds};

/// Why a model could not be trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LearnError {
    /// The examples are empty, ragged or not finite.
    #[error("cannot learn from these examples: {0}")]
    Examples(&'static str),
    /// A setting is out of range.
    #[error("`{name}` must be {range}")]
    Setting {
        /// The setting.
        name: &'static str,
        /// What it may be.
        range: &'static str,
    },
    /// No learner has this name.
    #[error("there is no learner `{0}`; the learners are {all}", all = Learner::ALL.map(Learner::name).join(", "))]
    UnknownLearner(String),
    /// linfa failed.
    #[error("the `{learner}` learner failed: {reason}")]
    Fit {
        /// The learner.
        learner: Learner,
        /// What linfa said.
        reason: String,
    },
}

/// The position of the greatest value; the first of equals.
fn best<T: PartialOrd>(values: &[T]) -> usize {
    (1..values.len()).fold(0, |best, at| if values[at] > values[best] { at } else { best })
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
