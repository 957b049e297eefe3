//! Tables of any make: those that `sheet` reads, JSON and Parquet.

mod exports;
mod inner;
mod json;
mod lists;
mod nested;
mod outer;
mod parquet;

use std::io;
use std::path::Path;

use diathesis_decode::{Encoding, Opened, TextStream, head_text};
use diathesis_sheet::{Table, is_workbook, open_delimited, open_workbook};

use crate::unpack::Location;
pub(crate) use json::recognises as is_json;
pub(crate) use lists::join_items;

/// Whether a file starts as a workbook or a Parquet file does.
pub(crate) fn is_binary(head: &[u8]) -> bool {
    is_workbook(head) || parquet::recognises(head)
}

/// The tables of a workbook or Parquet file. `wanted` is a heading to look for.
pub(crate) fn open_binary(
    opened: Opened,
    location: &Location,
    wanted: Option<&str>,
) -> io::Result<Vec<Table>> {
    if parquet::recognises(&opened.head) {
        Ok(vec![parquet::open(opened, location, wanted)?])
    } else {
        open_workbook(opened, wanted)
    }
}

/// The table in JSON or in delimited text, which starts with `head`.
pub(crate) fn open_text(head: &str, stream: TextStream, wanted: Option<&str>) -> io::Result<Table> {
    if is_json(head) { json::open(head, stream, wanted) } else { open_delimited(head, stream, wanted) }
}

/// The table in a file that is known to hold one, with a header. Of a workbook, its first sheet.
///
/// Text that is not UTF-8 is in `encoding`, if that is given.
pub fn open_sheet(path: &Path, encoding: Option<Encoding>) -> io::Result<Table> {
    let location = Location::File(path.to_owned());
    let opened = location.open(None)?;
    let mut table = if is_binary(&opened.head) {
        let tables = open_binary(opened, &location, None)?;
        tables.into_iter().next().ok_or_else(|| io::Error::other("it is empty"))?
    } else {
        let opened = opened.into_lines(None)?;
        let head = head_text(&opened.head).into_owned();
        let mut stream = TextStream::new(opened, None);
        stream.declared = encoding;
        open_text(&head, stream, None)?
    };
    table.require_header();
    Ok(table)
}
