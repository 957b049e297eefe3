//! Tables of text. Each row is a document, or part of the one that it names. Its other columns are the metadata.

mod cues;
mod token_rows;

use std::collections::VecDeque;
use std::io;

use diathesis_decode::{TextStream, excerpt};
use diathesis_sheet::{Note, Row, Table, label, separator_of, whole_number};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use self::cues::Timing;
use self::token_rows::Repetition;
use super::blocks::Extract;
use super::cells::unlisted;
use super::column::{Choice, choose, is_ours};
use super::concordance::Hit;
use super::documents::write_without_html;
use super::transcripts::{Notation, without_marks};
use super::wrapper::{Extractor, Inside, Start, Wrapper};
use super::{coca, markdown, token_lines};
use crate::limits::VALUE_BYTES;
use crate::problem::Code;
use crate::readers::{Layout, Readers};
use crate::refusal::{Reason, Refusal};
use crate::table;

pub(super) const JSON: Wrapper =
    Wrapper { is_table: true, recognises: |start| table::is_json(start.text), open };

pub(super) const DELIMITED: Wrapper = Wrapper {
    is_table: true,
    recognises: |start| {
        !start.text.trim_start().starts_with('<') && separator_of(start.text, start.column).is_some()
    },
    open,
};

/// Headings of a column of ids, as [`label`] spells them, the surest first.
const IDS: [&str; 6] = ["docid", "documentid", "textid", "document", "doc", "id"];

/// What R, pandas, Excel and Reddit write where there is no text.
const MISSING: [&str; 9] = ["", "NA", "NaN", "nan", "NULL", "null", "#N/A", "[deleted]", "[removed]"];

fn open(start: &Start<'_>, stream: TextStream) -> io::Result<Inside> {
    Ok(take_from(vec![table::open_text(start.text, stream, start.column)?], start.column, start.readers))
}

/// What a table holds, or the sheets of a workbook do.
///
/// The first sheet with a column of text is read, and so are the others whose text has the same heading.
pub(crate) fn take_from(mut tables: Vec<Table>, wanted: Option<&str>, readers: Readers) -> Inside {
    let choices: Vec<Result<Choice, Refusal>> = tables.iter().map(|table| choose(table, wanted)).collect();
    let has_text = choices.iter().any(Result::is_ok);
    match tables.first().filter(|table| !is_ours(table)).map(|table| token_lines::sample(table, readers)) {
        // A table of tokens may repeat each sentence in a column, as udpipe's does.
        Some(Ok(Some((sample, layout))))
            if !has_text || (wanted.is_none() && layout == Layout::NamedColumns) =>
        {
            return match with_further_tokens(tables.remove(0), tables, layout, readers) {
                Ok(table) => Inside::Tokens(token_lines::as_lines(table), sample, layout),
                Err(refusal) => Inside::Nothing(refusal),
            };
        }
        Some(Err(refusal)) if !has_text && matches!(refusal.reason, Reason::WordList | Reason::NoWords) => {
            return Inside::Nothing(refusal);
        }
        _ => {}
    }
    let chosen =
        || tables.iter().zip(&choices).filter_map(|(table, choice)| Some((table, choice.as_ref().ok()?)));
    let Some((first, choice)) = chosen().min_by_key(|(_, choice)| choice.doubt.is_some()) else {
        let reason = choices.into_iter().find_map(Result::err);
        return Inside::Nothing(reason.unwrap_or_else(|| Reason::Empty.refusal("it is empty")));
    };
    let heading = first.columns[choice.column].clone();
    let mut rows = TextRows { readers: Some(readers), has_sheets: tables.len() > 1, ..TextRows::default() };
    for (table, choice) in tables.into_iter().zip(choices) {
        let is_same = |other: &String| {
            *other == heading || (label(other) == label(&heading) && !label(other).is_empty())
        };
        let what = match choice {
            Ok(choice) if is_same(&table.columns[choice.column]) => {
                rows.tables.push_back((table, choice));
                continue;
            }
            Ok(choice) => format!(
                "a sheet whose text is headed {}, not {}; head them alike",
                excerpt(&table.columns[choice.column]),
                excerpt(&heading)
            ),
            Err(_) if table.columns.iter().any(is_same) => {
                format!(
                    "a sheet in which {} is not evidently the text; name it with --text-column",
                    excerpt(&heading)
                )
            }
            Err(_) => "a sheet without the column of text".to_owned(),
        };
        rows.other_sheets.push((table.name, what));
    }
    Inside::Text(Box::new(rows))
}

/// A sheet of tokens, followed by the others that hold tokens in the same format.
fn with_further_tokens(
    mut first: Table,
    others: Vec<Table>,
    layout: Layout,
    readers: Readers,
) -> Result<Table, Refusal> {
    let has_tokens =
        |table: &Table| matches!(token_lines::sample(table, readers), Ok(Some((_, own))) if own == layout);
    for table in others.into_iter().filter(has_tokens) {
        if !table
            .columns
            .iter()
            .map(|heading| label(heading))
            .eq(first.columns.iter().map(|heading| label(heading)))
        {
            let (first, other) = (excerpt(&first.name), excerpt(&table.name));
            return Err(Reason::UnclearColumn.refusal(format!(
                "its sheets {first} and {other} hold tokens in different columns; head them alike, or hide one"
            )));
        }
        first.append(table);
    }
    Ok(first)
}

#[derive(Default)]
struct TextRows {
    readers: Option<Readers>,
    tables: VecDeque<(Table, Choice)>,
    has_sheets: bool,
    /// The name of each sheet that is not read, and what it is.
    other_sheets: Vec<(String, String)>,
    /// What the open table's sample shows, once it has been looked at.
    shape: Option<Shape>,
    /// In a table with a row for each token, the last row's text and the ids of its sentence.
    last: Vec<String>,
    /// In a table of cues, the last row, if its text was read.
    last_cue: Option<Row>,
    /// In a concordance, the last row.
    last_hit: Option<Hit>,
    rows: u64,
    /// For the hash of each id so far, the first row that had it.
    first_rows: FxHashMap<u64, u64>,
}

struct Shape {
    id_column: Option<usize>,
    repetition: Repetition,
    timing: Timing,
    /// Whether the text is masked as COCA's is.
    is_masked: bool,
    /// Whether the text is a transcript, with sounds in brackets.
    is_speech: bool,
}

impl Shape {
    fn of(table: &Table, text: usize) -> Self {
        let labels: Vec<String> = table.columns.iter().map(|heading| label(heading)).collect();
        let headed = |name| labels.iter().position(|label| label == name);
        // A column `document` may hold whole texts, as it does beside their summaries.
        let is_short = |column| table.sample.iter().all(|row| row.cell(column).len() <= VALUE_BYTES);
        let id_column = IDS.into_iter().filter_map(headed).find(|&column| column != text && is_short(column));
        let mut repetition = Repetition::of(table, &labels, text);
        let (id_column, timing) = match &mut repetition {
            Repetition::Tokens(columns) => {
                // A bare `id` may be the token's.
                let id_column = id_column.filter(|&column| labels[column] != "id");
                columns.extend(id_column);
                (id_column, Timing::Apart)
            }
            _ => (id_column, Timing::of(table, &labels, text)),
        };
        let is_masked = table.sample.iter().any(|row| coca::is_masked(row.cell(text)));
        Self { id_column, repetition, timing, is_masked, is_speech: cues::has_times(&labels) }
    }

    /// What has been guessed about the rows.
    fn guesses(&self) -> impl Iterator<Item = &'static str> {
        let repetition = match self.repetition {
            Repetition::Texts => None,
            Repetition::Unclear => Some(
                "its rows repeat their text, and each was read, since its column of words does not follow the text",
            ),
            Repetition::Tokens(_) => {
                Some("it has a row for each token, so each sentence is read from its first row")
            }
        };
        let timing = match self.timing {
            Timing::Apart => None,
            Timing::Unclear => Some(
                "its rows are timed, and each ends a sentence; if sentences run over rows, join those or save them as SRT",
            ),
            Timing::Joined(_) => {
                Some("its rows are timed cues, so one that ends in no stop was joined to the next")
            }
        };
        repetition.into_iter().chain(timing)
    }
}

impl Extractor for TextRows {
    fn step(&mut self, out: &mut Extract) -> io::Result<bool> {
        self.other_sheets.drain(..).for_each(|(name, what)| out.leave_out(1, &name, &what));
        let Some((table, choice)) = self.tables.front_mut() else { return Ok(false) };
        let shape = self.shape.get_or_insert_with(|| {
            table
                .titles
                .iter()
                .for_each(|row| out.leave_out(row.line, &row.cells.join(" "), "above the table"));
            let line = table.header.as_ref().map_or(1, |header| header.line);
            choice.doubt.iter().for_each(|doubt| out.report(Code::Guess, line, format_args!("{doubt}")));
            let shape = Shape::of(table, choice.column);
            shape.guesses().for_each(|guess| out.report(Code::Guess, line, format_args!("{guess}")));
            out.is_laid_out = !matches!(shape.timing, Timing::Joined(_)) && choice.concordance.is_none();
            shape
        });
        let (row, last_cue) = (table.next_row()?, self.last_cue.take());
        table.drain_notes(&mut |note, line, message| {
            let code = if note == Note::Guess { Code::Guess } else { Code::LeftOut };
            out.report(code, line, format_args!("{message}"));
        });
        let Some(mut row) = row else {
            out.end_block();
            self.tables.pop_front();
            (self.shape, self.last_hit) = (None, None);
            out.start_sheet();
            return Ok(true);
        };
        (self.rows, out.written) = (self.rows + 1, None);
        if let Repetition::Tokens(columns) = &shape.repetition
            && row.fault.is_none()
        {
            let sentence = columns.iter().map(|&column| row.cell(column));
            if sentence.clone().eq(&self.last) {
                return Ok(true);
            }
            self.last = sentence.map(String::from).collect();
        }
        if let Some(fault) = mend(&mut row, table, choice.column, out) {
            out.report(Code::BadRow, row.line, format_args!("{fault}"));
            return Ok(true);
        } else if MISSING.contains(&row.cell(choice.column)) || row.merged.contains(&choice.column) {
            out.report(Code::LeftOut, row.line, format_args!("this row has no text"));
            return Ok(true);
        }
        if let Some((columns, readers)) = choice.concordance.zip(self.readers) {
            let hit = Hit::of(&row, columns, readers);
            let rest =
                self.last_hit.take().and_then(|last| hit.continuing(&last).map(|words| words.join(" ")));
            // The contexts are text, and no metadata.
            columns
                .into_iter()
                .for_each(|column| row.cells.get_mut(column).into_iter().for_each(String::clear));
            row.cells[choice.column] = hit.words().join(" ");
            self.last_hit = Some(hit);
            if let Some(rest) = rest {
                out.report(
                    Code::LeftOut,
                    row.line,
                    format_args!("this row shows the sentence of the last again"),
                );
                out.end_line();
                out.write_at(row.line, &rest);
                return Ok(true);
            }
        }
        let cues = if let Timing::Joined(cues) = &shape.timing { Some(cues) } else { None };
        if cues.zip(last_cue).is_some_and(|(cues, last)| cues.continues(&last, &row)) {
            out.end_line();
        } else {
            // A bare `id` is the row's own, while any other names a document, which may have many rows.
            let is_shared = shape.id_column.is_some_and(|column| label(&table.columns[column]) != "id");
            let id = shape.id_column.map_or("", |column| whole_number(row.cell(column)));
            let first = match id {
                "" => self.rows,
                _ => *self.first_rows.entry(xxh3_64(id.as_bytes())).or_insert(self.rows),
            };
            let name = match id {
                "" => format!("row {}", self.rows),
                _ if is_shared || first == self.rows => id.to_owned(),
                _ => format!("{id} (row {})", self.rows),
            };
            out.start_document(name, table.values(&row, Some(choice.column)).into());
            out.gathers = is_shared;
            if !out.rank_document(if is_shared { first } else { self.rows }) {
                let advice = "so intervals count it as another; sort the rows by document";
                out.report(
                    Code::Guess,
                    row.line,
                    format_args!("this row lies far from the rest of its document, {advice}"),
                );
            }
            if self.has_sheets && !table.columns.iter().any(|heading| label(heading) == "sheet") {
                out.describe("sheet", &table.name);
            }
        }
        let breaks = row.cells[..choice.column].iter().map(|cell| cell.matches('\n').count() as u64);
        let line = row.line + if row.spans_lines { breaks.sum() } else { 0 };
        let cell = row.cell(choice.column);
        if let Some(readers) = self.readers.filter(|_| shape.is_masked) {
            coca::write_cell(cell, line, readers, out);
        } else {
            let mut text = unlisted(cell);
            if shape.is_speech {
                text = without_marks(&text, line, Notation::Captions, out).into();
            }
            let spans_lines = row.spans_lines && text == cell;
            let text = markdown::without_links(&text);
            let is_as_written = text == cell && choice.concordance.is_none();
            out.written = is_as_written.then(|| (line, row.indent(choice.column) as u64));
            write_without_html(&text, line, spans_lines, out);
        }
        match cues {
            Some(_) => self.last_cue = Some(row),
            None if choice.concordance.is_some() => {}
            None => out.end_block(),
        }
        Ok(true)
    }
}

/// Puts together a last cell that its own separators have split. Gives what else is wrong with the row.
fn mend(row: &mut Row, table: &Table, column: usize, out: &mut Extract) -> Option<String> {
    let Some(separator) = table.separator() else { return row.fault.take() };
    let (overflow, width) = (table.overflow(row), table.columns.len());
    if overflow.is_some() && column + 1 == width {
        row.cells.truncate(row.extent());
        let text = row.cells.split_off(column).join(&format!("{separator} "));
        row.cells.push(text);
        if width > 1 {
            out.report(
                Code::Guess,
                row.line,
                format_args!("the surplus cells of this row were read as part of its text"),
            );
        }
        return None;
    }
    if row.has_stray_quote && separator != '\t' && width > 1 && overflow.is_none() {
        out.report(
            Code::Guess,
            row.line,
            format_args!("a quotation mark that closes no cell was read as text"),
        );
    }
    let cells = row.cells.len();
    overflow.or_else(|| {
        (cells <= column)
            .then(|| format!("this row ends after {cells} of its {width} cells, before the text"))
    })
}
