//! Versioned files and the content store.

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

/// A file of this name marks a folder of our own output, which is never read as part of a corpus.
pub const OUTPUT_MARKER: &str = ".diathesis-output";

mod atomic;
mod digest;
mod error;
mod file;
mod format;
mod hash_cache;
mod packed;
mod store;

pub use atomic::write_atomically;
pub use digest::Digest;
pub use error::ArtifactError;
pub use file::Artifact;
pub use format::{Format, Label, Versioned};
pub use hash_cache::HashCache;
pub use store::{Handle, Store};
