//! The headers that survey tools write: questions for headings, and further rows of them.

use std::collections::VecDeque;

use diathesis_decode::lists;

use crate::headings::label;
use crate::row::Row;

/// Columns that Qualtrics names again in its second row, as `Start Date` under `StartDate`.
const NAMED_TWICE: &str = "startdate enddate recordeddate responseid";

/// What stands for a missing number.
const MISSING: &str = "NA N/A NaN null None";

/// Whether a row starts as the header of Google Forms does.
pub(super) fn heads_form(row: &Row) -> bool {
    row.cell(0) == "Timestamp"
}

/// Whether a row has no number or date, and a word above a column that holds nothing else.
pub(super) fn heads_numbers(row: &Row, sample: &VecDeque<Row>) -> bool {
    let is_number = |cell: &str| cell.starts_with(char::is_numeric);
    let heads = |(column, heading): (usize, &String)| {
        let below = sample.iter().filter(|other| other.line > row.line).map(|other| other.cell(column));
        let below = below.filter(|cell| !cell.is_empty() && !lists(MISSING, cell) && cell != heading);
        let is_plain = |cell: &str| is_number(cell) && !cell.contains(char::is_lowercase);
        heading.starts_with(char::is_alphabetic)
            && !heading.contains(char::is_numeric)
            && !lists(MISSING, heading)
            && below.clone().count() > 1
            && below.clone().all(is_plain)
    };
    !row.cells.iter().any(|cell| is_number(cell) && !cell.contains(char::is_alphabetic))
        && row.cells.iter().enumerate().any(heads)
}

/// How many rows under a header belong to it: Qualtrics' questions, and its row of `{"ImportId": ...}`.
pub(super) fn further_headers(header: &Row, below: &VecDeque<Row>) -> usize {
    let is_id = |cell: &&String| cell.starts_with("{\"ImportId\"") || cell.starts_with("{'ImportId'");
    let has_ids = |row: &Row| row.cells.iter().filter(is_id).count() * 2 > row.filled().count();
    let names_again = |row: &Row| {
        let pairs = header.cells.iter().zip(&row.cells).map(|(heading, cell)| (label(heading), cell));
        pairs.into_iter().any(|(heading, cell)| lists(NAMED_TWICE, &heading) && heading == label(cell))
    };
    let ids = below.iter().take(2).position(has_ids);
    ids.map_or_else(|| usize::from(below.front().is_some_and(names_again)), |index| index + 1)
}
