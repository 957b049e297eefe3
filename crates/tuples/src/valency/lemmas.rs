//! The lemma of a verb token, which may be spread over several words.

use std::borrow::Cow;
use std::ops::Range;

use diathesis_sentence::lemma::{checked, lemma, lower_case};
use diathesis_sentence::{Marks, Relation, Sentence, Word};
use smallvec::SmallVec;

use super::word_set::{WordSet, any_of};
use super::words::{given_lemma, host, tag_at};

/// What makes a new verb before a hyphen. *Well* in *well-known* does not.
const PREFIXES: WordSet = any_of!("e re co de un pre mis dis over under cross");

/// A word's lemma in lower case. One that is no verb has the corpus's, else its form.
#[inline]
pub(super) fn of<'a>(sentence: &'a Sentence, word: Word<'a>) -> Cow<'a, str> {
    let given = given_lemma(word);
    // UD gives the first part of *over heated* the lemma of the whole.
    let is_rest =
        |next: Word<'_>| next.known_relation() == Some(Relation::Other) && next.relation() == "goeswith";
    let goes_on = || sentence.word(word.index() + 1).is_some_and(is_rest);
    if !word.tag().is_verb() || word.marks().contains(Marks::NOT_ENGLISH) || (given.is_some() && goes_on()) {
        return lower_case(given.unwrap_or(host(word)));
    }
    let pieces = pieces(sentence, word);
    if pieces.len() > 1 {
        let whole: String = pieces.filter_map(|index| sentence.word(index)).map(Word::form).collect();
        return lemma(&whole, word.tag()).into_owned().into();
    }
    match given {
        Some(given) => checked(given, word.form(), word.tag()),
        None => word.marks().verb().map_or_else(|| lemma(word.form(), word.tag()), Cow::Borrowed),
    }
}

/// The words with a verb's tag, each with its lemma.
pub(super) type Lemmas<'a> = SmallVec<[(Word<'a>, Cow<'a, str>); 4]>;

pub(super) fn of_verbs(sentence: &Sentence) -> Lemmas<'_> {
    let mut verbs = Lemmas::new();
    sentence
        .words()
        .filter(|word| word.tag().is_verb())
        .for_each(|verb| verbs.push((verb, of(sentence, verb))));
    verbs
}

/// Whether a verb is whole, or the piece of one that no later piece stands for.
#[inline]
pub(super) fn is_last_piece(sentence: &Sentence, verb: Word<'_>) -> bool {
    !sentence.is_english()
        || !(verb.index() + 1..pieces(sentence, verb).end).any(|later| tag_at(sentence, later).is_verb())
}

/// The words that a tokeniser made of this one: three for *re-open*, else the word alone.
#[inline]
fn pieces(sentence: &Sentence, word: Word<'_>) -> Range<usize> {
    let joined =
        |index: usize| sentence.word(index).filter(|word| word.marks().contains(Marks::NO_SPACE_AFTER));
    let starts_at = |&first: &usize| {
        joined(first + 1).is_some_and(|hyphen| hyphen.form() == "-")
            && joined(first).is_some_and(|prefix| PREFIXES.has(prefix.form()))
            && sentence.word(first + 2).is_some_and(|last| last.form().starts_with(char::is_alphabetic))
    };
    let index = word.index();
    if joined(index).is_none() && joined(index.wrapping_sub(1)).is_none() {
        return index..index + 1;
    }
    (index.saturating_sub(2)..index + 1).find(starts_at).map_or(index..index + 1, |first| first..first + 3)
}
