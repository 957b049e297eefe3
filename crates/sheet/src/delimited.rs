//! CSV and TSV, as in RFC 4180.
//!
//! Rows of text often start with a quotation mark that is the author's and is never closed. The usual
//! parsers then run rows together in silence, so here a mark opens a cell only if it is closed as one.

use std::collections::VecDeque;
use std::io;

use diathesis_decode::{PastLimit, TextStream};

use crate::limits::{CELL_LINES, COLUMNS};
use crate::row::Row;
use crate::table::Rows;

/// Where the lines come from.
pub(super) trait Lines {
    /// The next line with its number. It `continues` a row, or starts one.
    fn line(&mut self, continues: bool) -> io::Result<Option<(u64, String)>>;
}

impl Lines for TextStream {
    fn line(&mut self, continues: bool) -> io::Result<Option<(u64, String)>> {
        if continues { self.further_line() } else { self.next_line() }
    }
}

/// The lines of some text, which may be only the start of a file.
struct TextLines<'a> {
    lines: std::str::Lines<'a>,
    number: u64,
    is_whole: bool,
}

impl Lines for TextLines<'_> {
    fn line(&mut self, continues: bool) -> io::Result<Option<(u64, String)>> {
        self.number += 1;
        match self.lines.next() {
            None if continues && !self.is_whole => Err(io::ErrorKind::UnexpectedEof.into()),
            line => Ok(line.map(|line| (self.number, line.to_owned()))),
        }
    }
}

/// The rows of some text. Unless it `is_whole`, they end before a cell that it leaves open.
pub(crate) fn rows_of(text: &str, separator: char, is_whole: bool) -> impl Iterator<Item = io::Result<Row>> {
    let mut records = Records::new(TextLines { lines: text.lines(), number: 0, is_whole }, separator);
    std::iter::from_fn(move || records.next().transpose())
}

/// The cells of the row with which some text starts, and its length in bytes.
pub fn first_row(text: &str, separator: char) -> Option<(Vec<String>, usize)> {
    let mut records = Records::new(TextLines { lines: text.lines(), number: 0, is_whole: true }, separator);
    let row = records.has_line(0).ok()?.then(|| records.row().ok())??;
    let lines = records.source.number.min(records.lines.front().map_or(u64::MAX, |(next, _)| next - 1));
    Some((row.cells, text.split_inclusive('\n').take(lines as usize).map(str::len).sum()))
}

pub(super) struct Records<L> {
    source: L,
    separator: char,
    /// The lines of the open row, and any that were read in search of a closing mark.
    lines: VecDeque<(u64, String)>,
}

/// A line among [`Records::lines`], and an offset in it.
type Position = (usize, usize);

impl<L: Lines> Records<L> {
    pub fn new(source: L, separator: char) -> Self {
        Self { source, separator, lines: VecDeque::new() }
    }

    pub fn next(&mut self) -> io::Result<Option<Row>> {
        while self.has_line(0)? {
            let row = self.row()?;
            // Excel reads a first line `sep=;` as naming the separator.
            if row.filled().count() > 0 && !(row.line == 1 && row.cell(0).starts_with("sep=")) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    fn has_line(&mut self, index: usize) -> io::Result<bool> {
        if index > CELL_LINES {
            let reason =
                format!("a cell is over the limit of {CELL_LINES} lines; is a quotation mark not closed?");
            return Err(PastLimit::error(self.lines[0].0, reason));
        }
        if index == self.lines.len() {
            self.lines.extend(self.source.line(index > 0)?);
        }
        Ok(index < self.lines.len())
    }

    fn row(&mut self) -> io::Result<Row> {
        let mut row = Row { line: self.lines[0].0, spans_lines: true, ..Row::default() };
        let (mut index, mut offset) = (0, 0);
        loop {
            let rest = &self.lines[index].1[offset..];
            let padding = rest.len() - self.unpadded(rest).len();
            row.is_loose |= offset > 0 && (padding > 0 || is_within_word(&self.lines[index].1, offset));
            let opens = rest[padding..].starts_with('"');
            let quoted = if opens { self.quoted((index, offset + padding + 1))? } else { None };
            row.has_stray_quote |= opens && quoted.is_none();
            let cell;
            (cell, (index, offset)) = quoted.unwrap_or_else(|| {
                let rest = &self.lines[index].1[offset..];
                let length =
                    rest.find(self.separator).filter(|_| row.cells.len() <= COLUMNS).unwrap_or(rest.len());
                (rest[..length].to_owned(), (index, offset + length))
            });
            // Line breaks at the start of a cell stay, since they say which line its text is on.
            row.set_from(row.cells.len(), &cell, cell.trim_start_matches([' ', '\t', '\u{a0}']));
            if offset == self.lines[index].1.len() {
                self.lines.drain(..=index);
                return Ok(row);
            }
            offset += self.separator.len_utf8();
        }
    }

    /// The text from here to a mark that closes the cell, and the position of the separator after it.
    fn quoted(&mut self, (mut index, mut offset): Position) -> io::Result<Option<(String, Position)>> {
        let mut text = String::new();
        loop {
            let line = &self.lines[index].1;
            let Some(mark) = line[offset..].find('"').map(|mark| offset + mark) else {
                text.extend([&line[offset..], "\n"]);
                (index, offset) = (index + 1, 0);
                if !self.has_line(index)? || self.is_row_of_tabs(index) {
                    return Ok(None);
                }
                continue;
            };
            text.push_str(&line[offset..mark]);
            let closes = |after: usize| {
                let rest = self.unpadded(&line[after..]);
                (rest.is_empty() || rest.starts_with(self.separator)).then_some(line.len() - rest.len())
            };
            let after = &line[mark + 1..];
            // R writes a mark inside a cell as `\"`, and so ends a cell that ends in one with `\""`.
            let is_escaped = text.ends_with('\\')
                && match after.starts_with('"') {
                    true => closes(mark + 2).is_some(),
                    false => closes(mark + 1).is_none() || after.starts_with(", "),
                };
            offset = match closes(mark + 1) {
                _ if is_escaped => {
                    text.pop();
                    mark + 1
                }
                Some(end) => return Ok(Some((text, (index, end)))),
                None if after.starts_with('"') => mark + 2,
                None => return Ok(None),
            };
            text.push('"');
        }
    }

    fn unpadded<'a>(&self, text: &'a str) -> &'a str {
        if self.separator == ' ' { text } else { text.trim_start_matches(' ') }
    }

    /// Text seldom holds tabs, so a line that has as many as the one before it is the next row.
    fn is_row_of_tabs(&self, index: usize) -> bool {
        let tabs = |index: usize| self.lines[index].1.matches('\t').count();
        let starts_cell =
            || self.lines[index].1.split('\t').next().is_some_and(|first| !first.ends_with('"'));
        self.separator == '\t' && index == 1 && tabs(0) > 0 && tabs(0) == tabs(1) && starts_cell()
    }
}

/// Whether the separator before `offset` parts the thousands of a number in a sentence, or ends an entity.
fn is_within_word(line: &str, offset: usize) -> bool {
    let (before, after) = line.as_bytes().split_at(offset);
    match (before, after) {
        ([.., b'0'..=b'9', b','], [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', rest @ ..]) => {
            matches!(rest, [b' ', ..] | [b'.'])
        }
        _ => ["&lt;", "&gt;", "&amp;", "&quot;"].iter().any(|entity| before.ends_with(entity.as_bytes())),
    }
}

impl Rows for Records<TextStream> {
    fn next_row(&mut self, _: &mut Vec<String>) -> io::Result<Option<Row>> {
        self.next()
    }

    fn separator(&self) -> Option<char> {
        Some(self.separator)
    }
}
