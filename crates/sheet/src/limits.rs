//! The limits on tables. Each lies far above what real ones need.

/// The most lines in one cell of delimited text.
pub const CELL_LINES: usize = 500_000;

/// The most columns in a table. In a workbook or in JSON, further ones are not looked at.
pub const COLUMNS: usize = 2_000;

/// The largest file that is held whole, in bytes: a document, a workbook, or Parquet in a pipe or archive.
pub const WHOLE_FILE_BYTES: u64 = 256 << 20;

/// The most that a workbook may expand to, in bytes. A small one is held to 32 MB plus 100 times its size.
pub const WORKBOOK_BYTES: usize = 1 << 30;

/// How many problems of each kind are listed. All are counted.
pub const LISTED_PROBLEMS: u64 = 1_000;

/// A value of metadata from a table or header is cut after this many bytes.
pub const VALUE_BYTES: usize = 1_000;
