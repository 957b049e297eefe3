//! Any table that a person saved, as rows: delimited text in any dialect, and workbooks.
//!
//! A [`Table`] finds its header among titles and empty rows, and then streams its rows. [`read_tabs`] gives
//! all the rows of a small file as they stand.

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

mod delimited;
mod headings;
pub mod limits;
mod notes;
mod row;
mod saved;
mod separator;
mod surveys;
mod table;
mod tabs;
mod workbook;

pub use delimited::first_row;
pub use headings::{concordance_columns, is_text_heading, label, last_name};
pub use notes::{Note, Notes};
pub use row::{Row, is_same_value, whole_number};
pub use saved::{SheetError, Tab, read_tabs};
pub use separator::{open_delimited, separator_of};
pub use table::{Rows, Table};
pub use tabs::{is_workbook, open_workbook, whole};
pub use workbook::{WorkbookError, may_be_workbook};
