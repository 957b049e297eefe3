//! The sheets of a workbook, as tables.

use std::io::{self, Read};
use std::vec;

use diathesis_decode::{Opened, PastLimit};
use memchr::memmem;

use crate::limits::{COLUMNS, WHOLE_FILE_BYTES, WORKBOOK_BYTES};
use crate::row::Row;
use crate::table::{Rows, Table};
use crate::workbook::{self, WorkbookError, may_be_workbook, read_workbook};

/// Of zip archives, workbooks are those whose first parts have certain names.
pub fn is_workbook(head: &[u8]) -> bool {
    let names = ["xl/", "[Content_Types].xml", "_rels/.rels", "opendocument.spreadsheet"];
    may_be_workbook(head)
        && (!head.starts_with(b"PK")
            || names.iter().any(|name| memmem::find(head, name.as_bytes()).is_some()))
}

/// The sheets that hold anything.
pub fn open_workbook(opened: Opened, wanted: Option<&str>) -> io::Result<Vec<Table>> {
    let sheets = read_workbook(&whole(opened)?, WORKBOOK_BYTES).map_err(|error| match error {
        WorkbookError::TooLarge(_) => PastLimit::error(1, format!("{error}; save it as CSV")),
        WorkbookError::Unknown => io::Error::new(io::ErrorKind::Unsupported, error),
        _ => io::Error::other(error),
    })?;
    let table = |sheet: workbook::Sheet| {
        let mut table = Table::with_header_among(Box::new(SheetRows(sheet.rows.into_iter())), wanted)?;
        table.name = sheet.name;
        Ok(table)
    };
    sheets.into_iter().filter(|sheet| !sheet.rows.is_empty()).map(table).collect()
}

/// All of a file that cannot be read as a stream.
pub fn whole(opened: Opened) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if opened.whole().take(WHOLE_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > WHOLE_FILE_BYTES {
        let limit = WHOLE_FILE_BYTES >> 20;
        let reason =
            format!("it is over the limit of {limit} MB for a workbook, or for Parquet in a pipe or archive");
        return Err(PastLimit::error(1, reason));
    }
    Ok(bytes)
}

struct SheetRows(vec::IntoIter<workbook::Row>);

impl Rows for SheetRows {
    fn next_row(&mut self, _: &mut Vec<String>) -> io::Result<Option<Row>> {
        let mut rows = self.0.by_ref().map(|row| {
            let line = row.number();
            let above = Vec::from_iter(row.merged().iter().filter(|&&(column, _)| column < COLUMNS).cloned());
            let mut cells = Vec::from_iter(row.into_cells(COLUMNS).iter().map(|cell| cell.trim().to_owned()));
            let (mut merged, is_filled) = (Vec::new(), cells.iter().any(|cell| !cell.is_empty()));
            for (column, text) in above.into_iter().filter(|_| is_filled) {
                cells.resize(cells.len().max(column + 1), String::new());
                if cells[column].is_empty() {
                    text.trim().clone_into(&mut cells[column]);
                    merged.push(column);
                }
            }
            Row { line, cells, merged, ..Row::default() }
        });
        Ok(rows.find(|row| row.filled() > 0))
    }
}
