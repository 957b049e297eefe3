//! Learners, cross-validation and statistics.

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

pub mod dense;
mod seed;
pub mod stats;

pub use seed::{Rng, rng};
pub mod sparse;

pub mod correlation;
