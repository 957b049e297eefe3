//! The limits on input. Each lies far above what real corpora need.

pub use diathesis_decode::{HEAD_BYTES, RECORD_BYTES};
pub use diathesis_sheet::limits::*;

/// The most text without a sentence boundary, in bytes.
pub const UNBROKEN_BYTES: usize = 8 << 20;

/// The deepest nesting of brackets or elements.
pub const NESTING: usize = 500;

/// Compressed input may always expand to this many bytes.
pub const FREE_EXPANSION_BYTES: u64 = 32 << 20;

/// Beyond [`FREE_EXPANSION_BYTES`], compressed input may expand by this factor.
pub const EXPANSION_FACTOR: u64 = 200;

/// The most memory that unpacking xz may take, in bytes. Its highest preset needs a quarter of this.
pub const XZ_MEMORY_BYTES: u32 = 272 << 20;

/// The most that the XML or the pages of a document may expand to, in bytes.
pub const DOCUMENT_BYTES: u64 = 512 << 20;

/// The most pages of a PDF.
pub const PDF_PAGES: usize = 20_000;

/// The longest comment in a transcript's brackets, in bytes. A longer one is read as speech.
pub const COMMENT_BYTES: usize = 1_000;

/// The longest text of an entity that an XML file declares, in bytes.
pub const ENTITY_BYTES: usize = 200;

/// The most keys of metadata that are kept track of.
pub const KEYS: usize = 4_000;

/// The most memory for rows of a table that wait for the rest of their document, in bytes.
pub const GATHERED_BYTES: usize = 64 << 20;

/// The usual size of a chunk.
pub const CHUNK_BYTES: usize = 1 << 20;

/// Whether `compressed` bytes may stand for `expanded` bytes.
pub(crate) fn may_expand(compressed: u64, expanded: u64) -> bool {
    expanded <= most_expansion(compressed)
}

pub(crate) fn most_expansion(compressed: u64) -> u64 {
    compressed.saturating_mul(EXPANSION_FACTOR).saturating_add(FREE_EXPANSION_BYTES)
}
