//! The limits on input. Each lies far above what real corpora need.

pub use diathesis_documents::limits::*;

/// The longest line, in bytes.
pub const LINE_BYTES: u64 = 32 << 20;

/// The longest annotated sentence, in words.
pub const SENTENCE_WORDS: usize = 10_000;

/// The longest sentence of plain text, in words. A longer one is split, to spare the parser.
pub const RAW_SENTENCE_WORDS: usize = 400;

/// The longest word of plain text, in bytes.
pub const RAW_WORD_BYTES: usize = 2_000;

/// The most metadata keys that comments or attributes can give a document or sentence. Later ones are ignored.
pub const ANNOTATION_KEYS: usize = 200;

/// The most columns that a table of tokens has.
pub const TOKEN_COLUMNS: usize = 200;

/// The longest row of a table of tokens whose quoted cells hold separators or line breaks, in bytes.
pub const TOKEN_ROW_BYTES: usize = 64 << 10;

/// The most memory that the rows of a sheet of metadata may take, in bytes.
pub const SHEET_BYTES: usize = 512 << 20;

/// The most groups whose words are counted.
pub const GROUPS: usize = 1_000_000;
