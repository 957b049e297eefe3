//! Tables as lines of text.

use std::io::{self, Write};

use rayon::prelude::*;
use unicode_width::UnicodeWidthStr;

use crate::escape::{for_latex, for_one_line, for_spreadsheet};
use crate::{Table, Value};

/// Printing numbers is slow, so blocks of rows are formatted in parallel.
pub(super) fn separated(table: &Table, delimiter: u8, header: bool, out: &mut dyn Write) -> io::Result<()> {
    const BLOCK: usize = 256;
    let block = |index: usize| {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        if header && index == 0 {
            writer.write_record(table.columns().map(|(name, _)| for_spreadsheet(name).into_owned()))?;
        }
        // Rare verbs have the same few rates and bounds, so the latest of those are kept as text.
        let (mut cell, mut printed) = (Vec::new(), vec![(0, Vec::new()); 512]);
        for row in index * BLOCK..table.height().min((index + 1) * BLOCK) {
            for value in table.row(row) {
                cell.clear();
                match value {
                    Value::Text(text) => cell.extend_from_slice(for_spreadsheet(text).as_bytes()),
                    Value::Float(number) => {
                        let bits = number.to_bits();
                        let (known, text) =
                            &mut printed[(bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55) as usize];
                        if *known != bits || text.is_empty() {
                            *known = bits;
                            text.clear();
                            write!(text, "{value}")?;
                        }
                        cell.extend_from_slice(text);
                    }
                    Value::Int(digit @ 0..10) => cell.push(b'0' + digit as u8),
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
pub(super) fn json_lines(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let keys: Vec<_> = table.columns().map(|(name, _)| Value::Text(name).to_json()).collect();
    (0..table.height()).try_for_each(|row| {
        let pairs = keys.iter().zip(table.row(row)).map(|(key, value)| format!("{key}:{}", value.to_json()));
        out.write_all(format!("{{{}}}\n", pairs.collect::<Vec<_>>().join(",")).as_bytes())
    })
}

/// The header if it is wanted, then each row, with rounded numbers.
fn readable_rows(
    table: &Table,
    header: bool,
    escape: fn(&str) -> String,
) -> impl Iterator<Item = Vec<String>> {
    let names = header.then(|| table.columns().map(|(name, _)| escape(name)).collect());
    let body =
        (0..table.height()).map(move |row| table.row(row).map(|value| escape(&value.rounded())).collect());
    names.into_iter().chain(body)
}

/// `widths` are those of the rows before, and grow where these need more.
pub(super) fn aligned(table: &Table, widths: &mut Vec<usize>, out: &mut dyn Write) -> io::Result<()> {
    let header = widths.is_empty();
    let rows = || readable_rows(table, header, |text| for_one_line(text).into_owned());
    widths.resize(table.columns().count(), 0);
    for row in rows() {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    rows().try_for_each(|row| {
        let cells = row.iter().zip(&*widths).zip(table.columns()).map(|((cell, width), (_, column))| {
            let padding = " ".repeat(width - cell.width());
            if column.is_numeric() { padding + cell } else { format!("{cell}{padding}") }
        });
        out.write_all(format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end()).as_bytes())
    })
}

pub(super) fn latex_comments(pairs: &[(String, String)], out: &mut dyn Write) -> io::Result<()> {
    pairs
        .iter()
        .try_for_each(|(key, value)| writeln!(out, "% {}: {}", for_one_line(key), for_one_line(value)))
}

pub(super) fn latex_start(table: &Table) -> String {
    let alignment: String =
        table.columns().map(|(_, column)| if column.is_numeric() { 'r' } else { 'l' }).collect();
    let names = table.columns().map(|(name, _)| for_latex(name)).collect::<Vec<_>>().join(" & ");
    format!("\\begin{{tabular}}{{{alignment}}}\n\\toprule\n{names} \\\\\n\\midrule\n")
}

pub(super) fn latex_rows(table: &Table, parts: &mut LatexParts, out: &mut dyn Write) -> io::Result<()> {
    readable_rows(table, false, for_latex)
        .try_for_each(|row| writeln!(out, "{}{} \\\\", parts.before_row(1), row.join(" & ")))
}

/// Cuts a LaTeX table into parts that each fill most of a page, since a `tabular` cannot break.
#[derive(Debug, Default)]
pub struct LatexParts {
    between: String,
    lines: usize,
}

impl LatexParts {
    /// What ends a part.
    pub const END: &str = "\\bottomrule\n\\end{tabular}\n";
    const MOST_LINES: usize = 40;

    /// Each part begins with `start`.
    pub fn new(start: &str) -> Self {
        Self { between: format!("{}\\par\\medskip\n{start}", Self::END), lines: 0 }
    }

    /// What goes before the next row, which has so many lines: nothing, or the end of a part and the start of another.
    pub fn before_row(&mut self, lines: usize) -> &str {
        let is_full = self.lines > 0 && self.lines + lines > Self::MOST_LINES;
        self.lines = if is_full { lines } else { self.lines + lines };
        if is_full { &self.between } else { "" }
    }
}
