//! xlsx and xlsb, cell by cell: one stray cell in a far corner would make the whole range gigabytes.

use std::io::Cursor;

use calamine::{Cell, DataRef, Reader, SheetType, SheetVisible, Sheets, Xlsb, Xlsx};

use super::cells::{Budget, Cells, Sheet, WorkbookError, text_of};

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
