//! xlsx and xlsb, cell by cell: one stray cell in a far corner would make the whole range gigabytes.

use std::io::{self, Cursor, Write};

use calamine::{Cell, DataRef, Reader, SheetType, SheetVisible, Sheets, Xlsb, Xlsx};

use super::cells::{Budget, Cells, Sheet, WorkbookError, text_of};

/// The element of xlsx that lists merged cells.
const MERGES: &[u8] = b"mergeCells";

/// Looks for [`MERGES`] in what is written to it. Asking the library for them takes a second pass over a sheet.
#[derive(Default)]
pub(super) struct MergeSearch {
    matched: usize,
}

impl MergeSearch {
    pub fn has_found(&self) -> bool {
        self.matched == MERGES.len()
    }
}

impl Write for MergeSearch {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            let Some(&next) = MERGES.get(self.matched) else { break };
            self.matched = if byte == next { self.matched + 1 } else { 0 };
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn sheets(
    bytes: &[u8],
    has_merges: bool,
    mut budget: Budget,
) -> Result<Vec<Sheet>, WorkbookError> {
    let book = Xlsx::new(Cursor::new(bytes)).map(Sheets::Xlsx);
    let book = book.or_else(|_| Xlsb::new(Cursor::new(bytes)).map(Sheets::Xlsb));
    let mut book = book.map_err(|_| WorkbookError::Unknown)?;
    let mut sheets = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let mut cells = match &mut book {
            Sheets::Xlsx(book) => {
                let mut reader = book.worksheet_cells_reader(&sheet.name).map_err(WorkbookError::damaged)?;
                gather(|| reader.next_cell(), &mut budget)?
            }
            Sheets::Xlsb(book) => {
                let mut reader = book.worksheet_cells_reader(&sheet.name).map_err(WorkbookError::damaged)?;
                gather(|| reader.next_cell(), &mut budget)?
            }
            _ => Cells::default(),
        };
        let areas = match &mut book {
            Sheets::Xlsx(book) if has_merges => {
                book.merge_cells_by_sheet_name(&sheet.name).map_err(WorkbookError::damaged)?
            }
            Sheets::Xlsb(book) => {
                book.merge_cells_by_sheet_name(&sheet.name).map_err(WorkbookError::damaged)?
            }
            _ => Vec::new(),
        };
        cells.merge_areas(&areas, &mut budget)?;
        sheets.push(cells.into_sheet(sheet.name, &mut budget)?);
    }
    Ok(sheets)
}

fn gather<'a, E: ToString>(
    mut next: impl FnMut() -> Result<Option<Cell<DataRef<'a>>>, E>,
    budget: &mut Budget,
) -> Result<Cells, WorkbookError> {
    let mut cells = Cells::default();
    while let Some(cell) = next().map_err(WorkbookError::damaged)? {
        let (row, column) = cell.get_position();
        cells.put(row.into(), column as usize, text_of(cell.get_value().clone().into()), budget)?;
    }
    Ok(cells)
}
