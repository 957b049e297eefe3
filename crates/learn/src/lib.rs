//! Learners, cross-validation and statistics. This crate knows nothing of language or of files.
//!
//! | Module | Holds | Serves |
//! | --- | --- | --- |
//! | [`dense`] | Trees, rules, logistic regression and two networks, with cross-validation | Verb classes |
//! | [`sparse`] | A log-linear model and a memory-based learner over symbols | Role labelling |
//! | [`stats`] | Means, t-tests, Wilson's interval and Holm's adjustment | Both studies, and the norms |
//! | [`correlation`] | Pearson's r, Kendall's tau and least squares | Frame uniformity |
//!
//! Every random draw takes its numbers from [`rng()`], by a seed and the draw's name, so no result depends
//! on threads or order.
//!
//! ```
//! use diathesis_learn::dense::{Examples, Learner, Protocol, Settings, cross_validate};
//! use diathesis_learn::stats::wilson;
//!
//! // One rate for each of eight verbs, low in the first class and high in the second.
//! let rows = [0.1, 0.2, 0.2, 0.3, 0.7, 0.8, 0.8, 0.9].map(|rate| vec![Some(rate)]);
//! let examples = Examples::new(rows.to_vec(), vec![0, 0, 0, 0, 1, 1, 1, 1])?;
//! let protocol = Protocol { folds: 4, repeats: 1, seed: 1, name: "example" };
//! let repeats = cross_validate(Learner::Logistic, &Settings::default(), &examples, protocol)?;
//! assert_eq!(repeats[0].accuracy, 1.0);
//!
//! // Eight verbs leave much doubt.
//! let (low, _) = wilson(repeats[0].accuracy, 8.0);
//! assert!(low < 0.7);
//! # Ok::<(), diathesis_learn::dense::LearnError>(())
//! ```

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

pub mod correlation;
pub mod dense;
mod seed;
pub mod sparse;
pub mod stats;

pub use seed::{Rng, rng};
