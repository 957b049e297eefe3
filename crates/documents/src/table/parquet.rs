//! Parquet files, row by row.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};

use diathesis_decode::Opened;
use diathesis_sheet::{Notes, Row, Rows, Table, whole};
use diathesis_table::ParquetRows;
use serde_json::Value;

use super::nested::Nested;
use crate::unpack::Location;

const MAGIC: &[u8; 4] = b"PAR1";

pub(super) fn recognises(head: &[u8]) -> bool {
    head.starts_with(MAGIC)
        && head.get(MAGIC.len()).is_some_and(|next| !next.is_ascii_graphic() && *next != b' ')
}

pub(super) fn open(opened: Opened, location: &Location, wanted: Option<&str>) -> io::Result<Table> {
    let rows = match on_disk(location) {
        Some(file) => ParquetRows::open(file),
        None => ParquetRows::open(Cursor::new(whole(opened)?)),
    };
    let rows = rows.map_err(|error| io::Error::other(error.to_string()))?;
    let (columns, is_ours) = (rows.names().to_vec(), rows.is_ours());
    let nested = Nested::new(wanted).with_columns(&columns);
    let mut table = Table::with_columns(columns, Box::new(Numbered { rows, nested, line: 0 }))?;
    table.is_ours = is_ours;
    Ok(table)
}

/// The file itself, if it can be read in any order as it lies.
fn on_disk(location: &Location) -> Option<File> {
    let Location::File(path) = location else { return None };
    let (mut file, mut start) = (path.is_file().then(|| File::open(path))?.ok()?, [0; MAGIC.len()]);
    file.read_exact(&mut start).and_then(|()| file.rewind()).ok()?;
    (start == *MAGIC).then_some(file)
}

struct Numbered {
    rows: ParquetRows,
    nested: Nested,
    line: u64,
}

impl Rows for Numbered {
    fn next_row(&mut self, columns: &mut Vec<String>) -> io::Result<Option<Row>> {
        loop {
            if let Some(row) = self.nested.next_row(columns) {
                return Ok(Some(row));
            }
            let cells = self.rows.next_row().map_err(|error| io::Error::other(error.to_string()))?;
            let Some(cells) = cells.map(<[String]>::to_vec) else { return Ok(None) };
            self.line += 1;
            // Lists and structs come as JSON.
            let is_nested =
                |column: usize, cell: &str| !self.rows.is_text(column) && cell.starts_with(['[', '{']);
            if !cells.iter().enumerate().any(|(column, cell)| is_nested(column, cell)) {
                let mut row = Row { line: self.line, ..Row::default() };
                cells.iter().enumerate().for_each(|(column, cell)| row.set(column, cell));
                return Ok(Some(row));
            }
            let value = |(column, cell): (usize, String)| {
                let inner = is_nested(column, &cell).then(|| serde_json::from_str(&cell).ok()).flatten();
                inner.unwrap_or(Value::String(cell))
            };
            let record =
                self.rows.names().iter().cloned().zip(cells.into_iter().enumerate().map(value)).collect();
            self.nested.add(self.line, vec![Value::Object(record)]);
        }
    }

    fn notes(&mut self) -> Option<&mut Notes> {
        Some(&mut self.nested.notes)
    }
}
