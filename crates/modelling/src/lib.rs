//! The model-verbs, model-roles and correlate stages.

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

pub mod roles;

pub mod verbs;

pub mod correlate;
