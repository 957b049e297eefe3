//! Bytes to rows of cells.

pub(crate) use diathesis_sheet::Row;
use diathesis_sheet::{Tab, read_tabs};

use crate::entry::is_particle;

/// The most that a workbook may hold once it is decompressed.
const MAX_UNPACKED: usize = 64 << 20;

/// The sheets that hold anything, without their comments.
pub(crate) fn sheets(bytes: &[u8]) -> Result<Vec<Tab>, String> {
    let split = |rows: &[Row]| rows.iter().filter(|row| row.cells.len() > 1 && !is_comment(row)).count();
    let mut tabs = read_tabs(bytes, MAX_UNPACKED, split)
        .map_err(|problem| format!("{problem}; save the list as xlsx, or as CSV or text in UTF-8"))?;
    for Tab { name, rows } in &mut tabs {
        rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| *cell = tidy(cell));
        rows.retain(|row| row.extent() > 0 && !is_comment(row));
        let is_spaced = |row: &&Row| row.cells.len() == 1 && words(row.cell(0)).len() > 1;
        if name.is_empty() && rows.iter().filter(is_spaced).count() * 2 > rows.len() {
            rows.iter_mut()
                .for_each(|row| row.cells = words(row.cell(0)).iter().map(|cell| tidy(cell)).collect());
        }
    }
    tabs.retain(|tab| !tab.rows.is_empty());
    Ok(tabs)
}

fn is_comment(row: &Row) -> bool {
    row.filled().next().is_some_and(|first| first.starts_with('#'))
        && !(row.cell(0) == "#" && row.filled().count() > 1)
}

/// Without padding and quotation marks.
fn tidy(cell: &str) -> String {
    let words = cell.split_whitespace().collect::<Vec<_>>().join(" ");
    words.trim_matches(['"', '\'', '“', '”', '‘', '’', ' ']).to_owned()
}

/// A small file's text, in whatever encoding it was saved, without a byte-order mark.
pub fn decode(bytes: &[u8]) -> String {
    diathesis_decode::decode(bytes, None).text.into_owned()
}

/// The cells of a line whose columns are set off by spaces. *To melt* and *give up* are one cell.
fn words(line: &str) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    for word in line.split(' ') {
        match cells.last_mut() {
            Some(last) if last.eq_ignore_ascii_case("to") || is_particle(word) => {
                *last += &format!(" {word}")
            }
            _ => cells.push(word.into()),
        }
    }
    cells
}
