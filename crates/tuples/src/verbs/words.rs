//! Facts about single words that all the rules share.

use std::borrow::Cow;

use diathesis_sentence::lemma::{checked, lemma};
use diathesis_sentence::{Marks, Sentence, Tag, Word};

/// How many words or nodes any search may pass, so that time is linear in a sentence's length.
pub(super) const REACH: usize = 40;

pub(super) const CLITIC_AUXILIARY: Marks =
    Marks::CLITIC_BE.union(Marks::CLITIC_HAVE).union(Marks::CLITIC_MODAL);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Auxiliary {
    Be,
    Have,
    /// *Do* or a modal.
    Other,
}

/// The tag at an index; outside the sentence, a full stop.
#[inline]
pub(super) fn tag_at(sentence: &Sentence, index: usize) -> Tag {
    sentence.word(index).map_or(Tag::Stop, Word::tag)
}

#[inline]
pub(super) fn is_one_of(form: &str, list: &[&str]) -> bool {
    list.iter().any(|word| word.eq_ignore_ascii_case(form))
}

pub(super) fn is_participle(tag: Tag) -> bool {
    matches!(tag, Tag::Vbn | Tag::Vbg)
}

pub(super) fn is_finite(tag: Tag) -> bool {
    matches!(tag, Tag::Vbd | Tag::Vbz | Tag::Vbp | Tag::Md)
}

/// The corpus's lemma, unless it is a tagger's placeholder.
pub(super) fn own_lemma(word: Word<'_>) -> Option<&str> {
    word.lemma().filter(|lemma| !matches!(*lemma, "_" | "<unknown>"))
}

pub(super) fn verb_lemma(word: Word<'_>) -> Cow<'_, str> {
    match own_lemma(word) {
        Some(own) => checked(own, word.form(), word.tag()),
        None => word.marks().verb().map_or_else(|| lemma(word.form(), word.tag()), Cow::Borrowed),
    }
}

/// Which auxiliary this word is or ends in, if it is used as one.
pub(super) fn auxiliary(word: Word<'_>) -> Option<Auxiliary> {
    let marks = word.marks();
    if marks.contains(Marks::CLITIC_BE) {
        Some(Auxiliary::Be)
    } else if marks.contains(Marks::CLITIC_HAVE) {
        Some(Auxiliary::Have)
    } else if word.tag() == Tag::Md || (marks.contains(Marks::CLITIC_MODAL) && !word.tag().is_verb()) {
        Some(Auxiliary::Other)
    } else if marks.contains(Marks::BE) {
        Some(Auxiliary::Be)
    } else if word.tag().is_verb() && may_be_auxiliary(word.form()) {
        auxiliary_named(&verb_lemma(word))
    } else {
        None
    }
}

/// Spares most verbs a second look-up of their lemma. The longest auxiliaries are like *doesn’t*.
fn may_be_auxiliary(form: &str) -> bool {
    let is_other =
        |first: u8| first.is_ascii_alphabetic() && !b"abdhimrsvw".contains(&first.to_ascii_lowercase());
    form.len() <= "doesn’t".len() && !form.bytes().next().is_some_and(is_other)
}

pub(super) fn is_nominative(word: Word<'_>) -> bool {
    word.tag() == Tag::Prp && is_one_of(word.form(), &["i", "we", "he", "she", "they"])
}

pub(super) fn auxiliary_named(lemma: &str) -> Option<Auxiliary> {
    match lemma {
        "be" => Some(Auxiliary::Be),
        "have" => Some(Auxiliary::Have),
        "do" => Some(Auxiliary::Other),
        _ => None,
    }
}

/// The auxiliary that `word` is for the past participle at `verb`. Unless the corpus says which verb
/// it is, *'s* is *has* before *been*, *got* or an object; and *'d* can only be *had*.
pub(super) fn auxiliary_of_participle(
    sentence: &Sentence,
    word: Word<'_>,
    verb: Word<'_>,
) -> Option<Auxiliary> {
    let is_settled = own_lemma(word).is_some_and(|lemma| auxiliary_named(lemma).is_some())
        || word.marks().intersects(Marks::BE | Marks::HAVE);
    match word.form() {
        "'d" | "’d" | "'D" => Some(Auxiliary::Have),
        "'s" | "’s" | "'S" if !is_settled && word.tag().is_verb() => {
            let object = matches!(tag_at(sentence, verb.index() + 1), Tag::Dt | Tag::Prp | Tag::PrpPoss);
            let perfect = object || is_one_of(verb.form(), &["been", "got", "had", "become", "come", "gone"]);
            Some(if perfect { Auxiliary::Have } else { Auxiliary::Be })
        }
        _ => auxiliary(word),
    }
}

/// Whether the form of *be* at `index` is that of *there is*, the only use of *be* that is a token.
pub(super) fn is_existential(sentence: &Sentence, index: usize) -> bool {
    let in_group =
        |word: &Word<'_>| word.tag().is_adverb() || (word.tag() != Tag::Ex && auxiliary(*word).is_some());
    let before = sentence.words().take(index).rev().take(REACH).find(|word| !in_group(word));
    before.is_some_and(|word| word.tag() == Tag::Ex) || tag_at(sentence, index + 1) == Tag::Ex
}

pub(super) fn is_indefinite_pronoun(form: &str) -> bool {
    let rest = ["some", "any", "every", "no"].into_iter().find_map(|front| {
        form.split_at_checked(front.len()).filter(|(own, _)| own.eq_ignore_ascii_case(front))
    });
    rest.is_some_and(|(_, rest)| is_one_of(rest, &["one", "body", "thing", "ne"]))
}

pub(super) fn is_relative_pronoun(word: Word<'_>) -> bool {
    is_one_of(word.form(), &["who", "whom", "which", "that"])
}

/// Whether a word tagged `IN` opens a clause instead of a prepositional phrase.
pub(super) fn is_conjunction(form: &str) -> bool {
    is_one_of(
        form,
        &["that", "if", "whether", "because", "while", "although", "though", "unless", "so", "when"],
    )
}
