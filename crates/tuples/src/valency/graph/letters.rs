//! The forms and lemmas of a sentence in lower case, in one string that is lowered at one go.

use std::borrow::Cow;
use std::ops::Range;

use diathesis_sentence::lemma::lower_case;
use diathesis_sentence::{Sentence, Tag, Word};

use crate::valency::word_set::{key, key_of_start};
use crate::valency::words::{CLITIC_AUXILIARY, given_lemma, host};

const SPACES: &str = "                                                                        ";

/// Where a form or a lemma lies among the [`Letters`].
#[derive(Clone, Copy)]
pub(super) struct Span(u32, u32);

impl Span {
    #[inline]
    fn of(range: Range<usize>) -> Self {
        Self(range.start as u32, range.end as u32)
    }

    #[inline]
    fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

/// The sentence's own strings, and after them those that differ by more than their ASCII case.
#[derive(Default)]
pub(super) struct Letters {
    text: String,
    is_ascii: bool,
}

impl Letters {
    /// Starts anew with the strings of a sentence.
    pub fn lower(&mut self, sentence: &Sentence) {
        self.text.clear();
        self.text.push_str(sentence.strings());
        // With these after it, eight bytes can be read from the start of any word. The rest spare the loops below
        // their odd ends.
        self.text.push_str(SPACES);
        self.text.truncate((sentence.strings().len() + 8).next_multiple_of(64));
        self.text.make_ascii_lowercase();
        self.is_ascii = self.text.is_ascii();
    }

    #[inline]
    pub fn get(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The same text, borrowed from the sentence if that has it in lower case.
    pub fn kept<'a>(&self, span: Span, sentence: &'a Sentence) -> Cow<'a, str> {
        let is_lower = |own: &&str| self.text.as_bytes().get(span.range()) == Some(own.as_bytes());
        sentence
            .strings()
            .get(span.range())
            .filter(is_lower)
            .map_or_else(|| self.get(span).to_owned().into(), Cow::Borrowed)
    }

    /// The [`key`] of the text.
    #[inline]
    pub fn key(&self, span: Span) -> u64 {
        let (start, length) = (span.0 as usize, span.range().len());
        match self.text.as_bytes().get(start..).and_then(<[u8]>::first_chunk) {
            Some(&bytes) if length <= 8 => key_of_start(bytes, length),
            _ => self.long_key(span),
        }
    }

    #[inline(never)]
    fn long_key(&self, span: Span) -> u64 {
        key(self.get(span))
    }

    /// A word's form, without a contracted auxiliary, and the corpus's lemma, else that form.
    #[inline]
    pub fn spell(&mut self, word: Word<'_>) -> [Span; 2] {
        let [form, lemma] = word.spans();
        // The placeholders for a lemma start so.
        let may_lack_lemma = matches!(self.text.as_bytes().get(lemma.start), Some(b'_' | b'<'));
        let is_cut =
            word.marks().intersects(CLITIC_AUXILIARY) | ((word.tag() == Tag::To) & (form.len() != 2));
        let is_not_to = (word.tag() == Tag::To)
            & (self.text.as_bytes().get(form.start..).and_then(<[u8]>::first_chunk) != Some(b"to"));
        if may_lack_lemma | is_cut | is_not_to | !self.is_ascii {
            return self.spell_unusual(word);
        }
        let (is_empty, form) = (lemma.is_empty(), Span::of(form));
        [form, if is_empty { form } else { Span::of(lemma) }]
    }

    #[inline(never)]
    fn spell_unusual(&mut self, word: Word<'_>) -> [Span; 2] {
        let [form, lemma] = word.spans();
        let form = self.lowered(form.start, host(word));
        let lemma = given_lemma(word).map_or(form, |given| self.lowered(lemma.start, given));
        // The *na* of *wanna* and the *ta* of *gotta* are *to* as well.
        [if word.tag() == Tag::To { self.respell(form, "to") } else { form }, lemma]
    }

    fn lowered(&mut self, start: usize, written: &str) -> Span {
        let is_lower =
            written.is_ascii() || written.chars().all(|letter| letter.is_ascii() || letter.is_lowercase());
        if is_lower { Span::of(start..start + written.len()) } else { self.add(&lower_case(written)) }
    }

    /// A span that holds `text`: this one, if it does.
    pub fn respell(&mut self, span: Span, text: &str) -> Span {
        if self.get(span) == text { span } else { self.add(text) }
    }

    fn add(&mut self, text: &str) -> Span {
        let start = self.text.len();
        self.text.push_str(text);
        Span::of(start..self.text.len())
    }
}
