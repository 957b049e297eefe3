//! The filled cells of a sheet, and the budget that they are charged to.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use calamine::{Data, Dimensions};

use crate::limits::COLUMNS;
use crate::row::Row;

/// What a cell costs beyond its text, in bytes.
pub(super) const CELL_BYTES: usize = 64;

/// Why a workbook could not be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorkbookError {
    /// It does not open as a workbook.
    #[error("this is no spreadsheet, or it is damaged or has a password")]
    Unknown,
    /// A part of it is malformed.
    #[error("the workbook is damaged: {0}")]
    Damaged(String),
    /// It expands past the limit, which is given in megabytes.
    #[error("the workbook expands past the limit of {0} MB (look for a far or much repeated cell)")]
    TooLarge(usize),
}

impl WorkbookError {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// One sheet of a workbook, with the rows that hold anything.
pub(crate) struct Sheet {
    pub name: String,
    rows: Vec<SparseRow>,
}

struct SparseRow {
    /// From 1.
    number: u64,
    filled: Vec<(usize, String)>,
    /// The merged cells that reach down into it from a row above, each with its first column.
    merged: Vec<(usize, String)>,
}

impl Sheet {
    /// Its rows, whose empty cells are made only as each is taken.
    pub fn rows(self) -> impl Iterator<Item = Row> + Send {
        self.rows.into_iter().filter_map(|SparseRow { number, filled, merged }| {
            let mut row = Row { line: number, ..Row::default() };
            let own = filled.len();
            for (index, (column, text)) in filled.into_iter().chain(merged).enumerate() {
                if column < COLUMNS
                    && row.cell(column).is_empty()
                    && (index < own || row.filled().next().is_some())
                {
                    row.set(column, &text);
                    row.merged.extend((index >= own).then_some(column));
                }
            }
            (row.extent() > 0).then_some(row)
        })
    }
}

/// The memory that a workbook may still take.
pub(super) struct Budget {
    limit: usize,
    spent: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self { limit, spent: 0 }
    }

    pub fn left(&self) -> usize {
        self.limit.saturating_sub(self.spent)
    }

    pub fn exceeded(&self) -> WorkbookError {
        WorkbookError::TooLarge(self.limit >> 20)
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), WorkbookError> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > self.limit { Err(self.exceeded()) } else { Ok(()) }
    }
}

/// The cells of a sheet that is being read.
#[derive(Default)]
pub(super) struct Cells {
    /// By row from 0.
    filled: BTreeMap<u64, Vec<(usize, String)>>,
    /// The rows and the first column of each merged cell.
    merges: Vec<(RangeInclusive<u64>, usize)>,
}

impl Cells {
    pub fn put(
        &mut self,
        row: u64,
        column: usize,
        text: String,
        budget: &mut Budget,
    ) -> Result<(), WorkbookError> {
        if !text.is_empty() {
            budget.spend(CELL_BYTES + text.len())?;
            self.filled.entry(row).or_insert_with(|| Vec::with_capacity(1)).push((column, text));
        }
        Ok(())
    }

    /// Says that a cell is merged with those below it.
    pub fn merge(
        &mut self,
        rows: RangeInclusive<u64>,
        column: usize,
        budget: &mut Budget,
    ) -> Result<(), WorkbookError> {
        if rows.start() < rows.end() {
            budget.spend(CELL_BYTES)?;
            self.merges.push((rows, column));
        }
        Ok(())
    }

    pub fn merge_areas(&mut self, areas: &[Dimensions], budget: &mut Budget) -> Result<(), WorkbookError> {
        let mut areas = areas.iter().map(|area| (area.start, area.end.0));
        areas.try_for_each(|((top, left), bottom)| {
            self.merge(top.into()..=bottom.into(), left as usize, budget)
        })
    }

    /// Only rows that hold something get a copy of a merged cell, and each copy is charged.
    pub fn into_sheet(self, name: String, budget: &mut Budget) -> Result<Sheet, WorkbookError> {
        let row = |(row, mut filled): (u64, Vec<(usize, String)>)| {
            filled.sort_by_key(|&(column, _)| column);
            SparseRow { number: row.saturating_add(1), filled, merged: Vec::new() }
        };
        let mut rows = Vec::from_iter(self.filled.into_iter().map(row));
        for (span, column) in self.merges {
            let Ok(top) = rows.binary_search_by_key(&(span.start() + 1), |row| row.number) else { continue };
            let Ok(place) = rows[top].filled.binary_search_by_key(&column, |&(column, _)| column) else {
                continue;
            };
            let (above, below) = rows.split_at_mut(top + 1);
            let text = &above[top].filled[place].1;
            for row in below.iter_mut().take_while(|row| span.contains(&(row.number - 1))) {
                budget.spend(CELL_BYTES + text.len())?;
                row.merged.reserve_exact(usize::from(row.merged.is_empty()));
                row.merged.push((column, text.clone()));
            }
        }
        Ok(Sheet { name, rows })
    }
}

/// A value as a person would type it.
pub(super) fn text_of(value: Data) -> String {
    match value {
        Data::String(text) => text,
        Data::DateTime(moment) if (0.0..3e6).contains(&moment.as_f64()) => {
            let seconds = (moment.as_f64() * 86_400.0).round() as u64;
            // A time of day lies on the day before the first.
            if moment.is_duration() || moment.as_f64() < 1.0 {
                return clock(moment.as_f64() * 86_400.0);
            }
            let (year, month, day, hour, ..) = moment.to_ymd_hms_milli();
            let date = format!("{year:04}-{month:02}-{day:02}");
            if seconds.is_multiple_of(86_400) && hour == 0 {
                date
            } else {
                format!("{date} {}", clock(moment.as_f64().fract() * 86_400.0))
            }
        }
        other => other.to_string(),
    }
}

/// Seconds as `14:30:05`, with any thousandths.
fn clock(seconds: f64) -> String {
    let all = (seconds * 1000.0).round() as u64;
    let time =
        format!("{:02}:{:02}:{:02}.{:03}", all / 3_600_000, all / 60_000 % 60, all / 1000 % 60, all % 1000);
    time.trim_end_matches(".000").to_owned()
}
