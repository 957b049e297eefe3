//! The running text of COCA, COHA and their kin: a text after each `@@id`, with ten words in 200 masked by `@`.

use diathesis_decode::excerpt;
use diathesis_sentence::Metadata;
use diathesis_sheet::separator_of;

use super::blocks::{Extract, spoken_by};
use super::wrapper::{ByLine, Inside, Start, Wrapper, by_line};
use crate::problem::Code;
use crate::readers::Readers;

pub(super) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises,
    open: |start, stream| {
        Ok(Inside::Prose(by_line(stream, Texts { readers: Some(start.readers), ..Texts::default() })))
    },
};

/// Masks can be shorter at the end of a text, but no prose has this many `@` in a row.
const SHORTEST_GAP: usize = 3;

fn recognises(start: &Start<'_>) -> bool {
    let lines = || start.text.lines().filter(|line| !line.trim().is_empty() && !is_header(line));
    let first = lines().next().and_then(|line| line.split_whitespace().next()).unwrap_or_default();
    // The files of words, lemmas and tags start alike.
    let has_sentences =
        || lines().take(20).any(|line| line.split('\t').any(|cell| cell.trim().contains(' ')));
    // Only a table of ids and texts alone is read here.
    let is_table = || match separator_of(start.text, start.column) {
        Some('\t') => start.column.is_some() || lines().next().and_then(numbered_text).is_none(),
        Some(',') => first.contains(','),
        other => other.is_some(),
    };
    (text_id(first).is_some() || (is_masked(start.text) && !is_table())) && has_sentences()
}

pub(super) fn is_masked(text: &str) -> bool {
    text.contains("@ @ @ @ @ @ @ @ @ @")
}

/// Writes a cell of a table, whose row is the document.
pub(super) fn write_cell(text: &str, line: u64, readers: Readers, out: &mut Extract) {
    let mut texts = Texts { readers: Some(readers), has_started: true, in_cell: true, ..Texts::default() };
    text.lines().for_each(|text| texts.line(line, text, out));
    texts.end(out);
}

/// The id and text on a line that has nothing else.
fn numbered_text(line: &str) -> Option<(&str, &str)> {
    line.split_once('\t').filter(|(id, text)| id.parse::<u64>().is_ok() && !text.contains('\t'))
}

fn is_header(line: &str) -> bool {
    line.starts_with("textID") || line.starts_with("----")
}

/// The id in `@@4001` or `##4001`, with which COCA and COHA start a text.
pub fn text_id(token: &str) -> Option<&str> {
    let id = token.strip_prefix("@@").or_else(|| token.strip_prefix("##"))?;
    (!id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit())).then_some(id)
}

/// The sentence that is being gathered.
#[derive(Default)]
struct Texts {
    readers: Option<Readers>,
    /// Its tokens, with a space after each.
    sentence: String,
    /// The line of its first token.
    line: u64,
    last: String,
    /// Whether it has had its stop, and whether a quotation is open.
    stopped: bool,
    quoting: bool,
    /// How many `@` stand in a row, and whether there were enough for a gap.
    masks: usize,
    has_gap: bool,
    has_started: bool,
    in_cell: bool,
}

impl ByLine for Texts {
    fn line(&mut self, number: u64, text: &str, out: &mut Extract) {
        if !self.has_started && is_header(text) {
            return;
        }
        let numbered = numbered_text(text).filter(|_| !self.in_cell);
        if let Some((id, _)) = numbered {
            self.start_text(id, out);
        }
        for token in numbered.map_or(text, |(_, text)| text).split_whitespace() {
            self.has_started = true;
            if let Some(id) = text_id(token) {
                self.start_text(id, out);
            } else if let Some(speaker) = token.strip_prefix("@!") {
                self.end_paragraph(out);
                out.start_turn(spoken_by(speaker.trim_end_matches([':', '#'])));
            } else if matches!(token, "#" | "//")
                || token.eq_ignore_ascii_case("<p>")
                || token.eq_ignore_ascii_case("<h>")
            {
                self.end_paragraph(out);
            } else if token.starts_with("@(") || (token.starts_with("**") && token.ends_with("TOOLONG")) {
                out.leave_out(number, token, "a mark of the corpus");
            } else {
                self.token(token, number, out);
            }
        }
        if text.trim().is_empty() || self.sentence.len() > 1 << 16 {
            self.end_paragraph(out);
        }
    }

    fn end(&mut self, out: &mut Extract) {
        self.end_sentence(out);
    }
}

impl Texts {
    fn start_text(&mut self, id: &str, out: &mut Extract) {
        self.end_paragraph(out);
        if !self.in_cell {
            out.start_document(id.to_owned(), Metadata::default());
        }
    }

    fn token(&mut self, token: &str, line: u64, out: &mut Extract) {
        let is_stop = |token: &str| matches!(token, "." | "?" | "!");
        let closes = is_stop(token) || matches!(token, ")" | "''") || (token == "\"" && self.quoting);
        let goes_on =
            closes || (self.last != "." && token.starts_with(char::is_lowercase) && self.last == "\"");
        if (self.stopped && !goes_on)
            || (!self.stopped
                && self.readers.is_some_and(|readers| (readers.ends_between)(&self.last, token)))
        {
            self.end_sentence(out);
        }
        if self.sentence.is_empty() {
            self.line = line;
        }
        self.stopped = is_stop(token) || (self.stopped && closes);
        self.masks = if token == "@" { self.masks + 1 } else { 0 };
        self.has_gap |= self.masks >= SHORTEST_GAP;
        self.quoting ^= token == "\"";
        self.sentence.extend([token, " "]);
        token.clone_into(&mut self.last);
    }

    fn end_paragraph(&mut self, out: &mut Extract) {
        self.end_sentence(out);
        self.quoting = false;
    }

    fn end_sentence(&mut self, out: &mut Extract) {
        if std::mem::take(&mut self.has_gap) {
            out.report(
                Code::Gap,
                self.line,
                format_args!("{} has words masked by @", excerpt(&self.sentence)),
            );
        } else {
            out.write(self.line, &self.sentence);
            out.end_block();
        }
        self.sentence.clear();
        self.last.clear();
        (self.stopped, self.masks) = (false, 0);
    }
}
