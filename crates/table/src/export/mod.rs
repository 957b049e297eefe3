//! Writing tables for people and for other programs.

mod kind;
mod text;
mod xlsx;

use std::io::{self, Write};
use std::mem::{replace, take};

use diathesis_artifact::Format;

pub use kind::Style;
pub use text::LatexParts;
pub use xlsx::require_room_in_workbook;

use crate::Table;
use crate::parquet::Writer;

/// Parquet and aligned output wait for about this many bytes of rows: a row group, or the rows that set the widths.
const HELD_BYTES: usize = 16 << 20;

/// Writes a table that arrives in parts, in memory that does not grow with it.
///
/// A workbook is the exception. It is built at the end, and may have 4 million cells and 100 MB of text.
///
/// ```
/// use diathesis_table::{Column, Export, Format, Style, Table};
///
/// let mut file = Vec::new();
/// let mut export = Export::new(Style::Latex, Format::new("verbs", 1), &mut file).provenance([("corpus", "Brown")]);
/// export.write(Table::default().with("verb", Column::of(["melt".to_owned()]))?)?;
/// export.finish()?;
/// assert!(file.starts_with(b"% corpus: Brown\n\\begin{tabular}{l}"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Export<'a> {
    style: Style,
    format: Format,
    out: &'a mut (dyn Write + Send),
    provenance: Vec<(String, String)>,
    started: bool,
    latex: LatexParts,
    held: Table,
    held_bytes: usize,
    widths: Vec<usize>,
    parquet: Option<Writer>,
    workbook: xlsx::Size,
    sheets: xlsx::Sheets,
}

impl<'a> Export<'a> {
    /// Starts writing. A Parquet file is labelled with `format`.
    pub fn new(style: Style, format: Format, out: &'a mut (dyn Write + Send)) -> Self {
        let (provenance, held, widths, workbook) = Default::default();
        Self {
            style,
            format,
            out,
            provenance,
            started: false,
            latex: LatexParts::default(),
            held,
            held_bytes: 0,
            widths,
            parquet: None,
            workbook,
            sheets: xlsx::plain_sheet,
        }
    }

    /// Has a workbook show its table on these sheets, in place of a plain one.
    #[must_use]
    pub fn on_sheets(self, sheets: xlsx::Sheets) -> Self {
        Self { sheets, ..self }
    }

    /// Says where the table comes from: in a Parquet file's metadata, on a workbook's second sheet, or in comments
    /// above a LaTeX table (below it, once rows are written). The other kinds have no place for it.
    #[must_use]
    pub fn provenance<K: Into<String>, V: Into<String>>(
        mut self,
        pairs: impl IntoIterator<Item = (K, V)>,
    ) -> Self {
        self.provenance.extend(pairs.into_iter().map(|(key, value)| (key.into(), value.into())));
        self
    }

    /// Adds rows. Every part has the same columns; an empty part still gives the header.
    ///
    /// # Errors
    ///
    /// If the output cannot be written, the part has other columns, or a workbook would be over a limit.
    pub fn write(&mut self, part: Table) -> io::Result<()> {
        let header = !replace(&mut self.started, true);
        match self.style {
            Style::Csv => text::separated(&part, b',', header, self.out),
            Style::Tsv => text::separated(&part, b'\t', header, self.out),
            Style::JsonLines => text::json_lines(&part, self.out),
            Style::Latex => {
                self.held.append(part.head(0)).map_err(io::Error::other)?;
                if header {
                    text::latex_comments(&take(&mut self.provenance), self.out)?;
                    let start = text::latex_start(&part);
                    self.latex = LatexParts::new(&start);
                    self.out.write_all(start.as_bytes())?;
                }
                text::latex_rows(&part, &mut self.latex, self.out)
            }
            Style::Aligned | Style::Parquet => {
                self.held_bytes += part.columns().map(|(_, column)| column.bytes()).sum::<usize>();
                self.held.append(part).map_err(io::Error::other)?;
                if self.held_bytes < HELD_BYTES { Ok(()) } else { self.write_held() }
            }
            Style::Xlsx => {
                self.workbook.add(&part).and_then(|()| self.held.append(part)).map_err(io::Error::other)
            }
        }
    }

    fn write_held(&mut self) -> io::Result<()> {
        let columns = self.held.head(0);
        let held = replace(&mut self.held, columns);
        self.held_bytes = 0;
        if self.style == Style::Aligned {
            return text::aligned(&held, &mut self.widths, self.out);
        }
        self.parquet.get_or_insert_with(|| Writer::new(&held)).write(&held, self.out)
    }

    /// Writes what is still held, and flushes.
    ///
    /// # Errors
    ///
    /// If the output cannot be written.
    pub fn finish(mut self) -> io::Result<()> {
        if !self.started && self.style == Style::Latex {
            self.write(Table::default())?;
        }
        match self.style {
            Style::Csv | Style::Tsv | Style::JsonLines => {}
            Style::Latex => {
                self.out.write_all(LatexParts::END.as_bytes())?;
                text::latex_comments(&self.provenance, self.out)?;
            }
            Style::Aligned | Style::Parquet => self.write_held()?,
            Style::Xlsx => xlsx::write(take(&mut self.held), self.sheets, &self.provenance, self.out)?,
        }
        if let Some(parquet) = self.parquet {
            parquet.finish(self.format, &self.provenance, self.out)?;
        }
        self.out.flush()
    }
}

impl Table {
    /// The whole table in one style.
    ///
    /// # Errors
    ///
    /// If a cell is too large for Parquet, or the table for a workbook.
    pub fn render(&self, style: Style) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut export = Export::new(style, Format::new("table", 1), &mut bytes);
        export.write(self.clone())?;
        export.finish()?;
        Ok(bytes)
    }
}
