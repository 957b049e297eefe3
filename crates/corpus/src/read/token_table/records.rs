//! The rows of a table of tokens. A token can be a bare `"`, which some writers quote and others do not.

use std::borrow::Cow;

use diathesis_sheet::first_row;

use crate::limits::TOKEN_ROW_BYTES;
use crate::read::lines::{Passage, count_lines};

/// What parts the cells, and how many a row has.
#[derive(Debug, Clone, Copy)]
pub(super) struct Dialect {
    pub separator: u8,
    pub width: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Record<'a> {
    pub line: u64,
    /// The offset in the passage.
    pub start: usize,
    pub cells: Vec<Cow<'a, str>>,
}

impl Record<'_> {
    /// A cell, which is empty if it holds what R or pandas write for a missing value.
    pub fn cell(&self, column: usize) -> &str {
        match self.cells.get(column).map_or("", |cell| cell.trim_ascii()) {
            "_" | "NA" | "NaN" | "nan" | "<NA>" | "None" => "",
            cell => cell,
        }
    }
}

/// pandas writes `2.0` in a column with a missing value.
pub(super) fn integer(cell: &str) -> Option<i64> {
    cell.strip_suffix(".0").unwrap_or(cell).parse::<i32>().ok().map(i64::from)
}

pub(super) struct Records<'a> {
    text: &'a str,
    offset: usize,
    line: u64,
    dialect: Dialect,
}

impl<'a> Records<'a> {
    pub fn new(passage: Passage<'a>, dialect: Dialect) -> Self {
        Self { text: passage.text, offset: 0, line: passage.line, dialect }
    }

    /// The cells and length of a row whose quoted cells hold separators or line breaks.
    fn quoted(&self) -> Option<(Vec<Cow<'a, str>>, usize)> {
        let rest = &self.text[self.offset..];
        let (cells, length) =
            first_row(&rest[..rest.floor_char_boundary(TOKEN_ROW_BYTES)], self.dialect.separator.into())?;
        let is_row = cells.len() == self.dialect.width && length + 4 < TOKEN_ROW_BYTES;
        is_row.then(|| (cells.into_iter().map(Cow::Owned).collect(), length))
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        let first = self.text[self.offset..].split_inclusive('\n').next()?;
        let pieces = first.trim_end_matches(['\r', '\n']).split(char::from(self.dialect.separator));
        let plain = Vec::from_iter(pieces.take(self.dialect.width + 2).map(unquoted));
        let is_open = plain.last().is_some_and(
            |cell| matches!(cell, Cow::Borrowed(cell) if cell.len() > 1 && cell.starts_with('"')),
        );
        let needs_quotes = (plain.len() != self.dialect.width
            || (is_open && self.dialect.separator != b'\t'))
            && first.contains('"');
        let (cells, length) = needs_quotes.then(|| self.quoted()).flatten().unwrap_or((plain, first.len()));
        let record = Record { line: self.line, start: self.offset, cells };
        self.line += count_lines(&self.text.as_bytes()[self.offset..self.offset + length]);
        self.offset += length;
        Some(record)
    }
}

pub(super) fn unquoted(cell: &str) -> Cow<'_, str> {
    match cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')) {
        Some(inner) if inner.contains('"') => inner.replace("\"\"", "\"").replace("\\\"", "\"").into(),
        inner => inner.unwrap_or(cell).into(),
    }
}
