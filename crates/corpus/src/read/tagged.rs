//! Running text of `word/TAG` or `word_TAG`.

use std::borrow::Cow;

use diathesis_sentence::tagset::Tagset;
use diathesis_sentence::{Layer, Tag, WordData};

use super::detect::SAMPLE_WORDS;
use super::lines::{after_last, excerpt, last_token_boundary};
use super::sentence_end::Stops;
use super::{Dialect, Passage, Tags, tags};
use crate::Code;
use crate::batch::Batch;

/// What parts a word from its tag, and what ends a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout {
    separator: u8,
    /// Whether a line break ends a sentence.
    at_lines: bool,
    /// Whether a full stop, question mark or exclamation mark does.
    at_stops: bool,
}

pub(super) fn matches(head: &str) -> bool {
    let (_, sample, tokens) = sample(head);
    !sample.is_empty() && sample.len() * 2 > tokens
}

pub(super) fn dialect(head: &str, given: Option<Tagset>) -> Result<Dialect, String> {
    let (separator, sample, tokens) = sample(head);
    if sample.is_empty() && tokens > 0 {
        return Err("it has no word/TAG or word_TAG; pass --format text if it has no tags".to_owned());
    }
    let tagset = tags::choose(&sample, given)?;
    Ok(Dialect::Tagged(tagset, Layout::of(head, separator, tagset)))
}

/// The likelier separator, the pairs that it finds among the first tokens, and the number of those tokens.
fn sample(head: &str) -> (u8, Vec<(&str, &str)>, usize) {
    let tokens: Vec<&str> = tokens(head).take(SAMPLE_WORDS).collect();
    let holding =
        |separator: u8| tokens.iter().filter(|token| token.bytes().any(|byte| byte == separator)).count();
    let separator = if holding(b'_') > holding(b'/') { b'_' } else { b'/' };
    let pairs = tokens.iter().map(|token| split(token, separator));
    (separator, pairs.filter(|(form, tag)| !form.is_empty() && !tag.is_empty()).collect(), tokens.len())
}

impl Layout {
    fn of(head: &str, separator: u8, tagset: Tagset) -> Self {
        let (mut lines, mut continued, mut final_stops, mut inner_stops) = (0, 0, 0, 0);
        let mut unfinished = false;
        // The Brown corpus has a sentence on each line, so a few lines settle it.
        let looked_at = if tagset == Tagset::Brown { 20 } else { usize::MAX };
        for line in head.lines().filter(|line| tokens(line).next().is_some()).take(looked_at) {
            lines += 1;
            continued += usize::from(unfinished && tokens(line).take(1).any(starts_lower));
            let mut stopped = false;
            for token in tokens(line) {
                let starts_word = token.starts_with(char::is_alphanumeric);
                inner_stops += usize::from(stopped && starts_word);
                stopped = !starts_word && (stopped || is_stop(token, separator));
            }
            final_stops += usize::from(stopped);
            unfinished = !stopped;
        }
        let stops = final_stops + inner_stops;
        // Brown leaves stops inside its sentences: after quoted questions, and after list numbers.
        let (at_stops, wrapped) = if tagset == Tagset::Brown {
            (inner_stops > 2 * lines, continued * 2 >= lines)
        } else {
            (inner_stops * 10 > stops, continued * 10 >= lines || (inner_stops * 10 > stops && continued > 0))
        };
        let wrapped = wrapped && stops > 0;
        Self { separator, at_lines: !wrapped, at_stops: at_stops || wrapped }
    }

    pub(super) fn last_boundary(self, bytes: &[u8]) -> Option<usize> {
        let ends = |token: &str, next: &str| {
            is_stop(token, self.separator) && next.starts_with(char::is_alphanumeric)
        };
        let line_end = || after_last(bytes, |_| true);
        self.at_lines.then(line_end).flatten().or_else(|| last_token_boundary(bytes, ends)).or_else(line_end)
    }

    pub(super) fn read(self, passage: Passage<'_>, tags: &mut Tags, batch: &mut Batch) {
        let mut stops = Stops::default();
        let mut after_blank = false;
        for line in passage.lines() {
            let mut blank = true;
            for token in line.text.split_ascii_whitespace() {
                blank = false;
                let (form, tag) = split(token, self.separator);
                if tag.is_empty() && is_layout(token) {
                    if token.starts_with('=') {
                        batch.finish(Layer::Tagged);
                    }
                    continue;
                }
                if form.is_empty() {
                    batch.report(Code::EmptyWord, line.line, format_args!("{} has no word", excerpt(token)));
                    continue;
                }
                let form = unescape(form);
                let word = tags.word(&form, tag, line.line, batch);
                if self.at_stops
                    && (stops.end_before(&word, &batch.open)
                        | (std::mem::take(&mut after_blank) && opens_after_gap(&word, batch)))
                {
                    batch.finish(Layer::Tagged);
                }
                if batch.open.is_empty() {
                    batch.place(line.line, line.column_of(token));
                }
                batch.push(word);
            }
            after_blank |= blank;
            if self.at_lines {
                batch.finish(Layer::Tagged);
                stops = Stops::default();
            }
        }
        batch.finish(Layer::Tagged);
    }
}

/// Blank lines also fall inside sentences, so one ends a sentence only before a capital that needs it.
fn opens_after_gap(word: &WordData<'_>, batch: &Batch) -> bool {
    word.form.starts_with(char::is_uppercase)
        && word.form != "I"
        && !matches!(word.tag, Tag::Nnp | Tag::Nnps)
        && batch.open.words().next_back().is_some_and(|last| !last.tag().is_punctuation())
}

/// Splits at the last separator. A token without one has an empty tag.
#[inline]
fn split(token: &str, separator: u8) -> (&str, &str) {
    match token.bytes().rposition(|byte| byte == separator) {
        Some(at) if at + 1 < token.len() => (&token[..at], &token[at + 1..]),
        _ => (token, ""),
    }
}

/// Undoes the treebank's `\/` and `\*`.
#[inline]
pub(super) fn unescape(form: &str) -> Cow<'_, str> {
    if form.bytes().any(|byte| byte == b'\\') {
        Cow::Owned(form.replace("\\/", "/").replace("\\*", "*"))
    } else {
        Cow::Borrowed(form)
    }
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace().filter(|token| !is_layout(token))
}

/// Chunk brackets, the treebank's rules of `=` and sentence elements are not words.
#[inline]
fn is_layout(token: &str) -> bool {
    matches!(token, "[" | "]" | "<s>" | "</s>") || (token.starts_with("====") && token.ends_with('='))
}

fn is_stop(token: &str, separator: u8) -> bool {
    matches!(token.as_bytes(), [b'.' | b'?' | b'!', next, ..] if *next == separator)
}

fn starts_lower(token: &str) -> bool {
    token.starts_with(char::is_lowercase)
}
