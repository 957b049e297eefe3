//! The `model-verbs` stage, which runs the experiments of the verb-class study, and the classifier
//! behind the `classify` command.
//!
//! Both read a table of vectors with a row for each verb and setting: `verb`, `class`, `forms`,
//! `passive_is_transitive`, `share`, `words`, `n`, and a column for each feature.

mod classify;
mod comparisons;
mod dependence;
mod design;
mod error;
mod findings;
mod intervals;
mod outcome;
mod paper;
mod params;
mod portrait;
mod published;
mod records;
mod study;
mod vectors;

pub use classify::{Classification, Classified, classify};
pub use dependence::{Dependence, dependence};
pub use error::VerbModelError;
pub use params::{Params, Setup};
pub use records::{
    Accuracy, ClassAccuracy, Comparison, Confusion, FeatureTest, MapPoint, ModelLine, PartAccuracy,
    SetupFeature, SizeSpread, Skipped, VerbPrediction,
};
pub use study::{Results, study};
