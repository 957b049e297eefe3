//! Bytes to rows of cells.

use diathesis_sheet::workbook::{may_be_workbook, read_workbook};

use crate::entry::is_particle;

/// The most that a workbook may hold once it is decompressed.
const MAX_UNPACKED: usize = 64 << 20;
/// The most cells that its rows may span, with the empty ones among them.
const MAX_CELLS: usize = 2_000_000;
/// Columns past this one are not looked at.
const MAX_COLUMNS: usize = 256;

/// A row that is not blank.
#[derive(Debug, Clone)]
pub(crate) struct Row {
    /// Its line or spreadsheet row, from 1.
    pub line: u64,
    pub cells: Vec<String>,
}

impl Row {
    fn new<'a>(line: u64, cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let row = Self { line, cells: cells.take(MAX_COLUMNS).map(tidy).collect() };
        let is_comment =
            row.filled().next()?.starts_with('#') && !(row.cell(0) == "#" && row.filled().count() > 1);
        (!is_comment).then_some(row)
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// A text file, or one sheet of a workbook.
pub(crate) struct Sheet {
    pub name: String,
    pub rows: Vec<Row>,
}

/// Without invisible characters, padding and quotation marks.
fn tidy(cell: &str) -> String {
    let visible = cell.replace(['\u{feff}', '\u{200b}', '\u{ad}', '\u{1a}'], "");
    let words = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    words.trim_matches(['"', '\'', '“', '”', '‘', '’', ' ']).to_owned()
}

/// The sheets that hold anything. The format is told from the content.
pub(crate) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let mut sheets = if may_be_workbook(bytes) {
        workbook(bytes).map_err(|problem| format!("{problem}; save the list as xlsx, CSV or text"))?
    } else {
        vec![Sheet { name: String::new(), rows: text(bytes)? }]
    };
    sheets.retain(|sheet| !sheet.rows.is_empty());
    Ok(sheets)
}

fn workbook(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let mut cells = 0;
    let mut sheets = Vec::new();
    for sheet in read_workbook(bytes, MAX_UNPACKED).map_err(|error| error.to_string())? {
        let mut rows = Vec::new();
        for row in sheet.rows {
            let (line, texts) = (row.number(), row.into_cells(MAX_COLUMNS));
            cells += texts.len();
            if cells > MAX_CELLS {
                return Err(format!("the workbook is over the limit of {MAX_CELLS} cells"));
            }
            rows.extend(Row::new(line, texts.iter().map(String::as_str)));
        }
        sheets.push(Sheet { name: sheet.name, rows });
    }
    Ok(sheets)
}

/// A small file's text, in whatever encoding it was saved, without a byte-order mark.
pub fn decode(bytes: &[u8]) -> String {
    diathesis_decode::decode(bytes, None).text.into_owned()
}

fn text(bytes: &[u8]) -> Result<Vec<Row>, String> {
    let text = decode(bytes);
    if text.contains('\0') || text.starts_with("{\\rtf") || text.starts_with("%PDF") {
        return Err("this is not plain text; save it as UTF-8 or xlsx".into());
    }
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Excel reads a first line `sep=;` as naming the separator.
    if text.trim_start_matches('"').starts_with("sep=") {
        text.drain(..text.find('\n').unwrap_or(text.len()));
    }
    let split = |rows: &Vec<Row>| rows.iter().filter(|row| row.cells.len() > 1).count();
    // Of equals, the last wins: a comma is the likeliest to be part of a cell.
    let readings = [b',', b'|', b';', b'\t'].into_iter().map(|separator| separated(&text, separator));
    let rows = readings.max_by_key(split).unwrap_or_default();
    let spaced = |row: &&Row| row.cells.len() == 1 && words(row.cell(0)).len() > 1;
    if rows.iter().filter(spaced).count() * 2 <= rows.len() {
        return Ok(rows);
    }
    Ok(rows
        .iter()
        .filter_map(|row| Row::new(row.line, words(row.cell(0)).iter().map(String::as_str)))
        .collect())
}

fn separated(text: &str, separator: u8) -> Vec<Row> {
    // A quotation mark that is never closed would swallow the rest of the file.
    let quoting = text.matches('"').count().is_multiple_of(2);
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).quoting(quoting);
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.filter_map(|record| {
        // The position is that of the empty lines before the record.
        let position = record.position()?;
        let empty = text.bytes().skip(position.byte() as usize).take_while(|&byte| byte == b'\n').count();
        Row::new(position.line() + empty as u64, record.iter())
    });
    rows.collect()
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
