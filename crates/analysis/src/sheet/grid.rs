//! A saved sheet's bytes to the rows under its header.

use diathesis_sheet::{Tab, read_tabs};

/// The most that a workbook may hold once it is decompressed.
const MOST_UNPACKED: usize = 256 << 20;
/// How many rows may stand above the header.
const TITLE_ROWS: usize = 30;

/// A row that is not blank.
pub(super) struct Row {
    /// Its line, or its number in a workbook.
    pub(super) number: u64,
    pub(super) cells: Vec<String>,
}

impl Row {
    /// The columns in which it has this heading.
    pub(super) fn columns(&self, heading: &str) -> impl Iterator<Item = usize> {
        let is_it = move |cell: &String| cell.trim_matches('"').eq_ignore_ascii_case(heading);
        self.cells.iter().enumerate().filter(move |(_, cell)| is_it(cell)).map(|(column, _)| column)
    }

    pub(super) fn is_header(&self) -> bool {
        ["token", "checked"].into_iter().all(|heading| self.columns(heading).next().is_some())
    }

    pub(super) fn cell(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }
}

/// A text file or a workbook's tab that has the columns `token` and `checked`.
pub(super) struct Grid {
    pub(super) tab: String,
    pub(super) header: Row,
    pub(super) rows: Vec<Row>,
}

/// The format is told from the content.
pub(super) fn grids(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    let grid = |tab: Tab| {
        let mut rows = tab.rows.into_iter().map(|row| Row { number: row.line, cells: row.cells });
        let header = rows.by_ref().take(TITLE_ROWS).find(Row::is_header)?;
        Some(Grid { tab: tab.name, header, rows: rows.collect() })
    };
    let fit = |rows: &[_]| usize::from(grid(Tab { name: String::new(), rows: rows.to_vec() }).is_some());
    Ok(read_tabs(bytes, MOST_UNPACKED, fit)
        .map_err(|error| error.to_string())?
        .into_iter()
        .filter_map(grid)
        .collect())
}
