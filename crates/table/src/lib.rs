//! Tables: how results are held, queried, stored and written out.
//!
//! A [`Table`] is named [`Column`]s of text, integers, reals or flags, and [`record!`] declares a struct that is
//! one of its rows. polars filters, sorts, groups and joins them, and no other crate sees it. A table is stored as
//! Parquet. An [`Export`] writes one for people or other programs, and keeps users' text plain text in each.
//! [`ParquetRows`] reads the Parquet files of other programs.
//!
//! ```
//! use diathesis_table::{Style, Table, record};
//!
//! record! {
//!     /// A verb's tokens in one file.
//!     Count("counts", 1) { verb: String, n: u64 }
//! }
//!
//! let counts = [("melt", 9), ("hop", 1), ("melt", 3)].map(|(verb, n)| Count { verb: verb.into(), n });
//! let common = Table::from_rows(&counts).sum_by(&["verb"], &["n"])?.filter(&["n>=10".parse()?])?;
//! assert_eq!(common.render(Style::Csv)?, b"verb,n\nmelt,12\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

mod cell;
mod error;
mod escape;
mod export;
mod frame;
mod parquet;
mod query;
mod record;
mod relate;
mod table;

pub use cell::{Cell, Column, Value};
pub use diathesis_artifact::Format;
pub use error::TableError;
pub use escape::{for_latex, for_terminal};
pub use export::{Export, LatexParts, Style, require_room_in_workbook};
pub use parquet::{ParquetRows, pack_rows, unpack_rows};
pub use query::Filter;
pub use record::{Migration, Record};
pub use relate::Join;
pub use table::Table;
