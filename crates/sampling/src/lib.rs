//! Frequency bands and class-balanced draws: the sample stage.

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

pub mod bands;
pub mod frames;
pub mod verbs;
