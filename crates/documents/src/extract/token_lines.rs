//! Tables that have a row for each token. Whatever their make, they go to their reader as lines with tabs.

use std::io::{self, Cursor, Read};

use diathesis_decode::Stream;
use diathesis_sheet::{Row, Table};

use crate::readers::{Layout, Readers};
use crate::refusal::Refusal;

/// The first lines of a table and their layout, if it is one of tokens. Otherwise, perhaps why it is not.
pub(super) fn sample(table: &Table, readers: Readers) -> Result<Option<(String, Layout)>, Refusal> {
    let mut lines = Lines::default();
    let mut text = lines.header(table);
    table.sample.iter().for_each(|row| text += &lines.row(row));
    let layout = (readers.layout)(&text)?;
    Ok(matches!(layout, Layout::NamedColumns | Layout::Columns).then_some((text, layout)))
}

pub(super) fn as_lines(table: Table) -> Stream {
    let mut lines = Lines::default();
    let text = Cursor::new(lines.header(&table));
    Box::new(Tabbed { table, lines, text })
}

/// Writes each row on the line that it has in the user's file, as far as there is room.
#[derive(Default)]
struct Lines {
    written: u64,
    /// The cells of each line, for a make of table that leaves out empty ones.
    width: Option<usize>,
}

impl Lines {
    fn header(&mut self, table: &Table) -> String {
        if !(0..table.columns.len()).any(|column| table.is_headed(column)) {
            return String::new();
        }
        self.width = table.separator().is_none().then_some(table.columns.len());
        let heading = |(column, heading): (usize, &String)| {
            if table.is_headed(column) { heading.clone() } else { String::new() }
        };
        let (line, cells) = (
            table.header.as_ref().map_or(1, |header| header.line),
            table.columns.iter().enumerate().map(heading),
        );
        self.row(&Row { line, cells: cells.collect(), ..Row::default() })
    }

    fn row(&mut self, row: &Row) -> String {
        let blank = row.line.saturating_sub(self.written + 1).min(1 << 20);
        self.written += blank + 1;
        // A damaged row becomes one of a single cell, which the reader reports.
        let cells = row.fault.iter().chain(&row.cells).map(|cell| cell.replace(['\t', '\n', '\r'], " "));
        let mut cells = cells.collect::<Vec<_>>();
        if let Some(width) = self.width.filter(|_| row.fault.is_none()) {
            cells.resize(width, String::new());
        }
        "\n".repeat(blank as usize) + &cells.join("\t") + "\n"
    }
}

struct Tabbed {
    table: Table,
    lines: Lines,
    /// What has been written and not yet read.
    text: Cursor<String>,
}

impl Read for Tabbed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64 {
            let row = self.table.next_row()?;
            self.text = Cursor::new(row.map(|row| self.lines.row(&row)).unwrap_or_default());
        }
        self.text.read(buffer)
    }
}
