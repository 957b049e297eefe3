//! Keeps a reader's work from being written over.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::Path;

use diathesis_sheet::workbook::may_be_workbook;

use super::grid::{Grid, grids};
use super::read::{MOST_BYTES, start_of};
use crate::error::{Error, Result};

/// The header of a text file is within this many bytes.
const HEAD_BYTES: u64 = 64 << 10;

/// The columns that `review` fills.
const FILLED: [&str; 10] = [
    "token",
    "verb",
    "file",
    "line",
    "position",
    "drawn_from",
    "context",
    "valency",
    "prepositions",
    "drawn_by",
];

/// Whether a file is a sheet as `review` left it. One on which someone has written is an error.
pub(crate) fn is_blank_sheet(path: &Path) -> Result<bool> {
    let grids = existing(path).unwrap_or_default();
    if grids.iter().any(has_entries) {
        return Err(refusal(path, "is a review sheet with entries"));
    }
    Ok(grids.iter().any(|grid| grid.header.columns("valency").next().is_some()))
}

/// Refuses to put a new sheet in place of any other file: it may be a filled one, renamed in part or damaged.
pub(crate) fn require_room_for_sheet(path: &Path) -> Result<()> {
    match existing(path) {
        Some(grids) if grids.is_empty() => Err(refusal(path, "exists and is no blank review sheet")),
        _ => Ok(()),
    }
}

/// Refuses to put the `draft` of a sheet in place of one that says otherwise of some token: a reader may have
/// typed corrections over the valencies.
pub(crate) fn require_same_readings(path: &Path, draft: &mut File) -> Result<()> {
    let Some(earlier) = existing(path) else { return Ok(()) };
    let mut bytes = Vec::new();
    draft.rewind().and_then(|()| draft.take(MOST_BYTES).read_to_end(&mut bytes)).map_err(Error::at(path))?;
    let new = grids(&bytes).unwrap_or_default();
    for heading in ["valency", "prepositions"] {
        let drawn: HashMap<_, _> = cells(&new, heading).map(|(_, token, cell)| (token, cell)).collect();
        let mut cells = cells(&earlier, heading);
        if let Some((row, ..)) =
            cells.find(|(_, token, cell)| drawn.get(token).is_some_and(|new| new != cell))
        {
            let reason = format!(
                "differs from the new sheet under `{heading}` in row {row}, and may have been edited"
            );
            return Err(refusal(path, &reason));
        }
    }
    Ok(())
}

/// Each row's number, its token, and its cell under a heading.
fn cells<'a>(grids: &'a [Grid], heading: &'a str) -> impl Iterator<Item = (u64, &'a str, &'a str)> {
    grids.iter().flat_map(move |grid| {
        let [token, column] = ["token", heading].map(|name| grid.header.columns(name).next());
        let rows = grid.rows.iter().filter(move |_| column.is_some());
        rows.map(move |row| (row.number, row.cell(token), row.cell(column)))
    })
}

/// An entry stands under `checked`, or in a column that was added.
fn has_entries(grid: &Grid) -> bool {
    let is_grouped = grid.header.columns("drawn_by").next().is_some();
    let is_filled = |column| FILLED.contains(&grid.header.cell(Some(column))) || (is_grouped && column == 0);
    let is_entry = |(column, cell): (usize, &String)| !cell.is_empty() && !is_filled(column);
    grid.rows.iter().any(|row| row.cells.iter().enumerate().any(is_entry))
}

/// What a file holds of a sheet; `None` if there is no file, or an empty one.
fn existing(path: &Path) -> Option<Vec<Grid>> {
    fs::metadata(path).ok().filter(|file| file.is_file() && file.len() > 0)?;
    let head = start_of(path, HEAD_BYTES).unwrap_or_default();
    let may_be_sheet = may_be_workbook(&head) || grids(&head).is_ok_and(|grids| !grids.is_empty());
    let whole = || grids(&start_of(path, MOST_BYTES).ok()?).ok();
    Some(may_be_sheet.then(whole).flatten().unwrap_or_default())
}

fn refusal(path: &Path, reason: &str) -> Error {
    Error::Usage(format!("{} {reason}, so it is not overwritten; choose another name", path.display()))
}
