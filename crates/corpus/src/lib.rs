//! Corpus readers: the parse and select stages.

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

mod batch;
mod error;
mod format;
pub mod limits;
mod problem;
mod read;
mod shard;

pub use error::CorpusError;
pub use format::{Format, Overrides};
pub use problem::{Code, Problem, Problems};
pub use read::read_str;
pub use shard::SentenceShard;
pub mod framenet;
