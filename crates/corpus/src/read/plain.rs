//! Plain text: hard-wrapped paragraphs, a sentence or paragraph on each line, or a book on one line.

use std::borrow::Cow;

use diathesis_documents::page_breaks;
use diathesis_sentence::tagset::Tagset;
use diathesis_sentence::{Language, Layer, Marks, TEXT_LANGUAGE, WordData};

use super::kind::{Kind, Reader};
use super::lines::{Passage, after_last, excerpt, last_token_boundary};
use super::notes::{without_bracketed_marks, without_number};
use super::other_ends;
use super::prose::why_not_prose;
use super::sentence_end::{at_stop, ends_before, ends_between, has_stop};
use super::tags::Tags;
use super::typeset::{Hyphen, at_dash, has_emphasis, has_marks, letters, may_be_broken, unstarred, upright};
use crate::batch::Batch;
use crate::limits::{RAW_SENTENCE_WORDS, RAW_WORD_BYTES};
use crate::{Code, Format};

pub(super) const KIND: Kind = Kind {
    formats: &[Format::Text],
    recognises: |head| why_not_prose(head.text).is_none(),
    open: |head| Ok(Box::new(Breaks::of(head.text))),
};

/// No one wraps text at more than this many bytes.
const WIDEST: usize = 200;

const NOTE_MARK: &str = "the mark of a note or reference is no word";

struct Line<'a> {
    text: Cow<'a, str>,
    number: u64,
    column: u64,
    /// Whether it goes on with the sentence that the last page left open.
    goes_on: bool,
}

struct Token<'a> {
    text: Cow<'a, str>,
    line: u64,
    column: u64,
}

impl AsRef<str> for Token<'_> {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

/// When a line break ends a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Breaks {
    /// Every line break ends a sentence.
    Always,
    /// The text is hard-wrapped at this width.
    Wrapped(usize),
    /// A line break is only a space.
    Never,
}

impl Breaks {
    /// Text is wrapped if it has stops, yet many lines run on, and those lines fill a common width.
    pub fn of(head: &str) -> Self {
        let lines: Vec<&str> = head.lines().map(str::trim).collect();
        let mut lengths: Vec<usize> =
            lines.iter().map(|line| line.len()).filter(|&length| length > 0).collect();
        lengths.sort_unstable();
        let width = lengths.get(lengths.len() * 9 / 10).copied().unwrap_or_default();
        let (mut open, mut full, mut continued, mut continued_full) = (0_usize, 0, 0, 0);
        for (line, next) in lines.iter().zip(lines.iter().skip(1)) {
            if !line.is_empty() && !next.is_empty() && !has_stop(line) {
                let (is_full, continues) = (fills(line, next, width), next.starts_with(char::is_lowercase));
                open += 1;
                full += usize::from(is_full);
                continued += usize::from(continues);
                continued_full += usize::from(is_full && continues);
            }
        }
        let stops = head.split_ascii_whitespace().filter(|token| has_stop(token));
        let has_stops = || stops.take(open.div_ceil(15)).count() * 15 >= open;
        let runs_on = continued > 0 && (lengths.len() < 20 || continued_full * 10 >= continued * 8);
        let fills_width = width >= 40 && full * 10 >= open * 9;
        let many = open * 4 >= lengths.len() || (lengths.len() < 20 && continued > 0);
        let wrapped = width <= WIDEST && many && (runs_on || fills_width) && has_stops();
        if wrapped { Self::Wrapped(width) } else { Self::Always }
    }
}

impl Reader for Breaks {
    fn format(&self) -> Format {
        Format::Text
    }

    fn tagset(&self) -> Option<Tagset> {
        None
    }

    fn last_boundary(&self, bytes: &[u8]) -> Option<usize> {
        after_last(bytes, |line| (*self == Self::Always && !may_be_broken(line)) || line.is_empty())
            .or_else(|| {
                last_token_boundary(bytes, |token, next| token.ends_with('.') && ends_between(token, next))
            })
            .or_else(|| last_token_boundary(bytes, ends_between))
            .or_else(|| last_token_boundary(bytes, |_, _| true))
    }

    fn read(&self, passage: Passage<'_>, _: &mut Tags, batch: &mut Batch) {
        self.read_lines(passage.lines(), batch);
    }
}

impl Breaks {
    /// Adds the sentences of some lines to a batch.
    pub fn read_lines<'a>(self, lines: impl Iterator<Item = Passage<'a>>, batch: &mut Batch) {
        let lines = self.without_marks(lines, batch);
        let (mut last_line, mut paragraph) = ("", Vec::new());
        // The start of a word that the last line broke off, with its line and column.
        let mut broken: Option<(String, u64, u64)> = None;
        for (index, Line { text, number, column, goes_on }) in lines.iter().enumerate() {
            let (line, text) = (Passage { text, line: *number, column: *column }, text.trim());
            if broken.is_none() && !goes_on && self.breaks(last_line, text) {
                add_sentences(&mut paragraph, batch);
            }
            last_line = text;
            let (has_marks, has_emphasis, is_ascii) = (has_marks(text), has_emphasis(text), text.is_ascii());
            let mut pieces = pieces(text, has_marks).peekable();
            while let Some((piece, is_last)) = pieces.next() {
                let (token, start, column) = match broken.take() {
                    Some((head, start, column)) => (Cow::Owned(head + &*letters(piece)), start, column),
                    None => (
                        if is_ascii { piece.into() } else { letters(piece) },
                        line.line,
                        line.column_of(piece),
                    ),
                };
                let token = if has_emphasis { unstarred(token) } else { token };
                let mut token = if has_marks { upright(token) } else { token };
                if (!is_ascii || token.ends_with(|last: char| last.is_ascii_digit()))
                    && let Some(word) = without_number(&token)
                {
                    batch.report(Code::LeftOut, line.line, format_args!("{NOTE_MARK}"));
                    token = word.into();
                }
                if pieces.peek().is_none()
                    && let Some(next) = lines.get(index + 1).and_then(|next| tokens(&next.text).next())
                    && let Some(hyphen) = Hyphen::between(piece, next, self != Self::Always)
                {
                    let mut head = token.into_owned();
                    if hyphen == Hyphen::Dropped {
                        head.pop();
                    }
                    if hyphen != Hyphen::Soft {
                        let how = if hyphen == Hyphen::Kept { "with" } else { "without" };
                        let (piece, next) = (excerpt(piece), excerpt(next));
                        let message =
                            format_args!("{piece} and {next} were read as one word, {how} the hyphen");
                        batch.report(Code::Hyphen, line.line, message);
                    }
                    broken = Some((head, start, column));
                } else if token.len() > RAW_WORD_BYTES {
                    let message = format_args!(
                        "{} is over the limit of {RAW_WORD_BYTES} bytes a word",
                        excerpt(&token)
                    );
                    batch.report(Code::TooLong, start, message);
                } else if !token.is_empty() {
                    paragraph.push(Token { text: token, line: start, column });
                    if is_last {
                        add_sentences(&mut paragraph, batch);
                    }
                }
            }
        }
        add_sentences(&mut paragraph, batch);
    }

    /// The lines without what stands between pages, and without note marks in brackets.
    fn without_marks<'a>(self, lines: impl Iterator<Item = Passage<'a>>, batch: &mut Batch) -> Vec<Line<'a>> {
        let all = Vec::from_iter(lines);
        let is_laid_out = self != Self::Never && all.len() > 1;
        let breaks = is_laid_out.then(|| page_breaks(&Vec::from_iter(all.iter().map(|line| line.text))));
        let (mut breaks, mut kept) = (breaks.into_iter().flatten().peekable(), Vec::with_capacity(all.len()));
        for (index, &Passage { mut text, line: number, column }) in all.iter().enumerate() {
            let passed = std::iter::from_fn(|| breaks.next_if(|page| page.lines.end <= index));
            let goes_on = passed.last().is_some_and(|page| page.is_in_sentence);
            if let Some(page) = breaks.peek().filter(|page| page.lines.contains(&index)) {
                if !std::mem::take(&mut text).trim().is_empty() {
                    batch.report(
                        Code::LeftOut,
                        number,
                        format_args!("this is a page number or a running head"),
                    );
                }
                if page.is_in_sentence {
                    continue;
                }
            }
            let (text, marks) = without_bracketed_marks(text);
            (0..marks).for_each(|_| batch.report(Code::LeftOut, number, format_args!("{NOTE_MARK}")));
            kept.push(Line { text, number, column, goes_on });
        }
        kept
    }

    /// Whether the break between two lines was meant: after a paragraph, a heading or a list item.
    fn breaks(self, line: &str, next: &str) -> bool {
        let width = match self {
            Self::Wrapped(width) if !line.is_empty() && !next.is_empty() => width,
            _ => return self != Self::Never,
        };
        let headline = || is_in_capitals(line) && !is_in_capitals(next);
        let short = || !fills(line, next, width) && !line.ends_with([',', ';', '.']);
        !next.starts_with(char::is_lowercase) && (headline() || short())
    }
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let is_space = |character: char| character.is_whitespace() || character.is_control();
    line.split(is_space).filter(|token| !token.is_empty())
}

/// The tokens of a line, cut at stops that lack their space, and at dashes if it `has_marks`. Each comes with
/// whether it is sure to end its sentence.
fn pieces(line: &str, has_marks: bool) -> impl Iterator<Item = (&str, bool)> {
    let has_inner_stop = memchr::memchr3_iter(b'.', b'?', b'!', line.as_bytes())
        .any(|at| line.as_bytes().get(at + 1).is_some_and(u8::is_ascii_alphabetic));
    let (mut tokens, mut rest) = (tokens(line), "");
    std::iter::from_fn(move || {
        let token = if rest.is_empty() { tokens.next()? } else { rest };
        // An overlong token is reported whole.
        let may_cut = |has_such| has_such && token.len() <= RAW_WORD_BYTES;
        let cut =
            may_cut(has_marks).then(|| at_dash(token)).flatten().map(|(piece, rest)| (piece, rest, false));
        let (piece, is_last);
        (piece, rest, is_last) =
            cut.or_else(|| may_cut(has_inner_stop).then(|| at_stop(token))?).unwrap_or((token, "", false));
        Some((piece, is_last))
    })
}

/// Moves the tokens of a paragraph to a batch, as its sentences.
fn add_sentences(paragraph: &mut Vec<Token<'_>>, batch: &mut Batch) {
    let (mut start, is_foreign) = (0, batch.document.is_foreign);
    let language = is_foreign.then(|| Language::named(batch.document.metadata.get(TEXT_LANGUAGE)?)).flatten();
    let marks = if is_foreign { Marks::NOT_ENGLISH } else { Marks::empty() };
    for (index, &Token { ref text, line, column }) in paragraph.iter().enumerate() {
        let (open, is_gap) = (&paragraph[start..index], text == "@");
        let ends = |last: &Token<'_>| match () {
            () if is_gap && has_stop(&last.text) => true,
            () if is_foreign => other_ends::ends_before(language, open, &paragraph[index..]),
            () => ends_before(open, &paragraph[index..]),
        };
        let is_ended = open.last().is_some_and(ends);
        if is_ended || open.len() == RAW_SENTENCE_WORDS {
            if !is_ended {
                batch.report(
                    Code::Split,
                    line,
                    format_args!("a sentence was split after {RAW_SENTENCE_WORDS} words"),
                );
            }
            batch.finish(Layer::Raw);
            start = index;
        } else if is_gap && open.iter().rev().take(2).filter(|token| token.text == "@").count() == 2 {
            batch.spoil(
                Code::Gap,
                line,
                format_args!("words are masked or missing here, so this sentence is left out"),
            );
        }
        if start == index {
            batch.place(line, column);
        }
        let may_have_entity = text.bytes().any(|byte| byte == b'&');
        match if may_have_entity { html_escape::decode_html_entities(text) } else { Cow::Borrowed(&**text) } {
            Cow::Borrowed(form) => batch.push(WordData { form, marks, ..WordData::default() }),
            Cow::Owned(forms) => {
                forms
                    .split_whitespace()
                    .for_each(|form| batch.push(WordData { form, marks, ..WordData::default() }));
            }
        }
    }
    batch.finish(Layer::Raw);
    paragraph.clear();
}

/// Whether a line is about as long as wrapping at `width` would have left it.
fn fills(line: &str, next: &str, width: usize) -> bool {
    let word = next.split_ascii_whitespace().next().unwrap_or_default();
    (line.len() + 1 + word.len()) * 10 >= width * 7
}

/// Whether capitals outnumber small letters several times over, as in a headline with an `&lt;` in it.
fn is_in_capitals(line: &str) -> bool {
    line.bytes().filter(u8::is_ascii_uppercase).count()
        > 3 * line.bytes().filter(u8::is_ascii_lowercase).count()
}
