//! Typed tables on polars, stored as Parquet.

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
mod table;

pub use cell::{Cell, Column, Value};
pub use diathesis_artifact::Format;
pub use error::TableError;
pub use escape::{for_latex, for_terminal};
pub use export::{Export, Style};
pub use query::Filter;
pub use record::{Record, pack_rows, unpack_rows};
pub use table::Table;
