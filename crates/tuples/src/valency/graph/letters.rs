//! The forms and lemmas of a sentence in lower case, in one string that is lowered at one go.

use diathesis_sentence::lemma::lower_case;
use diathesis_sentence::{Sentence, Tag, Word};

use crate::valency::lemmas;
use crate::valency::words::{given_lemma, host};

/// Where a form or a lemma lies among the [`Letters`].
#[derive(Clone, Copy)]
pub(super) struct Span(u32, u32);

/// The sentence's own strings, and after them those that differ by more than their ASCII case.
pub(super) struct Letters {
    text: String,
    is_ascii: bool,
}

impl Letters {
    pub fn new(sentence: &Sentence) -> Self {
        let mut text = String::with_capacity(sentence.strings().len() + 64);
        text.push_str(sentence.strings());
        text.make_ascii_lowercase();
        Self { is_ascii: text.is_ascii(), text }
    }

    #[inline]
    pub fn get(&self, Span(start, end): Span) -> &str {
        self.text.get(start as usize..end as usize).unwrap_or_default()
    }

    /// A word's form, without a contracted auxiliary, and its lemma.
    #[inline]
    pub fn spell(&mut self, sentence: &Sentence, word: Word<'_>) -> [Span; 2] {
        let form = self.lowered(word.start(), host(word));
        let lemma = match given_lemma(word) {
            _ if word.tag().is_verb() => self.add(&lemmas::of(sentence, word)),
            Some(lemma) => self.lowered(word.start() + word.form().len(), lemma),
            None => form,
        };
        // The *na* of *wanna* and the *ta* of *gotta* are *to* as well.
        [if word.tag() == Tag::To { self.add("to") } else { form }, lemma]
    }

    #[inline(always)]
    fn lowered(&mut self, start: usize, written: &str) -> Span {
        let own = Span(start as u32, (start + written.len()) as u32);
        if self.is_ascii { own } else { self.beyond_ascii(written).unwrap_or(own) }
    }

    /// Adds a word whose ASCII case is not all that there is to lower.
    #[inline(never)]
    fn beyond_ascii(&mut self, written: &str) -> Option<Span> {
        let is_lower = written.chars().all(|letter| letter.is_ascii() || letter.is_lowercase());
        (!is_lower).then(|| self.add(&lower_case(written)))
    }

    fn add(&mut self, text: &str) -> Span {
        let start = self.text.len();
        self.text.push_str(text);
        Span(start as u32, self.text.len() as u32)
    }
}
