//! Plain text: hard-wrapped paragraphs, a sentence or paragraph on each line, or a book on one line.

use std::borrow::Cow;

use diathesis_sentence::tagset::Tagset;
use diathesis_sentence::{Layer, WordData};

use super::kind::{Kind, Reader};
use super::lines::{Passage, after_last, excerpt, last_token_boundary};
use super::prose::why_not_prose;
use super::sentence_end::{ends_between, has_stop};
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
        let (mut open, mut full, mut continued, mut continued_full) = (0, 0, 0, 0);
        for (line, next) in lines.iter().zip(lines.iter().skip(1)) {
            if !line.is_empty() && !next.is_empty() && !has_stop(line) {
                let (is_full, continues) = (fills(line, next, width), next.starts_with(char::is_lowercase));
                open += 1;
                full += usize::from(is_full);
                continued += usize::from(continues);
                continued_full += usize::from(is_full && continues);
            }
        }
        let stops = head.split_ascii_whitespace().filter(|token| has_stop(token)).count();
        let runs_on = continued > 0 && (lengths.len() < 20 || continued_full * 10 >= continued * 8);
        let fills_width = width >= 40 && full * 10 >= open * 9;
        let many = open * 4 >= lengths.len() || (lengths.len() < 20 && continued > 0);
        let wrapped = width <= WIDEST && many && stops * 15 >= open && (runs_on || fills_width);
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
        let (mut last_line, mut last_token) = ("", Cow::Borrowed(""));
        // The start of a word that the last line broke off, with its line and column.
        let mut broken: Option<(String, u64, u64)> = None;
        let mut lines = lines.peekable();
        while let Some(line) = lines.next() {
            let text = line.text.trim();
            if broken.is_none() && self.breaks(last_line, text) {
                batch.finish(Layer::Raw);
            }
            last_line = text;
            let (has_marks, has_emphasis) = (has_marks(text), has_emphasis(text));
            let mut pieces = pieces(text, has_marks).peekable();
            while let Some(piece) = pieces.next() {
                let (token, start, column) = match broken.take() {
                    Some((head, start, column)) => (Cow::Owned(head + &*letters(piece)), start, column),
                    None => (letters(piece), line.line, line.column_of(piece)),
                };
                let token = if has_emphasis { unstarred(token) } else { token };
                let token = if has_marks { upright(token) } else { token };
                if pieces.peek().is_none()
                    && let Some(next) = lines.peek().and_then(|next| tokens(next.text).next())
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
                    push(&last_token, &token, start, column, batch);
                    last_token = token;
                }
            }
        }
        batch.finish(Layer::Raw);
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

/// The tokens of a line, cut at its dashes if it `has_marks`.
fn pieces(line: &str, has_marks: bool) -> impl Iterator<Item = &str> {
    let (mut tokens, mut rest) = (tokens(line), "");
    std::iter::from_fn(move || {
        let token = if rest.is_empty() { tokens.next()? } else { rest };
        // An overlong token is reported whole.
        let cut = (has_marks && token.len() <= RAW_WORD_BYTES).then(|| at_dash(token)).flatten();
        let piece;
        (piece, rest) = cut.unwrap_or((token, ""));
        Some(piece)
    })
}

/// Adds a token to the open sentence, or starts the next sentence with it.
fn push(last_token: &str, token: &str, line: u64, column: u64, batch: &mut Batch) {
    if token == "@" {
        if has_stop(last_token) {
            batch.finish(Layer::Raw);
        } else if batch.open.words().rev().take(2).filter(|word| word.form() == "@").count() == 2 {
            batch.spoil(
                Code::Gap,
                line,
                format_args!("words are masked or missing here, so this sentence is left out"),
            );
        }
    }
    if ends_between(last_token, token) {
        batch.finish(Layer::Raw);
    } else if batch.open.len() == RAW_SENTENCE_WORDS {
        let message = format_args!("a sentence was split after {RAW_SENTENCE_WORDS} words");
        batch.report(Code::Split, line, message);
        batch.finish(Layer::Raw);
    }
    if batch.open.is_empty() {
        batch.place(line, column);
    }
    match html_escape::decode_html_entities(token) {
        Cow::Borrowed(form) => batch.push(WordData { form, ..WordData::default() }),
        Cow::Owned(forms) => {
            forms.split_whitespace().for_each(|form| batch.push(WordData { form, ..WordData::default() }));
        }
    }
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
