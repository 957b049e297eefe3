//! Facts about single words that all the rules share.

use diathesis_sentence::lemma::APOSTROPHES;
use diathesis_sentence::{Marks, Sentence, Tag, Word};

use super::word_set::{WordSet, any_of};

/// How many words or nodes any search may pass, so that time is linear in a sentence's length.
pub(super) const REACH: usize = 40;

pub(super) const CLITIC_AUXILIARY: Marks =
    Marks::CLITIC_BE.union(Marks::CLITIC_HAVE).union(Marks::CLITIC_MODAL);

/// The tag at an index; outside the sentence, a full stop.
#[inline]
pub(super) fn tag_at(sentence: &Sentence, index: usize) -> Tag {
    sentence.word(index).map_or(Tag::Stop, Word::tag)
}

/// Whether the word is an apostrophe of any kind and then these letters, as *’s* is.
pub(super) fn is_clitic(form: &str, letters: &str) -> bool {
    form.strip_prefix(APOSTROPHES).is_some_and(|rest| rest.eq_ignore_ascii_case(letters))
}

/// Whether the word is *not*, or is or ends in *n't*.
pub(super) fn is_negative(form: &str) -> bool {
    let front = form.strip_suffix(['t', 'T']).and_then(|front| front.strip_suffix(APOSTROPHES));
    front.is_some_and(|front| front.ends_with(['n', 'N'])) || any_of!("not nt").has(form)
}

/// Whether a phrase with this head tells when, as *last week* does.
pub(super) fn is_time_noun(form: &str) -> bool {
    const TIMES: WordSet = any_of!(
        "yesterday today tomorrow tonight day week weekend month quarter year night morning afternoon \
     evening spring summer autumn fall winter monday tuesday wednesday thursday friday saturday sunday \
     season"
    );
    TIMES.has(form)
}

pub(super) fn is_participle(tag: Tag) -> bool {
    matches!(tag, Tag::Vbn | Tag::Vbg)
}

pub(super) fn is_finite(tag: Tag) -> bool {
    matches!(tag, Tag::Vbd | Tag::Vbz | Tag::Vbp | Tag::Md)
}

/// The corpus's lemma, unless it is a tagger's placeholder.
#[inline]
pub(super) fn given_lemma(word: Word<'_>) -> Option<&str> {
    word.lemma().filter(|lemma| !matches!(*lemma, "_" | "<unknown>"))
}

pub(super) fn is_nominative(word: Word<'_>) -> bool {
    word.tag() == Tag::Prp && any_of!("i we he she they").has(word.form())
}

pub(super) const INDEFINITE_PRONOUNS: WordSet = any_of!(
    "someone somebody something anyone anybody anything everyone everybody everything noone nobody nothing none"
);

/// The word as written, without a contracted auxiliary that the corpus has left on it.
#[inline(always)]
pub(super) fn host(word: Word<'_>) -> &str {
    let is_contracted = word.marks().intersects(CLITIC_AUXILIARY) && !word.tag().is_verb();
    if is_contracted { before_apostrophe(word.form()) } else { word.form() }
}

#[cold]
fn before_apostrophe(form: &str) -> &str {
    form.rsplit_once(APOSTROPHES).map_or(form, |(host, _)| host)
}

pub(super) fn is_relative_pronoun(word: Word<'_>) -> bool {
    any_of!("who whom which that").has(word.form())
}

/// Whether a word tagged `IN` opens a clause instead of a prepositional phrase.
pub(super) fn is_conjunction(form: &str) -> bool {
    any_of!("that if whether because while although though unless so when").has(form)
}
