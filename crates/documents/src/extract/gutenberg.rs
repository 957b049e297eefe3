//! The books of Project Gutenberg, without its header, credits and licence.

use diathesis_decode::lists;
use diathesis_sentence::Metadata;

use super::blocks::Extract;
use super::wrapper::{ByLine, Inside, Wrapper, by_line};

pub(super) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises: |start| {
        let is_named = start.text.contains("GUTENBERG") || start.text.contains("Gutenberg");
        is_named
            && !start.text.trim_start().starts_with('<')
            && start.text.lines().any(|line| marker(line).is_some())
    },
    open: |start, stream| {
        let has_header = start.text.lines().find_map(marker) == Some(Marker::Start);
        let part = if has_header { Part::Outside } else { Part::Book };
        Ok(Inside::Prose(by_line(stream, Books { part, at_paragraph: true, ..Books::default() })))
    },
};

pub(super) const BOILERPLATE: &str = "Project Gutenberg's header, credit or licence";

/// How the credits at the top of a book start, in lower case.
const CREDITS: [&str; 8] = [
    "produced by",
    "e-text prepared by",
    "etext prepared by",
    "this etext was",
    "this e-text was",
    "this ebook was",
    "transcribed from",
    "transcribed by",
];

/// What follows the square bracket that opens something other than the running text, anywhere in a book.
const BRACKETED: [&str; 4] = ["illustration", "transcriber", "footnote", "sidenote"];

/// Such a bracket is taken for unclosed after this many lines.
const BRACKETED_LINES: usize = 200;

const ADDED: &str = "the transcriber's, not the author's";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Marker {
    Start,
    End,
}

fn marker(line: &str) -> Option<Marker> {
    let text = line.trim_start_matches(['*', ' ', '\t']);
    if !text.starts_with(['S', 's', 'E', 'e']) {
        return None;
    }
    let upper = text[..text.floor_char_boundary(60)].to_uppercase();
    let words: Vec<&str> = upper
        .split(['*', ' '])
        .filter(|word| !matches!(*word, "" | "THE" | "THIS" | "COPYRIGHTED"))
        .collect();
    match words[..] {
        ["START", "OF", "PROJECT", name, ..] if name.starts_with("GUTENBERG") => Some(Marker::Start),
        // In the oldest files the licence comes first, and this is its end.
        ["END", "SMALL", "PRINT!", ..] if line.contains('*') => Some(Marker::Start),
        ["END", "OF", "PROJECT", name, ..] if name.starts_with("GUTENBERG") => Some(Marker::End),
        _ => None,
    }
}

/// Whether a block of a web page is the header or the licence, each of which older pages hold in one `<pre>`.
pub(super) fn is_boilerplate(text: &str) -> bool {
    (text.contains("GUTENBERG") || text.contains("Gutenberg"))
        && text.lines().any(|line| marker(line).is_some())
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    /// The header or the licence.
    #[default]
    Outside,
    /// A start marker that runs over several lines.
    Marker,
    /// A paragraph that is not the author's.
    Addition,
    Book,
}

#[derive(Default)]
struct Books {
    part: Part,
    books: usize,
    /// What the header has said.
    metadata: Vec<(String, String)>,
    /// Whether the next line starts a paragraph, and how many the book has had.
    at_paragraph: bool,
    paragraphs: usize,
    /// Whether this stretch outside a book has been counted.
    is_counted: bool,
    /// The lines since a bracket of the transcriber's opened, and how many brackets are open.
    held: Vec<(u64, String)>,
    depth: usize,
}

impl ByLine for Books {
    fn line(&mut self, number: u64, text: &str, out: &mut Extract) {
        out.is_laid_out = true;
        if self.held.len() >= BRACKETED_LINES || (!self.held.is_empty() && marker(text).is_some()) {
            self.end(out);
        }
        let is_blank = text.trim().is_empty();
        let at_paragraph = std::mem::replace(&mut self.at_paragraph, is_blank);
        match (marker(text), self.part) {
            (Some(Marker::Start), _) => return self.start(number, text, out),
            (Some(Marker::End), _) => self.part = Part::Outside,
            (None, Part::Marker) if text.trim_end().ends_with('*') => {
                return (self.part, self.at_paragraph) = (Part::Book, true);
            }
            (None, Part::Marker | Part::Addition) if is_blank => self.part = Part::Book,
            (None, Part::Book) if at_paragraph && !is_blank && self.held.is_empty() => {
                let lower = text.trim_start().to_lowercase().replace('’', "'");
                let starts = |openings: &[&str]| openings.iter().any(|opening| lower.starts_with(opening));
                self.paragraphs += 1;
                if starts(&["transcriber's note"]) || (self.paragraphs <= 2 && starts(&CREDITS)) {
                    out.leave_out(number, text, ADDED);
                    self.part = Part::Addition;
                }
            }
            _ => {}
        }
        if self.part == Part::Book {
            self.write(number, text, out);
        } else if self.part == Part::Outside && !is_blank {
            if !std::mem::replace(&mut self.is_counted, true) {
                out.leave_out(number, text, &format!("the start of {BOILERPLATE}"));
            }
            let field =
                text.split_once(':').filter(|(key, _)| lists("Title Author Language Translator Editor", key));
            if let Some((key, value)) = field.filter(|_| self.metadata.len() < 20) {
                self.metadata.push((key.to_lowercase(), value.to_owned()));
            }
        }
    }

    /// Of a bracket that is never closed, only the first paragraph is left out.
    fn end(&mut self, out: &mut Extract) {
        self.depth = 0;
        for (number, text) in self.held.drain(..).skip_while(|(_, text)| !text.trim().is_empty()) {
            out.written = Some((number, 0));
            out.write(number, &text);
            out.end_line();
        }
    }
}

impl Books {
    /// Writes a line of the book, without what the transcriber has put in brackets.
    fn write(&mut self, number: u64, mut text: &str, out: &mut Extract) {
        let opens = |rest: &str| {
            let after_number = rest[1..].trim_start_matches(|digit: char| digit.is_ascii_digit());
            let is_note_mark =
                after_number.starts_with(']') && (2..5).contains(&(rest.len() - after_number.len()));
            is_note_mark
                || BRACKETED.iter().any(|name| {
                    rest.get(1..=name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
                })
        };
        out.written = Some((number, 0));
        loop {
            if self.held.is_empty() {
                let start = text.match_indices('[').map(|(at, _)| at).find(|&at| opens(&text[at..]));
                out.written = out.written.filter(|_| start.is_none());
                out.write(number, &text[..start.unwrap_or(text.len())]);
                let Some(start) = start else { return out.end_line() };
                text = &text[start..];
                out.leave_out(
                    number,
                    text.split_inclusive(']').next().unwrap_or(text),
                    "no part of the running text",
                );
            }
            let closes = |byte: u8| {
                self.depth =
                    (self.depth + usize::from(byte == b'[')).saturating_sub(usize::from(byte == b']'));
                self.depth == 0
            };
            let Some(end) = text.bytes().position(closes) else {
                return self.held.push((number, text.to_owned()));
            };
            self.held.clear();
            out.written = None;
            text = &text[end + 1..];
        }
    }

    fn start(&mut self, number: u64, marker: &str, out: &mut Extract) {
        self.books += 1;
        out.start_document(
            if self.books == 1 { String::new() } else { format!("line {number}") },
            Metadata::default(),
        );
        self.metadata.drain(..).for_each(|(key, value)| out.describe(&key, &value));
        let runs_on = marker.contains("***") && !marker.trim_end().ends_with('*');
        self.part = if runs_on { Part::Marker } else { Part::Book };
        (self.at_paragraph, self.paragraphs, self.is_counted) = (true, 0, false);
    }
}
