//! Writing tables for people and for other programs.

use std::io::{self, Write};
use std::path::Path;

use diathesis_artifact::Format;
use rayon::prelude::*;
use unicode_width::UnicodeWidthStr;

use crate::escape::{for_latex, for_one_line, for_spreadsheet};
use crate::{Table, Value};

/// A way to write a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Padded columns for a terminal, with rounded numbers.
    Aligned,
    /// Comma-separated values, safe to open in a spreadsheet.
    Csv,
    /// Tab-separated values, safe to open in a spreadsheet.
    Tsv,
    /// One JSON object a line, with the exact text.
    JsonLines,
    /// Parquet, with the exact text.
    Parquet,
    /// A LaTeX `tabular` for the booktabs package, with rounded numbers.
    Latex,
}

impl Style {
    /// The style that a file name's extension stands for.
    pub fn for_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "jsonl" | "ndjson" => Self::JsonLines,
            "parquet" => Self::Parquet,
            "tex" => Self::Latex,
            _ => return None,
        })
    }
}

/// Writes a table that arrives in parts. CSV, TSV and JSON Lines stream; the rest wait for the end.
pub struct Export<'a> {
    style: Style,
    format: Format,
    out: &'a mut (dyn Write + Send),
    held: Table,
    started: bool,
}

impl<'a> Export<'a> {
    /// Starts writing. A Parquet file is labelled with `format`.
    pub fn new(style: Style, format: Format, out: &'a mut (dyn Write + Send)) -> Self {
        Self { style, format, out, held: Table::default(), started: false }
    }

    /// Adds rows. Every part has the same columns; an empty part still gives the header.
    pub fn write(&mut self, part: Table) -> io::Result<()> {
        let header = !std::mem::replace(&mut self.started, true);
        match self.style {
            Style::Csv => separated(&part, b',', header, self.out),
            Style::Tsv => separated(&part, b'\t', header, self.out),
            Style::JsonLines => self.out.write_all(json_lines(&part).as_bytes()),
            Style::Aligned | Style::Parquet | Style::Latex => {
                self.held.append(part).map_err(io::Error::other)
            }
        }
    }

    /// Writes what is still held, and flushes.
    pub fn finish(self) -> io::Result<()> {
        match self.style {
            Style::Aligned => self.out.write_all(aligned(&self.held).as_bytes())?,
            Style::Latex => self.out.write_all(latex(&self.held).as_bytes())?,
            Style::Parquet => {
                self.out.write_all(self.held.pack(self.format).map_err(io::Error::other)?.bytes())?
            }
            Style::Csv | Style::Tsv | Style::JsonLines => {}
        }
        self.out.flush()
    }
}

impl Table {
    /// The whole table in one style.
    pub fn render(&self, style: Style) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut export = Export::new(style, Format::new("table", 1), &mut bytes);
        export.write(self.clone())?;
        export.finish()?;
        Ok(bytes)
    }
}

/// Printing numbers is slow, so blocks of rows are formatted in parallel.
fn separated(table: &Table, delimiter: u8, header: bool, out: &mut dyn Write) -> io::Result<()> {
    const BLOCK: usize = 256;
    let block = |index: usize| {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        if header && index == 0 {
            writer.write_record(table.columns().map(|(name, _)| for_spreadsheet(name).into_owned()))?;
        }
        let mut cell = Vec::new();
        for row in index * BLOCK..table.height().min((index + 1) * BLOCK) {
            for value in table.row(row) {
                cell.clear();
                match value {
                    Value::Text(text) => cell.extend_from_slice(for_spreadsheet(text).as_bytes()),
                    other => write!(cell, "{other}")?,
                }
                writer.write_field(&cell)?;
            }
            writer.write_record(None::<&[u8]>)?;
        }
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    };
    for few in Vec::from_iter(0..=table.height() / BLOCK).chunks(8 * rayon::current_num_threads()) {
        let blocks: Vec<_> = few.par_iter().copied().map(block).collect();
        blocks.into_iter().try_for_each(|block| out.write_all(&block?))?;
    }
    Ok(())
}

/// Keys keep the order of the columns, which a JSON map would sort.
fn json_lines(table: &Table) -> String {
    let keys: Vec<_> = table.columns().map(|(name, _)| Value::Text(name).to_json()).collect();
    let line = |row| {
        let pairs = keys.iter().zip(table.row(row)).map(|(key, value)| format!("{key}:{}", value.to_json()));
        format!("{{{}}}\n", pairs.collect::<Vec<_>>().join(","))
    };
    (0..table.height()).map(line).collect()
}

/// The header, then each row, with rounded numbers.
fn readable_rows(table: &Table, escape: fn(&str) -> String) -> Vec<Vec<String>> {
    let header = table.columns().map(|(name, _)| escape(name)).collect();
    let body = (0..table.height()).map(|row| table.row(row).map(|value| escape(&value.rounded())).collect());
    std::iter::once(header).chain(body).collect()
}

fn aligned(table: &Table) -> String {
    let rows = readable_rows(table, |text| for_one_line(text).into_owned());
    let width = |index: usize| rows.iter().map(|row| row[index].width()).max().unwrap_or(0);
    let layout: Vec<_> = table.columns().enumerate().map(|(i, (_, c))| (width(i), c.is_numeric())).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&layout).map(|(cell, &(width, numeric))| {
            let padding = " ".repeat(width - cell.width());
            if numeric { padding + cell } else { format!("{cell}{padding}") }
        });
        format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

fn latex(table: &Table) -> String {
    let alignment: String = table.columns().map(|(_, c)| if c.is_numeric() { 'r' } else { 'l' }).collect();
    let mut lines = readable_rows(table, for_latex).into_iter().map(|row| row.join(" & ") + " \\\\\n");
    let (header, body) = (lines.next().unwrap_or_default(), lines.collect::<String>());
    format!(
        "\\begin{{tabular}}{{{alignment}}}\n\\toprule\n{header}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}\n"
    )
}
