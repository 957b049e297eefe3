//! xls. The library makes every cell as it opens the file, so the cost is worked out first.

use std::io::{self, Cursor, Read};

use calamine::{Reader, SheetVisible, Xls, XlsError, XlsOptions};

use super::cells::{Budget, CELL_BYTES, Cells, Sheet, WorkbookError, text_of};

/// The kinds of record that hold the shared strings, the rest of a long record, and a cell with a shared string.
const SHARED_STRINGS: usize = 0xfc;
const CONTINUE: usize = 0x3c;
const SHARED_CELL: usize = 0xfd;

pub(super) fn sheets(bytes: &[u8], mut budget: Budget) -> Result<Vec<Sheet>, WorkbookError> {
    // Files older than Excel 97 have no such stream, and no shared strings.
    budget.spend(workbook_stream(bytes).map_or(0, |stream| shared_characters(&stream)))?;
    let mut options = XlsOptions::default();
    options.max_cells = budget.left() / CELL_BYTES;
    let mut book = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => budget.exceeded(),
        _ => WorkbookError::Unknown,
    })?;
    let mut sheets = Vec::new();
    for sheet in
        book.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.visible == SheetVisible::Visible)
    {
        let range = book.worksheet_range(&sheet.name).map_err(WorkbookError::damaged)?;
        let ((top, left), mut cells) = (range.start().unwrap_or_default(), Cells::default());
        for (row, column, value) in range.used_cells() {
            cells.put(
                u64::from(top) + row as u64,
                left as usize + column,
                text_of(value.clone()),
                &mut budget,
            )?;
        }
        let areas = book.merge_cells_by_sheet_name(&sheet.name).map_err(WorkbookError::damaged)?;
        cells.merge_areas(&areas, &mut budget)?;
        sheets.push(cells.into_sheet(sheet.name, &mut budget)?);
    }
    Ok(sheets)
}

fn workbook_stream(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut stream = Vec::new();
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
    file.open_stream("Workbook")?.take(bytes.len() as u64).read_to_end(&mut stream)?;
    Ok(stream)
}

/// The characters of all the cells that hold a shared string.
fn shared_characters(mut stream: &[u8]) -> usize {
    let records: Vec<(usize, &[u8])> = std::iter::from_fn(|| {
        let (kind, length) = (number(&mut stream, 2)?, number(&mut stream, 2)?);
        Some((kind, stream.split_off(..length)?))
    })
    .collect();
    let mut table = records.iter().skip_while(|(kind, _)| *kind != SHARED_STRINGS);
    let first = table.next().and_then(|(_, first)| first.get(8..)).unwrap_or_default();
    let mut strings =
        Strings { part: first, rest: table.map_while(|&(kind, part)| (kind == CONTINUE).then_some(part)) };
    let lengths: Vec<usize> = std::iter::from_fn(|| strings.next_length()).collect();
    let cells = records.iter().filter(|(kind, _)| *kind == SHARED_CELL);
    cells.filter_map(|(_, cell)| lengths.get(number(&mut cell.get(6..)?, 4)?)).sum()
}

/// The table of shared strings, which runs over several records.
struct Strings<'a, I> {
    part: &'a [u8],
    rest: I,
}

impl<'a, I: Iterator<Item = &'a [u8]>> Strings<'a, I> {
    fn next_length(&mut self) -> Option<usize> {
        while self.part.is_empty() {
            self.part = self.rest.next()?;
        }
        let (length, mut flags) = (number(&mut self.part, 2)?, number(&mut self.part, 1)?);
        let formats = if flags & 8 == 0 { 0 } else { 4 * number(&mut self.part, 2)? };
        let mut trailing = formats + if flags & 4 == 0 { 0 } else { number(&mut self.part, 4)? };
        let mut missing = length;
        loop {
            // Each record says anew whether its characters take one byte or two.
            let width = 1 + (flags & 1);
            let here = missing.min(self.part.len() / width);
            (self.part, missing) = (&self.part[here * width..], missing - here);
            if missing == 0 {
                break;
            }
            self.part = self.rest.next()?;
            flags = number(&mut self.part, 1)?;
        }
        while trailing > self.part.len() {
            trailing -= self.part.len();
            self.part = self.rest.next()?;
        }
        self.part = &self.part[trailing..];
        Some(length)
    }
}

/// Takes a little-endian number off the front.
fn number(bytes: &mut &[u8], length: usize) -> Option<usize> {
    Some(bytes.split_off(..length)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(kind: usize, data: &[u8]) -> Vec<u8> {
        [&(kind as u16).to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat()
    }

    #[test]
    fn a_shared_string_counts_once_for_each_cell() {
        // "melted" is cut after three narrow characters and goes on in wide ones; "go" follows.
        let table = record(SHARED_STRINGS, b"\0\0\0\0\0\0\0\0\x06\0\0mel");
        let rest = record(CONTINUE, b"\x01t\0e\0d\0\x02\0\0go");
        let cell = |index| record(SHARED_CELL, &[0, 0, 0, 0, 0, 0, index, 0, 0, 0]);
        assert_eq!(shared_characters(&[table, rest, cell(0), cell(1), cell(0)].concat()), 6 + 2 + 6);
    }
}
