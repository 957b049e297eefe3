//! The experiments of the two studies. Every score, test and verdict that a report shows is computed here.
//!
//! | Module | Stage | From | To |
//! | --- | --- | --- | --- |
//! | [`verbs`] | `model-verbs` | A table of rates for each verb | Accuracies, models and verdicts; or the classes of new verbs |
//! | [`roles`] | `model-roles` | One frame's role candidates | Counts of the roles that were labelled rightly |
//! | [`patterns`] | `model-patterns` | Each instance's pattern | The error of rules that predict it, against uniformity |
//! | [`correlate`] | `correlate` | Those counts, and each frame's uniformity | F, correlations and verdicts |
//!
//! Results are typed rows, which `diathesis_table` turns into tables. The learners are `diathesis_learn`'s.
//!
//! ```
//! use diathesis_modelling::verbs::{Setup, classify};
//! use diathesis_table::{Column, Table};
//!
//! // Six verbs with a class, and `gallop` without one.
//! let verbs = ["kick", "paint", "wash", "jump", "race", "trot", "gallop"];
//! let classes = [vec![Some("object-drop"); 3], vec![Some("unergative"); 3], vec![None]].concat();
//! let vectors = Table::default()
//!     .with("verb", Column::of(verbs.map(String::from)))?
//!     .with("class", Column::of(classes.into_iter().map(|class| class.map(String::from))))?
//!     .with("forms", Column::of(vec!["all".to_owned(); 7]))?
//!     .with("passive_is_transitive", Column::of([true; 7]))?
//!     .with("share", Column::of([1.0; 7]))?
//!     .with("words", Column::of([1_000_000_u64; 7]))?
//!     .with("n", Column::of([50_u64; 7]))?
//!     .with("intr", Column::of([0.1, 0.2, 0.3, 0.8, 0.9, 0.9, 0.85]))?;
//!
//! let setup = Setup { features: vec!["intr".to_owned()], ..Setup::default() };
//! let found = classify(&vectors, &["gallop".to_owned()], &setup, 10)?;
//! assert_eq!(found.verbs[0].class.as_deref(), Some("unergative"));
//! # Ok::<(), diathesis_modelling::verbs::VerbModelError>(())
//! ```

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

pub mod correlate;
pub mod patterns;
pub mod roles;
pub mod verbs;
mod verdicts;

pub use verdicts::{ClaimInterval, Finding, Findings};
