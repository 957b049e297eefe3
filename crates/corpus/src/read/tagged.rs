//! Running text of `word/TAG` or `word_TAG`, with or without lemmas.

use std::borrow::Cow;

use diathesis_documents::Reason;
use diathesis_sentence::tagset::Tagset;
use diathesis_sentence::{Layer, Metadata, Tag, WordData};
use memchr::memchr;

use super::kind::{Kind, Reader, SAMPLE_WORDS};
use super::lines::{Passage, after_last, excerpt, last_token_boundary};
use super::sentence_end::Stops;
use super::spaces;
use super::tagged_lemmas::Lemmas;
use super::tagged_tokens::{Token, Tokens};
use super::tags::{self, Tags};
use super::vertical::is_lemma;
use crate::batch::{Batch, Document};
use crate::{Code, Format};

pub(super) const KIND: Kind = Kind {
    formats: &[Format::Tagged],
    recognises: |head| Sample::of(&spaces::in_tagged(head.text)).is_tagged(),
    open: |head| {
        let layout = Sample::of(&spaces::in_tagged(head.text)).layout(head.overrides.tagset);
        Ok(Box::new(layout.map_err(|why| Reason::UnknownTagset.refusal(why))?))
    },
};

/// How many lines before a chunk are searched for the start of its turn.
const TURN_LINES: usize = 100;

/// What parts a word from its tag, and what ends a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Layout {
    tagset: Tagset,
    separator: u8,
    lemmas: Option<Lemmas>,
    /// Whether a line break ends a sentence.
    at_lines: bool,
    /// Whether a full stop, question mark or exclamation mark does.
    at_stops: bool,
}

/// The first tokens of a file, under the likelier separator.
struct Sample<'a> {
    head: &'a str,
    separator: u8,
    /// The tokens that have a form and a tag.
    tagged: Vec<Token<'a>>,
    tokens: usize,
}

impl<'a> Sample<'a> {
    fn of(head: &'a str) -> Self {
        let first = |separator| Tokens::new(head, separator).filter(|token| !is_layout(token.text));
        let mut tokens = Vec::with_capacity(SAMPLE_WORDS);
        tokens.extend(first(b'/').take(SAMPLE_WORDS));
        let holding = |separator: char| tokens.iter().filter(|token| token.text.contains(separator)).count();
        let is_underscore = memchr(b'_', head.as_bytes()).is_some() && holding('_') > holding('/');
        if is_underscore {
            tokens = first(b'_').take(SAMPLE_WORDS).collect();
        }
        let count = tokens.len();
        tokens.retain(|token| !token.form.is_empty() && !token.tag.is_empty());
        Self { head, separator: if is_underscore { b'_' } else { b'/' }, tagged: tokens, tokens: count }
    }

    fn is_tagged(&self) -> bool {
        self.tagged.len() * 2 > self.tokens
    }

    fn layout(&self, given: Option<Tagset>) -> Result<Layout, String> {
        if self.tagged.is_empty() && self.tokens > 0 {
            return Err("it has no word/TAG or word_TAG; pass --format text if it has no tags".to_owned());
        }
        let lemmas = Lemmas::of(&self.tagged, self.separator)?;
        let split = |&token| lemmas.map_or(token, |lemmas| lemmas.split(token, self.separator).0);
        let pairs = Vec::from_iter(self.tagged.iter().map(split).map(|token| (token.form, token.tag)));
        let tagset = tags::choose(&pairs, given)?;
        Ok(Layout { lemmas, ..Layout::of(self.head, self.separator, tagset) })
    }
}

impl Layout {
    fn of(head: &str, separator: u8, tagset: Tagset) -> Self {
        let (mut lines, mut continued, mut final_stops, mut inner_stops) = (0, 0, 0, 0);
        let mut unfinished = false;
        let tokens =
            |line| Tokens::new(line, separator).map(|token| token.text).filter(|token| !is_layout(token));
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
        Self { tagset, separator, lemmas: None, at_lines: !wrapped, at_stops: at_stops || wrapped }
    }
}

impl Reader for Layout {
    fn format(&self) -> Format {
        Format::Tagged
    }

    fn tagset(&self) -> Option<Tagset> {
        Some(self.tagset)
    }

    fn last_boundary(&self, bytes: &[u8]) -> Option<usize> {
        let ends = |token: &str, next: &str| {
            is_stop(token, self.separator) && next.starts_with(char::is_alphanumeric)
        };
        let line_end = || after_last(bytes, |_| true);
        self.at_lines.then(line_end).flatten().or_else(|| last_token_boundary(bytes, ends)).or_else(line_end)
    }

    fn carry(&self, bytes: &[u8], _: u64, document: &mut Document) {
        let starts = bytes
            .rsplit(|&byte| byte == b'\n')
            .take(TURN_LINES)
            .filter_map(|line| line.split(|&byte| byte == b' ').next());
        if let Some(turn) =
            starts.filter_map(|token| std::str::from_utf8(token).ok()).find(|token| is_turn(token))
        {
            document.utterance = Metadata::from_iter([("speaker", &turn[..1])]);
        }
    }

    fn read(&self, passage: Passage<'_>, tags: &mut Tags, batch: &mut Batch) {
        match self.lemmas {
            None => self.read_split(passage, tags, batch, |token| (token, "")),
            Some(lemmas) => self.read_split(passage, tags, batch, |token| {
                let (token, lemma) = lemmas.split(token, self.separator);
                (token, if is_lemma(lemma) { lemma } else { "" })
            }),
        }
    }
}

impl Layout {
    /// `split` takes a token's lemma out. Text without lemmas gets a loop of its own, which does not ask.
    fn read_split(
        &self,
        passage: Passage<'_>,
        tags: &mut Tags,
        batch: &mut Batch,
        split: impl Fn(Token<'_>) -> (Token<'_>, &str),
    ) {
        let mut stops = Stops::default();
        let mut after_blank = false;
        let text = spaces::in_tagged(passage.text);
        for line in (Passage { text: &text, ..passage }).lines() {
            let mut blank = true;
            for token in Tokens::new(line.text, self.separator) {
                let (Token { text: token, form, tag, has_backslash }, lemma) = split(token);
                blank = false;
                if tag.is_empty() && is_layout(token) {
                    if token.starts_with('=') {
                        batch.finish(Layer::Tagged);
                    }
                    continue;
                }
                if tag.is_empty() && is_turn(token) {
                    batch.finish(Layer::Tagged);
                    batch.document.utterance = Metadata::from_iter([("speaker", &token[..1])]);
                    continue;
                }
                if form.is_empty() {
                    batch.report(Code::EmptyWord, line.line, format_args!("{} has no word", excerpt(token)));
                    continue;
                }
                let form = if has_backslash { unescape(form) } else { Cow::Borrowed(form) };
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
                batch.push(WordData { lemma, ..word });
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

/// Undoes the treebank's `\/` and `\*`.
#[inline]
pub(super) fn unescape(form: &str) -> Cow<'_, str> {
    if form.bytes().any(|byte| byte == b'\\') {
        Cow::Owned(form.replace("\\/", "/").replace("\\*", "*"))
    } else {
        Cow::Borrowed(form)
    }
}

/// Chunk brackets, the treebank's rules of `=` and sentence elements are not words.
#[inline]
fn is_layout(token: &str) -> bool {
    matches!(token, "[" | "]" | "<s>" | "</s>") || (token.starts_with("====") && token.ends_with('='))
}

/// Whether this is a speaker's side and turn, which Switchboard writes as `A.12:`.
fn is_turn(token: &str) -> bool {
    matches!(token.as_bytes(), [b'A' | b'B', b'.', number @ .., b':'] if number.iter().all(u8::is_ascii_digit))
}

fn is_stop(token: &str, separator: u8) -> bool {
    matches!(token.as_bytes(), [b'.' | b'?' | b'!', next, ..] if *next == separator)
}

fn starts_lower(token: &str) -> bool {
    token.starts_with(char::is_lowercase)
}
