//! Tables as Excel workbooks.

use std::io::{self, Write};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use crate::{Column, Table, TableError, Value};

// Excel's own limits. The header takes a row.
const MOST_ROWS: usize = 1_048_575;
const MOST_COLUMNS: usize = 16_384;
const LONGEST_TEXT: usize = 32_767;
/// Excel keeps 15 digits, so a longer integer is written as text.
const LARGEST_INTEGER: u64 = 999_999_999_999_999;
/// A workbook is built in memory.
const MOST_CELLS: usize = 4_000_000;
const MOST_TEXT: usize = 100_000_000;

/// The size of a table so far.
#[derive(Default)]
pub(super) struct Size {
    rows: usize,
    text: usize,
}

impl Size {
    /// Refuses the first part that takes the table past a limit.
    pub(super) fn add(&mut self, part: &Table) -> Result<(), TableError> {
        for (name, column) in part.columns() {
            let Column::Text(cells) = column else { continue };
            let is_long =
                |text: &String| text.len() > LONGEST_TEXT && text.encode_utf16().count() > LONGEST_TEXT;
            if let Some(row) = cells.iter().position(|cell| cell.as_ref().is_some_and(is_long)) {
                let row = self.rows + row + 1;
                return refuse(format!(
                    "row {row} of `{name}` is over Excel's limit of {LONGEST_TEXT} characters"
                ));
            }
            self.text += cells.iter().flatten().map(String::len).sum::<usize>();
        }
        self.rows += part.height();
        self.check(part.columns().count())
    }

    fn check(&self, columns: usize) -> Result<(), TableError> {
        if self.rows > MOST_ROWS || columns > MOST_COLUMNS {
            refuse(format!("the table is over Excel's limit of {MOST_ROWS} rows or {MOST_COLUMNS} columns"))
        } else if self.rows * columns > MOST_CELLS || self.text > MOST_TEXT {
            refuse(format!(
                "the table is over the limit for .xlsx of {MOST_CELLS} cells or {} MB of text",
                MOST_TEXT / 1_000_000
            ))
        } else {
            Ok(())
        }
    }
}

fn refuse(what: String) -> Result<(), TableError> {
    Err(TableError::TooLarge(format!("{what}; write .csv or .parquet instead")))
}

/// Refuses a table of this size that is to be a workbook.
///
/// # Errors
///
/// If it would be over a limit.
pub fn require_room_in_workbook(rows: usize, columns: usize) -> Result<(), TableError> {
    Size { rows, text: 0 }.check(columns)
}

/// Adds the sheets that show a table.
pub type Sheets = fn(&mut Workbook, &Table) -> Result<(), XlsxError>;

/// The table's sheets come first, and the provenance last.
pub(super) fn write(
    table: Table,
    sheets: Sheets,
    provenance: &[(String, String)],
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let build = || {
        let mut book = Workbook::new();
        // With a fixed date, equal tables give equal bytes.
        let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
        book.set_properties(&DocProperties::new().set_author("diathesis").set_creation_datetime(&date));
        sheets(&mut book, &table)?;
        drop(table);
        if !provenance.is_empty() {
            describe(book.add_worksheet().set_name("provenance")?, provenance)?;
        }
        book.save_to_buffer()
    };
    out.write_all(&build().map_err(io::Error::other)?)
}

pub(super) fn plain_sheet(book: &mut Workbook, table: &Table) -> Result<(), XlsxError> {
    let (sheet, bold) = (book.add_worksheet().set_name("table")?, Format::new().set_bold());
    sheet.set_freeze_panes(1, 0)?;
    for (index, (name, _)) in (0..).zip(table.columns()) {
        sheet.write_string_with_format(0, index, name, &bold)?;
    }
    for row in 1..=table.height() as u32 {
        for (index, value) in (0..).zip(table.row(row as usize - 1)) {
            match value {
                Value::Null => continue,
                Value::Text(text) => sheet.write_string(row, index, text),
                Value::Int(number) if number.unsigned_abs() > LARGEST_INTEGER => {
                    sheet.write_string(row, index, number.to_string())
                }
                Value::Int(number) => sheet.write_number(row, index, number as f64),
                Value::Float(number) => sheet.write_number(row, index, number),
                Value::Bool(flag) => sheet.write_boolean(row, index, flag),
            }?;
        }
    }
    Ok(())
}

/// A value too long for one cell goes on in the cells to its right.
fn describe(sheet: &mut Worksheet, provenance: &[(String, String)]) -> Result<(), XlsxError> {
    sheet.write_row_with_format(0, 0, ["key", "value"], &Format::new().set_bold())?;
    for (row, (key, value)) in (1..).zip(provenance) {
        let characters: Vec<char> = value.chars().collect();
        let pieces = characters.chunks(LONGEST_TEXT / 2).map(String::from_iter);
        sheet.write_string(row, 0, key)?.write_row(row, 1, pieces)?;
    }
    Ok(())
}
