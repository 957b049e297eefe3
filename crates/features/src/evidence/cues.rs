//! What is true of one token. Every rate is a ratio of tokens with two sets of cues.

use diathesis_sentence::lemma::lower_case;
use diathesis_sentence::{Tag, Word};
use diathesis_tuples::valency::{Argument, Role, Slot, VerbUse};

use super::kinds::kind_of;
use super::role_kinds::kind_of_role;
use crate::verbs::Token;

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub(super) struct Cues: u128 {
        const VBD = 1;
        const VBN = 1 << 1;
        const VBG = 1 << 2;
        const BASE = 1 << 3;
        const PAST = 1 << 4;
        const NONVERBAL = 1 << 5;
        // Only verbal uses have the rest.
        const VERBAL = 1 << 6;
        const ACTIVE = 1 << 7;
        const PASSIVE = 1 << 8;
        // With an object, passives too.
        const TRANSITIVE = 1 << 9;
        // Active, with no object and no clause.
        const INTRANSITIVE = 1 << 10;
        const TWO_OBJECTS = 1 << 11;
        const SUBJECT = 1 << 12;
        // A subject that shows whether it is animate, as *they* and *which* do not.
        const CLEAR_SUBJECT = 1 << 13;
        const ANIMATE = 1 << 14;
        const INANIMATE = 1 << 15;
        const PERSONAL = 1 << 16;
        const IT = 1 << 17;
        const OBJECT = 1 << 18;
        const ANIMATE_OBJECT = 1 << 19;
        const PRONOUN_OBJECT = 1 << 20;
        const NOUN_OBJECT = 1 << 21;
        const DEFINITE_OBJECT = 1 << 22;
        const REFLEXIVE = 1 << 23;
        const PATH = 1 << 24;
        const DIRECTION = 1 << 25;
        const NO_DIRECTION = 1 << 26;
        const PARTICLE = 1 << 27;
        const PREPOSITION = 1 << 28;
        const ALONE = 1 << 29;
        // A subject with one of FrameNet's roles.
        const SUBJECT_ROLE = 1 << 30;
        // The higher bits belong to the families.
        const _ = !0;
    }
}

/// Cues of which there is one for each item of a list. The number is the first one's bit.
#[derive(Clone, Copy)]
pub(super) enum Family {
    Slot = 32,
    Preposition = 48,
    SubjectRole = 72,
    SubjectKind = 80,
    ObjectKind = 104,
}

impl Family {
    pub(super) fn cue(self, place: impl Into<Option<usize>>) -> Cues {
        place.into().map_or(Cues::empty(), |place| Cues::from_bits_retain(1 << (self as usize + place)))
    }
}

/// `PP` is not among them: whether a phrase is an argument is partly read from VerbNet, whose classes are to be found.
pub(super) const SLOTS: [Slot; 10] = [
    Slot::Particle,
    Slot::Object,
    Slot::Predicate,
    Slot::That,
    Slot::Finite,
    Slot::Wh,
    Slot::Quote,
    Slot::To,
    Slot::Bare,
    Slot::Ing,
];

pub(super) const PREPOSITIONS: [&str; 22] = [
    "to", "into", "from", "in", "on", "at", "with", "for", "about", "of", "by", "as", "through", "over",
    "against", "upon", "between", "without", "after", "under", "out", "like",
];

/// Words of motion along a path, as preposition, particle or adverb.
const PATHS: [&str; 26] = [
    "across",
    "along",
    "around",
    "round",
    "about",
    "through",
    "toward",
    "towards",
    "past",
    "over",
    "onto",
    "away",
    "back",
    "down",
    "off",
    "behind",
    "forward",
    "forth",
    "home",
    "ahead",
    "aside",
    "backward",
    "backwards",
    "upstairs",
    "downstairs",
    "abroad",
];
/// With the paths and the preposition *to*, the words of direction.
const GOALS_AND_SOURCES: [&str; 4] = ["into", "from", "out", "up"];

impl Cues {
    pub(super) fn of(token: &Token<'_>, usage: &VerbUse<'_>) -> Self {
        let form = match token.verb.tag {
            Tag::Vbd => Self::VBD | Self::PAST,
            Tag::Vbn => Self::VBN | Self::PAST,
            Tag::Vbg => Self::VBG,
            Tag::Vb => Self::BASE,
            _ => Self::empty(),
        };
        if !usage.is_verbal() {
            return form | Self::NONVERBAL;
        }
        let nominal = |role| usage.with_role(role).filter(|argument| argument.animate.is_some());
        form | Self::VERBAL
            | Self::of_valency(usage)
            | Self::of_sequel(token)
            | nominal(Role::Subject).map_or(Self::empty(), Self::of_subject)
            | nominal(Role::Object)
                .map_or(Self::empty(), |object| Self::of_object(object, usage.is_passive()))
    }

    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }

    fn of_valency(usage: &VerbUse<'_>) -> Self {
        let valency = usage.valency;
        let is_light =
            |slot| matches!(slot, Slot::Reflexive | Slot::Particle | Slot::Predicate | Slot::Prepositional);
        let slots =
            valency.slots().map(|slot| Family::Slot.cue(SLOTS.iter().position(|&known| known == slot)));
        slots.collect::<Self>()
            | if usage.is_passive() { Self::PASSIVE } else { Self::ACTIVE }
            | Self::TRANSITIVE.when(valency.has(Slot::Object))
            | Self::TWO_OBJECTS.when(valency.count(Slot::Object) > 1)
            | Self::INTRANSITIVE.when(!usage.is_passive() && valency.slots().all(is_light))
    }

    /// From the particle, the first preposition, argument or not, and the next word that is no adverb in *-ly*.
    fn of_sequel(token: &Token<'_>) -> Self {
        let tuple = token.verb;
        let after = |distance| token.sentence.word(tuple.index + distance).map(Word::form);
        let next = after(1).filter(|word| !word.ends_with("ly")).or_else(|| after(2));
        let words = [tuple.preposition(), tuple.particle.as_deref(), next].map(|word| word.map(lower_case));
        let has = |list: &[&str]| words.iter().flatten().any(|word| list.contains(&word.as_ref()));
        let preposition = words[0].as_deref();
        let is_directed = has(&PATHS) || has(&GOALS_AND_SOURCES) || preposition == Some("to");
        Family::Preposition.cue(PREPOSITIONS.iter().position(|&known| Some(known) == preposition))
            | if is_directed { Self::DIRECTION } else { Self::NO_DIRECTION }
            | Self::PATH.when(has(&PATHS))
            | Self::PARTICLE.when(tuple.particle.is_some())
            | Self::PREPOSITION.when(preposition.is_some())
            | Self::ALONE.when(!is_directed && preposition.is_none() && tuple.particle.is_none())
    }

    fn of_subject(subject: &Argument<'_>) -> Self {
        let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(subject.form));
        Self::SUBJECT
            | Self::SUBJECT_ROLE.when(subject.semantic_role.is_some())
            | Family::SubjectRole.cue(subject.semantic_role.map(kind_of_role))
            | Family::SubjectKind.cue(kind(subject))
            | if subject.animate == Some(true) { Self::ANIMATE } else { Self::INANIMATE }
            | Self::CLEAR_SUBJECT.when(!is(&["they", "which", "that", "what"]))
            | Self::PERSONAL.when(is(&["i", "we", "you", "he", "she"]))
            | Self::IT.when(is(&["it"]))
    }

    fn of_object(object: &Argument<'_>, is_passive: bool) -> Self {
        let is_reflexive = ["self", "selves"].iter().any(|end| object.lemma.ends_with(end));
        Self::OBJECT
            | Family::ObjectKind.cue(kind(object))
            | if object.pronoun { Self::PRONOUN_OBJECT } else { Self::NOUN_OBJECT }
            | Self::ANIMATE_OBJECT.when(object.animate == Some(true))
            | Self::DEFINITE_OBJECT.when(object.definite == Some(true))
            | Self::REFLEXIVE.when(is_reflexive && !is_passive)
    }
}

/// *Mr Stone* is no stone.
fn kind(argument: &Argument<'_>) -> Option<usize> {
    let is_person = argument.animate == Some(true) && argument.form.starts_with(char::is_uppercase);
    if argument.pronoun || is_person { None } else { kind_of(&argument.lemma) }
}
