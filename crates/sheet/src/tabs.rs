//! The sheets of a workbook, as tables.

use std::io::{self, Read};

use diathesis_decode::{Opened, PastLimit};
use memchr::memmem;

use crate::limits::{WHOLE_FILE_BYTES, WORKBOOK_BYTES};
use crate::row::Row;
use crate::table::{Rows, Table};
use crate::workbook::{WorkbookError, may_be_workbook, read_workbook};

/// Of zip archives, workbooks are those whose first parts have certain names.
pub fn is_workbook(head: &[u8]) -> bool {
    let names = ["xl/", "[Content_Types].xml", "_rels/.rels", "opendocument.spreadsheet", "content.xml"];
    may_be_workbook(head)
        && (!head.starts_with(b"PK")
            || names.iter().any(|name| memmem::find(head, name.as_bytes()).is_some()))
}

/// The sheets that hold anything.
pub fn open_workbook(opened: Opened, wanted: Option<&str>) -> io::Result<Vec<Table>> {
    let bytes = whole(opened)?;
    let sheets = read_workbook(&bytes, WORKBOOK_BYTES).map_err(|error| match error {
        WorkbookError::TooLarge(_) => PastLimit::error(1, format!("{error}; save it as CSV")),
        // An old Word file is of the same make as an old workbook.
        WorkbookError::Unknown if !bytes.starts_with(b"PK") => {
            io::Error::new(io::ErrorKind::Unsupported, error)
        }
        _ => io::Error::other(error),
    })?;
    let mut tables = Vec::new();
    for sheet in sheets {
        let (name, mut rows) = (sheet.name.clone(), sheet.rows().peekable());
        if rows.peek().is_some() {
            tables.push(Table::with_header_among(Box::new(SheetRows(rows)), wanted)?);
            tables.last_mut().into_iter().for_each(|table| table.name.clone_from(&name));
        }
    }
    Ok(tables)
}

/// All of a file that cannot be read as a stream.
pub fn whole(opened: Opened) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if opened.whole().take(WHOLE_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > WHOLE_FILE_BYTES {
        let limit = WHOLE_FILE_BYTES >> 20;
        let reason = format!(
            "it is over the limit of {limit} MB for a document or workbook, or for Parquet in a pipe or archive"
        );
        return Err(PastLimit::error(1, reason));
    }
    Ok(bytes)
}

struct SheetRows<I>(I);

impl<I: Iterator<Item = Row> + Send> Rows for SheetRows<I> {
    fn next_row(&mut self, _: &mut Vec<String>) -> io::Result<Option<Row>> {
        Ok(self.0.next())
    }
}
