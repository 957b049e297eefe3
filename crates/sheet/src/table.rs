//! A table that is being read: its header, a sample of its rows, and the rest.

use std::collections::VecDeque;
use std::io;

use diathesis_decode::PastLimit;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::headings::{self, label, may_be_heading};
use crate::limits::{COLUMNS, VALUE_BYTES};
use crate::notes::{Note, Notes};
use crate::row::{Row, whole_number};
use crate::surveys::{further_headers, heads_form, heads_numbers};

/// How many rows may stand above the header.
pub(super) const TITLE_ROWS: usize = 20;

/// The sample ends after this many rows, or bytes.
const SAMPLE_ROWS: usize = 500;
const SAMPLE_BYTES: usize = 2 << 20;

/// A make of table.
pub trait Rows: Send {
    /// The next row. A make whose rows name their own cells adds the new names to `columns`.
    fn next_row(&mut self, columns: &mut Vec<String>) -> io::Result<Option<Row>>;

    /// What parts the cells, if the table is text.
    fn separator(&self) -> Option<char> {
        None
    }

    /// What it has to say about the rows so far, and about what lay between them.
    fn notes(&mut self) -> Option<&mut Notes> {
        None
    }
}

/// A table that is being read.
pub struct Table {
    /// The name of its sheet.
    pub name: String,
    /// The headings, which all differ. A column that has none is called by its number, from 1.
    pub columns: Vec<String>,
    /// The header as it is written, if it is a row.
    pub header: Option<Row>,
    /// The rows under the header that belong to it.
    further_headers: Vec<Row>,
    /// The rows above the header.
    pub titles: Vec<Row>,
    /// The next rows.
    pub sample: VecDeque<Row>,
    /// Whether diathesis wrote it.
    pub is_ours: bool,
    /// Whether each row starts with a speaker's name and a colon.
    names_speakers: bool,
    /// The tables whose rows come after its own.
    sequels: VecDeque<Table>,
    notes: Notes,
    rows: Box<dyn Rows>,
}

impl Table {
    /// A table that names its columns apart from its rows.
    pub fn with_columns(mut columns: Vec<String>, mut rows: Box<dyn Rows>) -> io::Result<Self> {
        let (mut sample, mut bytes) = (VecDeque::new(), 0);
        while sample.len() < 2 || (sample.len() < SAMPLE_ROWS && bytes < SAMPLE_BYTES) {
            let Some(row) = rows.next_row(&mut columns)? else { break };
            bytes += row.bytes();
            sample.push_back(row);
        }
        if columns.len() > COLUMNS {
            return Err(too_wide(1));
        }
        Ok(Self {
            name: String::new(),
            columns,
            header: None,
            further_headers: Vec::new(),
            titles: Vec::new(),
            sample,
            is_ours: false,
            names_speakers: false,
            sequels: VecDeque::new(),
            notes: Notes::default(),
            rows,
        })
    }

    /// A table whose header, if it has one, is among its first rows. `wanted` is a heading to look for.
    pub(super) fn with_header_among(rows: Box<dyn Rows>, wanted: Option<&str>) -> io::Result<Self> {
        let mut table = Self::with_columns(Vec::new(), rows)?;
        let sample = &table.sample;
        let (width, filled) = (
            commonest(sample.iter().map(Row::extent)),
            commonest(sample.iter().map(|row| row.filled().count())),
        );
        let names_text = |row: &Row| {
            let is_header = || wanted.is_some() || row.cells.iter().all(|cell| may_be_heading(cell));
            (row.filled().count() > 1 || filled == 1)
                && headings::names_text(&row.cells, wanted)
                && is_header()
        };
        let is_full = |row: &Row| {
            row.filled().count() >= filled.min(2) && row.extent() + usize::from(width > 3) >= width
        };
        let first = |test: &dyn Fn(&Row) -> bool| sample.iter().take(TITLE_ROWS).position(test);
        // A first row of headings is the header, even if a cell below it reads `comment` or `review`.
        let headings = |row: &Row| is_full(row) && row.cells.iter().all(|cell| may_be_heading(cell));
        let named = first(&names_text).filter(|&named| {
            wanted.is_some_and(|wanted| wanted.parse::<usize>().is_err())
                || (wanted.is_none()
                    && !sample
                        .iter()
                        .take(named)
                        .any(|row| row.filled().count() >= sample[named].filled().count().max(2)))
        });
        let start = named.or_else(|| first(&is_full)).unwrap_or_default();
        let is_dialogue = named.is_none() && sample.get(start).is_some_and(|row| is_first_turn(row, sample));
        let top = sample.get(start).filter(|_| !is_dialogue);
        let is_plain = named.is_some() || top.is_some_and(|row| headings(row) || heads_form(row));
        let guessed = top.filter(|row| !is_plain && heads_numbers(row, sample));
        if let Some(row) = guessed {
            let message = format_args!(
                "this row was read as the header, since it has a word above a column of numbers"
            );
            table.notes.guess(row.line, message);
        }
        let is_headed = is_plain || guessed.is_some();
        table.titles = table.sample.drain(..start).collect();
        table.columns = (1..=width).map(|number| number.to_string()).collect();
        if is_headed {
            table.require_header();
        } else if is_dialogue && width == 2 && table.sample[0].cell(0).ends_with(':') {
            table.columns = vec!["speaker".to_owned(), "text".to_owned()];
            table.names_speakers = true;
        }
        if table.columns.len() > COLUMNS { Err(too_wide(1)) } else { Ok(table) }
    }

    /// Takes the first row for the header, unless the columns have names.
    pub fn require_header(&mut self) {
        if (0..self.columns.len()).any(|column| self.is_headed(column)) {
            return;
        }
        let Some(header) = self.sample.pop_front() else { return };
        let mut headings = header.cells.clone();
        // R leaves out the heading over its row numbers.
        let is_numbered = |(row, number): (&Row, u64)| {
            row.extent() == headings.len() + 1 && row.cell(0) == number.to_string()
        };
        if self.sample.len() > 1
            && !label(header.cell(0)).ends_with("id")
            && self.sample.iter().zip(1..).all(is_numbered)
        {
            headings.insert(0, String::new());
        }
        let mut taken = FxHashSet::default();
        let name = |(heading, number): (String, usize)| match heading {
            heading if heading.is_empty() => number.to_string(),
            heading if taken.insert(heading.to_lowercase()) => heading,
            heading => format!("{heading} ({number})"),
        };
        self.columns = headings.into_iter().zip(1..).map(name).collect();
        let further = further_headers(&header, &self.sample);
        self.further_headers = self.sample.drain(..further).collect();
        for row in &self.further_headers {
            self.notes.leave_out(row.line, format_args!("this row is part of the header"));
        }
        self.sample.retain(|row| !is_copy(row, Some(&header), &self.further_headers));
        self.header = Some(header);
    }

    /// Whether a column has a heading.
    pub fn is_headed(&self, column: usize) -> bool {
        self.columns.get(column).is_some_and(|heading| heading.parse() != Ok(column + 1))
    }

    /// What parts the cells, if the table is text.
    pub fn separator(&self) -> Option<char> {
        self.rows.separator()
    }

    /// Lets the rows of a table with the same columns follow, after an empty row.
    pub fn append(&mut self, sequel: Self) {
        self.sequels.push_back(sequel);
    }

    /// The next row. Copies of the header, which joining files leaves, are passed over.
    pub fn next_row(&mut self) -> io::Result<Option<Row>> {
        if let Some(row) = self.sample.pop_front() {
            return Ok(Some(row));
        }
        loop {
            let row = self.rows.next_row(&mut self.columns)?;
            if row.is_none()
                && let Some(sequel) = self.sequels.pop_front()
            {
                (self.sample, self.rows) = (sequel.sample, sequel.rows);
                return Ok(Some(Row::default()));
            }
            if row.as_ref().is_none_or(|row| !is_copy(row, self.header.as_ref(), &self.further_headers)) {
                return Ok(row);
            }
        }
    }

    /// Hands over the kind, line and message of each note that has come up since the last call.
    pub fn drain_notes(&mut self, report: &mut dyn FnMut(Note, u64, &str)) {
        self.notes.drain(report);
        self.rows.notes().into_iter().for_each(|notes| notes.drain(report));
    }

    /// What is wrong with a row of text that has more cells than the table has columns.
    pub fn overflow(&self, row: &Row) -> Option<String> {
        let (cells, columns) = (row.extent(), self.columns.len());
        let separator = self.separator().filter(|_| cells > columns)?;
        Some(format!(
            "this row has {cells} cells for {columns} columns; quote any cell that holds {separator:?}"
        ))
    }

    /// A row's filled cells with their headings, but for one column.
    pub fn values(&self, row: &Row, except: Option<usize>) -> Vec<(String, String)> {
        // Beside real headings, a column without one holds row numbers.
        let is_kept = |column| Some(column) != except && (self.header.is_none() || self.is_headed(column));
        let cells = self.columns.iter().zip(&row.cells).enumerate();
        cells
            .filter(|&(column, (_, cell))| !cell.is_empty() && is_kept(column))
            .map(|(_, (key, cell))| {
                let cell = if self.names_speakers { cell.trim_end_matches(':') } else { cell };
                (key.clone(), whole_number(&cell[..cell.floor_char_boundary(VALUE_BYTES)]).to_owned())
            })
            .collect()
    }
}

fn is_copy(row: &Row, header: Option<&Row>, further_headers: &[Row]) -> bool {
    header.into_iter().chain(further_headers).any(|header| row.cells == header.cells)
}

/// Whether a row that could be a header is a speaker's first turn: its first cell comes again and again.
fn is_first_turn(row: &Row, sample: &VecDeque<Row>) -> bool {
    let below = || sample.iter().filter(|other| other.line > row.line && other.cells != row.cells);
    let is_speaker = |other: &&Row| match row.cell(0).ends_with(':') {
        true => other.cell(0).ends_with(':'),
        false => other.cell(0) == row.cell(0) && !row.cell(0).is_empty(),
    };
    below().filter(is_speaker).count() * 10 > below().count()
        && below().filter(|other| other.cell(row.extent().saturating_sub(1)).contains(' ')).count() * 3
            > below().count()
}

fn too_wide(line: u64) -> io::Error {
    PastLimit::error(
        line,
        format!("the table is over the limit of {COLUMNS} columns; keep those that you need"),
    )
}

/// The most frequent number; of equals, the largest.
pub(super) fn commonest(numbers: impl Iterator<Item = usize>) -> usize {
    let mut counts = FxHashMap::<usize, usize>::default();
    numbers.for_each(|number| *counts.entry(number).or_default() += 1);
    counts.into_iter().max_by_key(|&(number, count)| (count, number)).map_or(0, |(number, _)| number)
}
