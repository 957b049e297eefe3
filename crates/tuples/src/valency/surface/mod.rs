//! The paper's surface rules, which fill the record from tags alone.

mod interruptions;

use diathesis_sentence::lemma::lower_case;
use diathesis_sentence::{Marks, Sentence, Tag, Word};

use super::argument::Position;
use super::auxiliaries::{self, Auxiliary};
use super::groups::{ends_group, group_at, group_start};
use super::reading::{Filler, Reading};
use super::record::{Standing, Voice};
use super::slot::Slot;
use super::word_set::any_of;
use super::words::{self, CLITIC_AUXILIARY, REACH, tag_at};
use super::{lemmas, lexicon};
use interruptions::{LONGEST_INTERRUPTION, after_interruptions};

pub(super) fn read(sentence: &Sentence, verb: Word<'_>, lemma: &str) -> Reading {
    let (auxiliary, mut subject) = auxiliary_and_subject(sentence, verb);
    let voice = match (verb.tag(), auxiliary) {
        (Tag::Vbn, Some(Auxiliary::Be)) => Voice::Passive,
        (Tag::Vbn, None | Some(Auxiliary::Other)) => Voice::Bare,
        _ => Voice::Active,
    };
    let progressive = (verb.tag(), auxiliary) == (Tag::Vbg, Some(Auxiliary::Be));
    let mut reading = Reading { voice, progressive, ..Reading::default() };
    if is_prenominal(sentence, verb, &reading) {
        reading.standing = Standing::Adjectival;
    }
    if verb.marks().contains(Marks::CLITIC_MODAL) {
        reading.add(Filler::new(Slot::To, None));
    } else if lemma == "be" {
        // In *there is ice*, what follows is the subject.
        subject = group_at(sentence, skip_adverbs(sentence, verb.index() + 1)).map(|group| group.head);
    } else {
        let next = add_objects(sentence, verb, &mut reading);
        if reading.standing == Standing::Verbal {
            add_sequel(sentence, verb, lemma, next, &mut reading);
        }
    }
    let subject = subject.map(Word::index);
    let promoted = Filler::new(Slot::Object, subject).at(Position::PassiveSubject);
    match (voice, reading.has(Slot::Object)) {
        (Voice::Active, _) => reading.add(Filler::new(Slot::Subject, subject)),
        (Voice::Passive, true) => reading.add(promoted.indirect()),
        // The noun of *the melted ice* has been taken for its object already.
        (Voice::Bare, true) => {}
        (_, false) => reading.add(promoted),
    }
    reading
}

/// Whether a word with a verb's tag is no auxiliary.
pub(super) fn is_token(sentence: &Sentence, word: Word<'_>, lemma: &str) -> bool {
    if word.marks().contains(Marks::AUX) {
        return false;
    }
    let Some(auxiliary) = Auxiliary::named(lemma) else { return true };
    if auxiliary == Auxiliary::Be {
        // In *there's been ice*, the token is *been*.
        let next = sentence.word(skip_adverbs(sentence, word.index() + 1));
        let governs_be =
            next.is_some_and(|next| next.tag() == Tag::Vbn && lemmas::of(sentence, next) == "be");
        return auxiliaries::is_existential(sentence, word.index()) && !governs_be;
    }
    if word.marks().contains(Marks::VERB) {
        return true;
    }
    if auxiliary == Auxiliary::Have
        && tag_at(sentence, after_interruptions(sentence, word.index() + 1, true)) == Tag::Vbn
    {
        return false;
    }
    let mut next = skip_adverbs(sentence, word.index() + 1);
    // *Did he?* and *What has she melted?*
    if sentence.word(next).is_some_and(words::is_nominative) && !words::is_participle(word.tag()) {
        return false;
    }
    if (auxiliary == Auxiliary::Other || opens_clause(sentence, word.index()))
        && let Some(subject) = group_at(sentence, next)
    {
        next = skip_adverbs(sentence, subject.end);
    }
    if auxiliary == Auxiliary::Have {
        return !matches!(tag_at(sentence, next), Tag::Vbn | Tag::Vbd);
    }
    let negated = words::is_negative(word.form())
        || sentence.word(word.index() + 1).is_some_and(|next| words::is_negative(next.form()));
    !(words::is_finite(word.tag()) || word.tag() == Tag::Vb)
        || !(negated || matches!(tag_at(sentence, next), Tag::Vb | Tag::Vbp))
}

fn skip_adverbs(sentence: &Sentence, from: usize) -> usize {
    (from..from + REACH)
        .find(|&index| !tag_at(sentence, index).is_adverb() && !sets_off_adverb(sentence, index))
        .unwrap_or(from)
}

/// Whether this is one of the commas of *has, however, melted*.
fn sets_off_adverb(sentence: &Sentence, index: usize) -> bool {
    let tag = |index| tag_at(sentence, index);
    let starts =
        |first| tag(first) == Tag::Comma && tag(first + 1).is_adverb() && tag(first + 2) == Tag::Comma;
    let follows_verb = |first: usize| first > 0 && tag(first - 1).is_verb() && starts(first);
    tag(index) == Tag::Comma && (follows_verb(index) || index.checked_sub(2).is_some_and(follows_verb))
}

/// The closest word before `index` that is no adverb and no floating *all*, *both* or *each*.
fn previous(sentence: &Sentence, index: usize) -> Option<Word<'_>> {
    let is_skipped = |word: Word<'_>| match word.tag() {
        Tag::Dt | Tag::Pdt => word.index() > 0 && any_of!("all both each").has(word.form()),
        Tag::Comma => sets_off_adverb(sentence, word.index()),
        tag => tag.is_adverb() && !word.marks().intersects(CLITIC_AUXILIARY),
    };
    (0..index).rev().take(REACH).filter_map(|index| sentence.word(index)).find(|word| !is_skipped(*word))
}

/// Whether an auxiliary here would stand before its subject, as in *Has the ice melted?*
fn opens_clause(sentence: &Sentence, index: usize) -> bool {
    let opens = |index: usize| {
        index == 0
            || matches!(tag_at(sentence, index - 1), Tag::Wrb | Tag::OpenQuote | Tag::Colon | Tag::Stop)
    };
    // Within a sentence, *what* or *who* is more often the subject: *the man who had a car painted*.
    opens(index) || (tag_at(sentence, index - 1) == Tag::Wp && opens(index - 1))
}

/// The auxiliary that words set apart from the verb, as in *has, of course, melted*.
fn distant_auxiliary<'a>(sentence: &'a Sentence, verb: Word<'a>) -> Option<Word<'a>> {
    let governs = |word: &Word<'_>| {
        let long_phrases = match (Auxiliary::of(sentence, *word), verb.tag()) {
            (Some(Auxiliary::Have), Tag::Vbn) | (Some(Auxiliary::Other), Tag::Vb) => true,
            (Some(Auxiliary::Be), Tag::Vbn | Tag::Vbg) => false,
            _ => return false,
        };
        after_interruptions(sentence, word.index() + 1, long_phrases) == verb.index()
    };
    (0..verb.index())
        .rev()
        .take(LONGEST_INTERRUPTION + 1)
        .filter_map(|index| sentence.word(index))
        .find(governs)
}

/// The first of a run of coordinated participles: *washed* in *washed the cups, dried and stacked them*.
fn first_participle<'a>(sentence: &'a Sentence, verb: Word<'a>) -> Word<'a> {
    let is_link = |word: &Word<'_>| matches!(word.tag(), Tag::Cc | Tag::Comma);
    let earlier = |word: &Word<'a>| {
        let link = previous(sentence, word.index()).filter(is_link)?;
        let mut before = previous(sentence, link.index())?;
        if is_link(&before) || before.tag() == Tag::Rp {
            before = previous(sentence, before.index())?;
        }
        if before.tag() == verb.tag() {
            return Some(before);
        }
        // Across a complement, only a conjunction shows coordination: in *sold it, built in May*, there is none.
        let back =
            (0..link.index()).rev().take(LONGEST_INTERRUPTION).filter_map(|index| sentence.word(index));
        let closest = back
            .take_while(|word| !matches!(word.tag(), Tag::Stop | Tag::Colon))
            .find(|word| word.tag().is_verb());
        let has_auxiliary = |first: &Word<'_>| {
            previous(sentence, first.index())
                .is_some_and(|word| Auxiliary::of(sentence, word).is_some() || is_link(&word))
        };
        let is_modifier = before.tag().is_adjective() && tag_at(sentence, word.index() + 1).is_noun();
        closest
            .filter(|first| link.tag() == Tag::Cc && first.tag() == verb.tag() && !is_modifier)
            .filter(has_auxiliary)
    };
    std::iter::successors(Some(verb), earlier).take(REACH).last().unwrap_or(verb)
}

/// The closest auxiliary before the verb, and its subject.
fn auxiliary_and_subject<'a>(
    sentence: &'a Sentence,
    verb: Word<'a>,
) -> (Option<Auxiliary>, Option<Word<'a>>) {
    let first = if words::is_participle(verb.tag()) { first_participle(sentence, verb) } else { verb };
    let Some(mut before) = previous(sentence, first.index()) else { return (None, None) };
    if !words::is_finite(verb.tag()) && before.tag() != Tag::To && Auxiliary::of(sentence, before).is_none() {
        before = distant_auxiliary(sentence, first).unwrap_or(before);
    }
    let auxiliary = |word| match verb.tag() {
        Tag::Vbn => auxiliaries::of_participle(sentence, word, first),
        _ => Auxiliary::of(sentence, word),
    };
    let closest = auxiliary(before).filter(|_| !words::is_finite(verb.tag()));
    if closest.is_none() && !words::is_finite(verb.tag()) {
        let opener = previous(sentence, group_start(sentence, before.index()));
        let is_inverted = |word: &Word<'_>| {
            ends_group(before) && (words::is_nominative(before) || opens_clause(sentence, word.index()))
        };
        if let Some(inverted) = opener.filter(is_inverted).and_then(auxiliary) {
            return (Some(inverted), Some(before));
        }
        // Brown's tagset gives *they melt* the tag of an infinitive.
        let is_governed = opener.is_some_and(|word| word.tag().is_verb() && !words::is_nominative(before));
        if verb.tag() != Tag::Vb || (antecedent(sentence, before).is_none() && is_governed) {
            return (None, None);
        }
    }
    for _ in 0..REACH {
        let is_auxiliary =
            Auxiliary::of(sentence, before).is_some() || auxiliaries::is_unsettled_s(sentence, before);
        if before.marks().intersects(CLITIC_AUXILIARY) || !is_auxiliary {
            break;
        }
        let Some(earlier) = previous(sentence, before.index()) else { return (closest, None) };
        let is_apart = !words::is_finite(before.tag()) && Auxiliary::of(sentence, earlier).is_none();
        before = is_apart.then(|| distant_auxiliary(sentence, before)).flatten().unwrap_or(earlier);
    }
    (closest, antecedent(sentence, before).or(ends_group(before).then_some(before)))
}

/// The noun just before a relative pronoun. CLAWS tags a relative *that* as a conjunction.
fn antecedent<'a>(sentence: &'a Sentence, word: Word<'a>) -> Option<Word<'a>> {
    if !matches!(word.tag(), Tag::Wp | Tag::Wdt | Tag::In) || !words::is_relative_pronoun(word) {
        return None;
    }
    let index = word.index().checked_sub(1)?;
    let index = if tag_at(sentence, index) == Tag::Comma { index.checked_sub(1)? } else { index };
    sentence.word(index).filter(|noun| noun.tag().is_noun())
}

/// Adds the nominal groups that follow the verb at once, and gives the index after them.
fn add_objects(sentence: &Sentence, verb: Word<'_>, reading: &mut Reading) -> usize {
    if verb.marks().contains(Marks::CLITIC_PRONOUN) {
        reading.add(Filler::new(Slot::Object, None));
        return verb.index() + 1;
    }
    let Some(first) = group_at(sentence, verb.index() + 1) else { return verb.index() + 1 };
    let second = group_at(sentence, first.end).filter(|second| {
        second.head.tag().is_noun()
            && !tag_at(sentence, second.end).is_verb()
            && reading.standing == Standing::Verbal
    });
    let last = second.as_ref().unwrap_or(&first);
    if second.is_some() && reading.voice != Voice::Passive {
        reading.add(Filler::new(Slot::Object, first.head.index()).indirect());
    }
    reading.add(Filler::new(Slot::Object, last.head.index()));
    last.end
}

/// Adds the particle at `next`, and the preposition or clause that follows.
fn add_sequel(sentence: &Sentence, verb: Word<'_>, lemma: &str, mut next: usize, reading: &mut Reading) {
    if tag_at(sentence, next) == Tag::Rp {
        reading.add(Filler::new(Slot::Particle, next));
        next += 1;
    }
    let Some(word) = sentence.word(skip_adverbs(sentence, next)) else { return };
    let (index, form) = (word.index(), &*lower_case(word.form()));
    let slot = match word.tag() {
        Tag::To if tag_at(sentence, skip_adverbs(sentence, index + 1)) == Tag::Vb => Slot::To,
        Tag::In if form == "that" => Slot::That,
        Tag::In if form == "whether" => Slot::Wh,
        Tag::Vb if index == verb.index() + 1 => Slot::Bare,
        Tag::Vbg if index == verb.index() + 1 => Slot::Ing,
        Tag::In | Tag::To if !words::is_conjunction(form) => {
            let noun = group_at(sentence, index + 1).map(|group| group.head.index());
            reading.phrases.push((index, noun));
            if lexicon::verb(lemma).selects(form, reading.has(Slot::Object) || reading.is_passive()) >= 5 {
                reading.add(Filler::new(Slot::Prepositional, noun.unwrap_or(index)).after(index));
            }
            return;
        }
        _ => return,
    };
    reading.add(Filler::new(slot, None));
}

/// Whether a participle without an auxiliary stands inside a nominal group, as in *the melted ice*.
fn is_prenominal(sentence: &Sentence, verb: Word<'_>, reading: &Reading) -> bool {
    let is_free = reading.voice == Voice::Bare || (verb.tag() == Tag::Vbg && !reading.progressive);
    let next = tag_at(sentence, verb.index() + 1);
    if !is_free || !(next.is_noun() || next.is_adjective()) {
        return false;
    }
    match previous(sentence, verb.index()).map(|word| (word.tag(), word.marks())) {
        Some((Tag::Dt | Tag::PrpPoss | Tag::Pos | Tag::Cd | Tag::Jj | Tag::Hyphen, _)) => true,
        Some((tag, marks)) if tag.is_noun() => marks.contains(Marks::POSSESSIVE),
        // After a preposition or verb, an *-ing* form is as likely to be a gerund with an object.
        Some((tag, _)) => verb.tag() == Tag::Vbn && (tag.is_verb() || matches!(tag, Tag::In | Tag::To)),
        None => verb.tag() == Tag::Vbn,
    }
}
