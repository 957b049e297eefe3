//! Corpus readers: the parse and select stages.

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

mod shard;

pub use shard::SentenceShard;
pub mod framenet;
