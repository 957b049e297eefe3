//! What a sentence says about its verbs: the extract stage.
//!
//! This crate reads annotated sentences and knows no file format. It counts nothing: each module turns
//! one sentence into records, which `diathesis-features` and `diathesis-modelling` sum and learn from.
//!
//! - [`valency`] gives the one record of each verb token: its voice, complements and arguments.
//! - [`roles`] gives the phrases that could fill a role, with their features, and never sees the gold roles.

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

pub mod roles;
pub mod valency;
