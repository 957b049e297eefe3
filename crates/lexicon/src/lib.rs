//! Verb lists and VerbNet classes.

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

mod list;

pub use list::{Verb, VerbList};
