//! Spreadsheets to rows of text, in bounded memory.
//!
//! A file of a few kilobytes can stand for gigabytes of cells, so every cell is charged to a budget, and
//! empty cells are never made.

mod binary;
mod cells;
mod open_document;
mod open_xml;

use std::io::{Cursor, Read};

use diathesis_decode::guarded;
use zip::ZipArchive;

use cells::Budget;
pub(crate) use cells::Sheet;
pub use cells::WorkbookError;

const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// The element of xlsx that lists merged cells. Asking the library for them takes a second pass over a sheet.
const MERGES: &[u8] = b"mergeCells";

/// A workbook may always take this much memory, and beyond it this many times its size.
const FREE_BYTES: usize = 32 << 20;
const EXPANSION_FACTOR: usize = 100;

/// Whether a file starts as workbooks do. So do zip archives and other office documents.
pub fn may_be_workbook(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(COMPOUND_FILE)
}

/// The visible sheets of an xlsx, xlsb, xls or ods file. Dates are written as in ISO 8601.
///
/// # Errors
///
/// Fails if the file is no sound workbook, or expands past `most_bytes`, or past 32 MB plus 100 times its size.
pub(crate) fn read_workbook(bytes: &[u8], most_bytes: usize) -> Result<Vec<Sheet>, WorkbookError> {
    guarded(|| sheets(bytes, most_bytes))
        .unwrap_or_else(|| Err(WorkbookError::damaged("its cells cannot be decoded")))
}

fn sheets(bytes: &[u8], most_bytes: usize) -> Result<Vec<Sheet>, WorkbookError> {
    let limit = most_bytes.min(bytes.len().saturating_mul(EXPANSION_FACTOR).saturating_add(FREE_BYTES));
    if bytes.starts_with(COMPOUND_FILE) {
        return binary::sheets(bytes, Budget::new(limit));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| WorkbookError::Unknown)?;
    // The sizes that an archive declares need not be true.
    let (mut unpacked, mut has_merges) = (Budget::new(limit), false);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|_| WorkbookError::Unknown)?;
        let (mut part, mut piece) = (part.take(limit as u64 + 1), Vec::new());
        loop {
            // The end of the last piece stays, since a name may lie across the cut.
            piece.drain(..piece.len().saturating_sub(MERGES.len()));
            match part.by_ref().take(1 << 16).read_to_end(&mut piece).map_err(WorkbookError::damaged)? {
                0 => break,
                size => unpacked.spend(size)?,
            }
            has_merges |= memchr::memmem::find(&piece, MERGES).is_some();
        }
    }
    match archive.by_name("content.xml") {
        Ok(content) => open_document::sheets(content, Budget::new(limit)),
        Err(_) => open_xml::sheets(bytes, has_merges, Budget::new(limit)),
    }
}
