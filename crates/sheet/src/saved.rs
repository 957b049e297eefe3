//! Small files that are read whole, and whose header is for the caller to find: verb lists and sheets for review.

use diathesis_decode::decode;

use crate::delimited::rows_of;
use crate::row::Row;
use crate::separator::SEPARATORS;
use crate::workbook::{WorkbookError, may_be_workbook, read_workbook};

/// How many rows show which separator fits.
const SAMPLE_ROWS: usize = 1_000;

/// A text file, or one sheet of a workbook.
#[derive(Debug, Clone)]
pub struct Tab {
    /// The name of the sheet.
    pub name: String,
    /// The rows that are not blank, without invisible characters.
    pub rows: Vec<Row>,
}

/// Why a file gives no rows.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SheetError {
    /// It is no table.
    #[error("this is not plain text")]
    NotText,
    /// It is delimited text that cannot be cut into rows.
    #[error("{0}")]
    Text(String),
    /// It is a workbook that cannot be read.
    #[error(transparent)]
    Workbook(#[from] WorkbookError),
}

/// The tabs that hold anything. The format is told from the content, and text is cut at the separator whose first
/// rows `fit` scores highest.
///
/// # Errors
///
/// Fails if the file is no table, is damaged, or is a workbook that expands past `most_bytes`.
pub fn read_tabs(
    bytes: &[u8],
    most_bytes: usize,
    fit: impl Fn(&[Row]) -> usize,
) -> Result<Vec<Tab>, SheetError> {
    let mut tabs = Vec::new();
    if may_be_workbook(bytes) {
        let mut spent = 0;
        for sheet in read_workbook(bytes, most_bytes)? {
            let name = sheet.name.clone();
            let charged = sheet.rows().filter_map(visible).map(|row| {
                spent += row.bytes();
                if spent > most_bytes { Err(WorkbookError::TooLarge(most_bytes >> 20)) } else { Ok(row) }
            });
            tabs.push(Tab { name, rows: charged.collect::<Result<_, _>>()? });
        }
    } else {
        let text = decode(bytes, None).text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
        if text.contains('\0') || text.starts_with("{\\rtf") || text.starts_with("%PDF") {
            return Err(SheetError::NotText);
        }
        let rows = |separator| rows_of(&text, separator, true).filter_map(|row| row.map(visible).transpose());
        let score =
            |&separator: &char| fit(&Vec::from_iter(rows(separator).map_while(Result::ok).take(SAMPLE_ROWS)));
        let rows = rows(SEPARATORS.into_iter().max_by_key(score).unwrap_or(',')).collect::<Result<_, _>>();
        tabs.push(Tab {
            name: String::new(),
            rows: rows.map_err(|cause| SheetError::Text(cause.to_string()))?,
        });
    }
    tabs.retain(|tab| !tab.rows.is_empty());
    Ok(tabs)
}

fn visible(mut row: Row) -> Option<Row> {
    for cell in &mut row.cells {
        *cell = cell.replace(['\u{feff}', '\u{200b}', '\u{ad}', '\u{1a}'], "").trim().to_owned();
    }
    (row.extent() > 0).then_some(row)
}
