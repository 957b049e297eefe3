//! Verb features and frame uniformity: the aggregate and uniformity stages.

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

pub mod frames;
pub mod verbs;
