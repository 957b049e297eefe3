//! Files that say what they are, and a store that keeps each under the hash of its bytes.
//!
//! An [`Artifact`] is the content of one file, with a [`Label`] that names its schema and version. Any
//! [`Versioned`] value can become one. A [`Store`] keeps artifacts and checks them when they are read, and a
//! [`HashCache`] spares hashing files that have not changed. This crate knows no linguistics.
//!
//! # Changing a format
//!
//! The packed layout is positional, so even one more field needs a new version. Keep the old struct as it was,
//! and give a function from each version to the next.
//!
//! ```
//! use diathesis_artifact::{Artifact, ArtifactError, Format, Stored, Versioned};
//! use serde::{Deserialize, Serialize};
//!
//! #[derive(Serialize, Deserialize)]
//! struct CountV1 { verb: String }
//! impl Versioned for CountV1 {
//!     const FORMAT: Format = Format::new("count", 1);
//! }
//!
//! #[derive(Serialize, Deserialize)]
//! struct Count { verb: String, tokens: Option<u64> }
//! impl Versioned for Count {
//!     const FORMAT: Format = Format::new("count", 2);
//!
//!     fn from_stored(stored: Stored<'_>) -> Result<Self, ArtifactError> {
//!         stored.first::<CountV1>().then(|old| Count { verb: old.verb, tokens: None }).finish()
//!     }
//! }
//!
//! let count: Count = Artifact::pack(&CountV1 { verb: "melt".into() })?.unpack()?;
//! assert_eq!((count.verb.as_str(), count.tokens), ("melt", None));
//! # Ok::<(), ArtifactError>(())
//! ```

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

mod atomic;
mod digest;
mod error;
mod file;
mod format;
mod hash_cache;
mod marker;
mod migration;
mod output;
mod packed;
mod store;
mod versioned;

pub use atomic::write_atomically;
pub use digest::Digest;
pub use error::ArtifactError;
pub use file::Artifact;
pub use format::{Format, Label};
pub use hash_cache::HashCache;
pub use marker::{OUTPUT_MARKER, is_own_output};
pub use migration::{Migrations, Stored};
pub use output::{Draft, SetAside, YOURS};
pub use store::{Handle, Store};
pub use versioned::Versioned;
