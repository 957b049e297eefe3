//! A saved sheet's bytes to the rows under its header.

use diathesis_decode::decode;
use diathesis_sheet::workbook::{self, may_be_workbook, read_workbook};

/// The most that a workbook may hold once it is decompressed.
const MOST_UNPACKED: usize = 256 << 20;
/// Columns past this one are not looked at.
const MOST_COLUMNS: usize = 256;
/// How many rows may stand above the header.
const TITLE_ROWS: usize = 30;

/// A row that is not blank.
pub(super) struct Row {
    /// Its line, or its number in a workbook.
    pub(super) number: u64,
    pub(super) cells: Vec<String>,
}

impl Row {
    fn new<'a>(number: u64, cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let is_padding =
            |character: char| character.is_whitespace() || "\u{feff}\u{200b}\u{1a}".contains(character);
        let cells: Vec<_> =
            cells.take(MOST_COLUMNS).map(|cell| cell.trim_matches(is_padding).to_owned()).collect();
        cells.iter().any(|cell| !cell.is_empty()).then_some(Self { number, cells })
    }

    /// The columns in which it has this heading.
    pub(super) fn columns(&self, heading: &str) -> impl Iterator<Item = usize> {
        let is_it = move |cell: &String| cell.trim_matches('"').eq_ignore_ascii_case(heading);
        self.cells.iter().enumerate().filter(move |(_, cell)| is_it(cell)).map(|(column, _)| column)
    }

    pub(super) fn is_header(&self) -> bool {
        ["token", "checked"].into_iter().all(|heading| self.columns(heading).next().is_some())
    }

    pub(super) fn cell(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }
}

/// A text file or a workbook's tab that has the columns `token` and `checked`.
pub(super) struct Grid {
    pub(super) tab: String,
    pub(super) header: Row,
    pub(super) rows: Vec<Row>,
}

impl Grid {
    fn new(tab: String, mut rows: impl Iterator<Item = Row>) -> Option<Self> {
        let header = rows.by_ref().take(TITLE_ROWS).find(Row::is_header)?;
        Some(Self { tab, header, rows: rows.collect() })
    }
}

/// The format is told from the content.
pub(super) fn grids(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    if !may_be_workbook(bytes) {
        let text = decode(bytes, None).text.replace("\r\n", "\n").replace('\r', "\n");
        return Ok(b",;\t|".iter().find_map(|&separator| separated(&text, separator)).into_iter().collect());
    }
    let grid = |tab: workbook::Sheet| {
        let row = |row: workbook::Row| {
            Row::new(row.number(), row.into_cells(MOST_COLUMNS).iter().map(String::as_str))
        };
        Grid::new(tab.name, tab.rows.into_iter().filter_map(row))
    };
    let tabs = read_workbook(bytes, MOST_UNPACKED).map_err(|error| error.to_string())?;
    Ok(tabs.into_iter().filter_map(grid).collect())
}

fn separated(text: &str, separator: u8) -> Option<Grid> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let rows = builder.from_reader(text.as_bytes()).into_records().flatten().filter_map(|record| {
        // The position is that of the empty lines before the record.
        let position = record.position()?;
        let rest = text.as_bytes().get(position.byte() as usize..)?;
        let empty = rest.iter().take_while(|&&byte| byte == b'\n').count();
        Row::new(position.line() + empty as u64, record.iter())
    });
    Grid::new(String::new(), rows)
}
