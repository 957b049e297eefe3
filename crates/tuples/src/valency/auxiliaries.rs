//! Which words are auxiliaries, and of which kind.

use diathesis_sentence::{Marks, Origin, Sentence, Tag, Word};

use super::groups::{Group, group_at};
use super::lemmas;
use super::lexicon::{self, Frames};
use super::reading::Reading;
use super::slot::Slot;
use super::word_set::{WordSet, any_of};
use super::words::{REACH, is_clitic, is_finite, is_nominative, is_time_noun, tag_at};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Auxiliary {
    Be,
    Have,
    /// *Do* or a modal.
    Other,
}

impl Auxiliary {
    pub(super) fn named(lemma: &str) -> Option<Self> {
        match lemma {
            "be" => Some(Self::Be),
            "have" => Some(Self::Have),
            "do" => Some(Self::Other),
            _ => None,
        }
    }

    /// Which auxiliary this word is or ends in, if it is used as one.
    pub(super) fn of(sentence: &Sentence, word: Word<'_>) -> Option<Self> {
        let marks = word.marks();
        if marks.contains(Marks::CLITIC_BE) {
            Some(Auxiliary::Be)
        } else if marks.contains(Marks::CLITIC_HAVE) {
            Some(Auxiliary::Have)
        } else if word.tag() == Tag::Md || (marks.contains(Marks::CLITIC_MODAL) && !word.tag().is_verb()) {
            Some(Auxiliary::Other)
        } else if marks.contains(Marks::BE) {
            Some(Auxiliary::Be)
        } else if word.tag().is_verb() {
            Self::named(&lemmas::of(sentence, word))
        } else {
            None
        }
    }
}

/// Verbs with no passive, so that *'s* before their participle is *has*.
const NEVER_PASSIVE: WordSet = any_of!(
    "be get have become come go arrive happen occur die fall rise arise appear disappear vanish emerge \
     remain stay seem exist live sleep sit stand lie wait talk laugh smile cry fail succeed escape flee \
     travel behave belong last expire proceed listen look grow"
);
/// Verbs whose subject is that of their infinitive, so that *'s tried to* is a perfect.
const SUBJECT_CONTROL: WordSet = any_of!(
    "try manage decide agree promise refuse begin start learn want offer threaten attempt continue \
     cease hope forget"
);
/// Verbs whose passive is followed by a predicate noun: *it's called a kite*.
const NAMING: WordSet = any_of!("call name consider deem elect label dub term title entitle");

/// The auxiliary that `word` is for the past participle `verb`. *'d* can only be *had*.
pub(super) fn of_participle(sentence: &Sentence, word: Word<'_>, verb: Word<'_>) -> Option<Auxiliary> {
    if is_clitic(word.form(), "d") {
        Some(Auxiliary::Have)
    } else if is_unsettled_s(sentence, word) {
        Some(if is_perfect(sentence, word, verb) { Auxiliary::Have } else { Auxiliary::Be })
    } else {
        Auxiliary::of(sentence, word)
    }
}

/// Whether this is an *'s* that may be *is* or *has*. A tagset that tells them apart settles it, and so does
/// UD's `aux:pass`. The lemma *be* does not, since many lemmatisers know no other.
pub(super) fn is_unsettled_s(sentence: &Sentence, word: Word<'_>) -> bool {
    // A pronoun has no possessive in *'s*, whatever a tagger says.
    let follows_pronoun = || {
        word.index().checked_sub(1).is_some_and(|host| matches!(tag_at(sentence, host), Tag::Prp | Tag::Wp))
    };
    is_clitic(word.form(), "s")
        && (word.tag().is_verb() || (word.tag() == Tag::Pos && follows_pronoun()))
        && !word.marks().intersects(Marks::BE | Marks::HAVE)
        && lemmas::of(sentence, word) != "have"
        && (word.relation() != "aux:pass" || sentence.origin == Origin::BuiltIn)
}

/// Whether the verb, or what follows it, shows that the `clitic` *'s* before it is *has*.
fn is_perfect(sentence: &Sentence, clitic: Word<'_>, verb: Word<'_>) -> bool {
    let lemma = &*lemmas::of(sentence, verb);
    let next = verb.index() + 1 + usize::from(tag_at(sentence, verb.index() + 1) == Tag::Rp);
    let is_next = |form: &str| sentence.word(next).is_some_and(|word| word.form().eq_ignore_ascii_case(form));
    if is_next("by") && lemma != "go" {
        return false;
    }
    let is_object = |group: Group<'_>| {
        let is_nominal =
            group.head.tag().is_noun() || matches!(group.head.tag(), Tag::Prp | Tag::Dt | Tag::Cd);
        is_nominal && !is_time_noun(group.head.form()) && !any_of!("way time times").has(group.head.form())
    };
    // *It's said that* and *it's thought they left* are passives.
    let has_dummy_subject = || {
        clitic
            .index()
            .checked_sub(1)
            .and_then(|host| sentence.word(host))
            .is_some_and(|host| any_of!("it").has(host.form()))
    };
    let has_clause = is_next("that") || sentence.word(next).is_some_and(is_nominative);
    if has_clause {
        return !has_dummy_subject()
            && !matches!(lemma, "tell" | "convince" | "concern" | "worry" | "surprise");
    }
    NEVER_PASSIVE.has(lemma)
        || (tag_at(sentence, next) == Tag::To && SUBJECT_CONTROL.has(lemma))
        || (group_at(sentence, next).is_some_and(is_object)
            && !NAMING.has(lemma)
            && !keeps_object(sentence, lemma, next))
}

/// Whether the object at `start` may be that of a passive: *she's allowed a break*, but not *she's given him one*.
fn keeps_object(sentence: &Sentence, lemma: &str, start: usize) -> bool {
    let object = group_at(sentence, start);
    lexicon::verb(lemma).often_takes(Frames::DATIVE)
        && object.is_some_and(|object| {
            object.head.tag() != Tag::Prp
                && tag_at(sentence, object.end) != Tag::To
                && group_at(sentence, object.end).is_none()
        })
}

/// Whether this is a *do* or *have* whose verb is left out, as in *they didn't* and *if you have*. The built-in
/// parser knows an auxiliary only by its verb.
pub(super) fn is_stranded(sentence: &Sentence, verb: Word<'_>, lemma: &str, reading: &Reading) -> bool {
    let has_manner = || {
        let next = sentence.word(verb.index() + 1);
        next.is_some_and(|next| {
            any_of!("so well better best badly worse poorly fine likewise").has(next.form())
        })
    };
    sentence.origin == Origin::BuiltIn
        && matches!(lemma, "do" | "have")
        && is_finite(verb.tag())
        && !reading.has_any(|slot| slot != Slot::Subject)
        && !has_manner()
}

/// Whether the form of *be* at `index` is that of *there is*, the only use of *be* that is a token.
pub(super) fn is_existential(sentence: &Sentence, index: usize) -> bool {
    let in_group = |word: &Word<'_>| {
        word.tag().is_adverb() || (word.tag() != Tag::Ex && Auxiliary::of(sentence, *word).is_some())
    };
    let mut before = (0..index).rev().take(REACH).filter_map(|index| sentence.word(index));
    before.find(|word| !in_group(word)).is_some_and(|word| word.tag() == Tag::Ex)
        || tag_at(sentence, index + 1) == Tag::Ex
}
