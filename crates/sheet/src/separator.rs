//! Tells delimited text from prose, which has commas too.

use std::io;

use diathesis_decode::TextStream;

use crate::delimited::{Records, rows_of};
use crate::headings::{is_text_heading, may_be_heading, names_text};
use crate::row::Row;
use crate::surveys::heads_form;
use crate::table::{self, TITLE_ROWS, Table};

/// Of equals, the last wins: a comma is the likeliest to be part of a cell.
pub(crate) const SEPARATORS: [char; 4] = [',', '|', ';', '\t'];

const SAMPLE_ROWS: usize = 60;

/// The table in delimited text that starts with `head`. `wanted` is a heading to look for.
pub fn open_delimited(head: &str, stream: TextStream, wanted: Option<&str>) -> io::Result<Table> {
    let separator = separator_of(head, wanted).unwrap_or_else(|| commonest(head));
    Table::with_header_among(Box::new(Records::new(stream, separator)), wanted)
}

/// The separator of the text that starts with `head`, if that is a table. `wanted` is a heading to look for.
pub fn separator_of(head: &str, wanted: Option<&str>) -> Option<char> {
    let first = head.lines().next()?.trim_matches(['"', ' ']);
    if let Some(named) = first.strip_prefix("sep=").and_then(|rest| rest.chars().next()) {
        return Some(named).filter(|named| SEPARATORS.contains(named));
    }
    let top: Vec<&str> = head.lines().filter(|line| !line.trim().is_empty()).take(TITLE_ROWS).collect();
    let is_heading = |cell: &str| is_text_heading(cell.trim_matches(['"', ' ']), wanted);
    // Most prose is turned away here, before any row is made.
    let is_used = |&separator: &char| {
        let is_tight = |cell: &str| cell.starts_with(|first| first != ' ');
        let lines = top.iter().filter(|line| line.contains(separator)).map(|line| line.split(separator));
        lines.into_iter().any(|cells| {
            cells.clone().skip(1).any(is_tight)
                || cells.clone().any(is_heading)
                || (cells.clone().all(|cell| cell.len() < 24) && names_text(&Vec::from_iter(cells), wanted))
        })
    };
    let fit = |separator| Some((fit(&sample(head, separator), separator, wanted)?, separator));
    let best = SEPARATORS.into_iter().filter(is_used).filter_map(fit).max_by_key(|&(fit, _)| fit);
    let single = || is_single_column(head, &top, wanted).then_some(',');
    best.map(|(_, separator)| separator).or_else(single)
}

/// The likeliest separator of text that is known to be a table.
fn commonest(head: &str) -> char {
    let lines =
        |&separator: &char| head.lines().take(SAMPLE_ROWS).filter(|line| line.contains(separator)).count();
    SEPARATORS.into_iter().max_by_key(lines).unwrap_or(',')
}

/// How well the rows make a table, if they do: whether a heading names text, and then their width.
fn fit(rows: &[Row], separator: char, wanted: Option<&str>) -> Option<(bool, usize)> {
    let most = |rows: &[Row], tenths: usize, test: &dyn Fn(&Row) -> bool| {
        rows.iter().filter(|row| test(row)).count() * 10 >= rows.len() * tenths
    };
    let is_header = |row: &Row| {
        row.cells.len() > 1
            && names_text(&row.cells, wanted)
            && (wanted.is_some() || row.cells.iter().all(|cell| may_be_heading(cell)))
    };
    if let Some(start) = rows.iter().take(TITLE_ROWS).position(is_header) {
        let (header, below) = (&rows[start], &rows[start + 1..]);
        let is_sure = wanted.is_some()
            || !header.is_loose
            || (start == 0 && header.cells.iter().all(|cell| !cell.contains(' ')));
        if is_sure && most(below, 5, &|row| row.cells.len() >= header.extent()) {
            return Some((true, header.cells.len()));
        }
    }
    let width = table::commonest(rows.iter().map(|row| row.cells.len()));
    let start =
        rows.iter().take(TITLE_ROWS).position(|row| row.cells.len() == width && row.filled().count() > 1)?;
    let body = &rows[start..];
    let is_numbered = body.len() > 3 && body[1..].iter().all(|row| row.cell(0).parse::<u64>().is_ok());
    let is_tight =
        separator == '\t' || is_numbered || most(body, 8, &|row| !row.is_loose && !row.has_stray_quote);
    let is_even =
        most(body, 8, &|row| row.cells.len() == width) && most(body, 6, &|row| row.filled().count() > 1);
    // Two or three lines of prose can be alike by chance.
    let is_telling = separator == '\t'
        || body.len() > 4
        || heads_form(&body[0])
        || body[0].cells.iter().all(|cell| may_be_heading(cell))
        || body[0].cell(0).parse::<u64>().is_ok();
    (body.len() > 1.max(start) && is_even && is_tight && is_telling).then_some((false, width))
}

/// A single column has no separator to go by, only its heading and the quotation marks around its commas.
fn is_single_column(head: &str, top: &[&str], wanted: Option<&str>) -> bool {
    let is_heading = |line: &&str| is_text_heading(line.trim_matches(['"', ' ']), wanted);
    if wanted.is_some() {
        return top.iter().any(is_heading);
    }
    let Some(first) = top.first().filter(|first| is_heading(first)) else { return false };
    let is_quoted = |line: &&str| line.starts_with('"') && line.ends_with('"');
    let runs_on = top.windows(2).skip(1).any(|pair| {
        pair[0].ends_with(char::is_alphabetic)
            && pair[1].starts_with(char::is_lowercase)
            && pair[0].starts_with(char::is_uppercase)
    });
    // A title is followed by a blank line, or has a capital.
    let is_plain = first.starts_with(char::is_lowercase)
        && head.trim().lines().nth(1).is_some_and(|line| !line.trim().is_empty());
    (top.iter().any(is_quoted) || (is_plain && !runs_on))
        && sample(head, ',').iter().all(|row| row.cells.len() == 1 && !row.has_stray_quote)
}

fn sample(head: &str, separator: char) -> Vec<Row> {
    rows_of(head, separator, false).map_while(Result::ok).take(SAMPLE_ROWS).collect()
}
