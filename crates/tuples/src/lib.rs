//! Verb tuples, role candidates and frame patterns: the extract stage.

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");
pub mod roles;

pub mod patterns;

pub mod verbs;
