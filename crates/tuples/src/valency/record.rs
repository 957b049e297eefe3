//! The one record of a verb token. Every column of every table is a view of it.

use std::borrow::Cow;

use diathesis_sentence::{Language, Layer, Sentence, Tag};
use serde::{Deserialize, Serialize};

use super::argument::{Argument, Position, Role};
use super::frame::Frame;
use super::sense::Sense;
use super::slot::{Slot, Valency};

/// What follows the lemma of a verb under a causative.
pub(super) const CAUSATIVE: &str = "+caus";

/// A way to fill the record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rules {
    /// From tags alone, as the paper did.
    Surface,
    /// From dependencies or brackets.
    Syntax,
}

impl Rules {
    /// `syntax` if the sentence has a parse, else `surface`.
    pub fn best_for(sentence: &Sentence) -> Self {
        match sentence.layer {
            Layer::Dependencies | Layer::Constituents => Self::Syntax,
            Layer::Raw | Layer::Tagged => Self::Surface,
        }
    }

    /// The name used in tables and settings.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Surface => "surface",
            Self::Syntax => "syntax",
        }
    }
}

/// The voice of a token.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Voice {
    /// Active.
    #[default]
    Active,
    /// A passive that an auxiliary, an agent or the treebank marks.
    Passive,
    /// A passive participle with no such mark, as in *ice melted in a pan*.
    Bare,
}

impl Voice {
    /// The name used in tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Passive => "passive",
            Self::Bare => "bare",
        }
    }
}

/// What a word with a verb's tag serves as.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Standing {
    /// A verb.
    #[default]
    Verbal,
    /// An adjective or a part of a compound: *frozen food*, *melting point*.
    Adjectival,
    /// A preposition or conjunction: *according to*.
    Prepositional,
    /// A part of a name: *United States*.
    InName,
}

/// A prepositional phrase of a verb, whether argument or adjunct.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Phrase<'a> {
    /// The preposition's first word, in lower case.
    pub preposition: Cow<'a, str>,
    /// Its index in the sentence, from 0.
    pub index: usize,
    /// The lemma of its noun. A stranded preposition has none.
    pub noun: Option<Cow<'a, str>>,
}

/// How one verb token is used. It borrows its strings from the sentence where it can.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct VerbUse<'a> {
    /// The verb's index in the sentence, from 0.
    pub index: usize,
    /// The verb as written.
    pub form: &'a str,
    /// Its lemma in lower case. Outside English a separable particle is joined to it, as in *anfangen*, and
    /// `+caus` follows it under a causative affix or auxiliary, whose objects are not the plain verb's.
    pub lemma: Cow<'a, str>,
    /// Its tag.
    pub tag: Tag,
    /// The rules that filled the record.
    pub rules: Rules,
    /// Whether the sentence is English.
    pub english: bool,
    /// The sentence's language, if that is one of those that have a parser.
    pub language: Option<Language>,
    /// Its voice.
    pub voice: Voice,
    /// Whether it serves as a verb.
    pub standing: Standing,
    /// Its complements, also those that are not spoken, such as the object of *when asked*.
    pub valency: Valency,
    /// Its spoken arguments, the subject among them, in the sentence's order.
    pub arguments: Vec<Argument<'a>>,
    /// Its particle, in lower case.
    pub particle: Option<Cow<'a, str>>,
    /// Its prepositional phrases, in the sentence's order.
    pub phrases: Vec<Phrase<'a>>,
    /// Whether it has a noun phrase of measure or time, as in *rose five points*.
    pub measure: bool,
    /// Whether it is an *-ing* form under *be*.
    pub progressive: bool,
    /// Whether its subject is only understood, as *go*'s is in *she tried to go* but not in *she ate and went*.
    pub understands_subject: bool,
    /// The lemma of its closest auxiliary: *be* in *has been seen*, *get* in *got arrested*.
    pub auxiliary: Option<Cow<'a, str>>,
    /// Whether it has *not* or *never*, or outside English a negative feature or particle.
    pub negated: bool,
    /// Whether it is a command.
    pub imperative: bool,
    /// Its frame and roles, if they were [given](Self::set_sense).
    pub sense: Option<&'a Sense>,
    /// Whether one of its `NP` slots is a passive's subject, spoken or not.
    pub(super) promotes_object: bool,
}

impl<'a> VerbUse<'a> {
    /// Whether it is used as a verb, unlike those in *frozen food*, *melting point* and *according to*.
    pub fn is_verbal(&self) -> bool {
        self.standing == Standing::Verbal
    }

    /// Whether it is passive, with an auxiliary or without.
    pub fn is_passive(&self) -> bool {
        matches!(self.voice, Voice::Passive | Voice::Bare)
    }

    /// Whether it has an object once its passive is undone.
    pub fn is_transitive(&self) -> bool {
        self.direct_objects() > 0
    }

    /// Whether it has an object besides a passive's subject.
    pub fn has_object(&self) -> bool {
        self.direct_objects() > usize::from(self.promotes_object)
    }

    /// Outside English, a dative or an instrumental alone makes no verb transitive: *es gefällt ihm*.
    fn direct_objects(&self) -> usize {
        let is_indirect = |argument: &&Argument<'_>| !self.english && argument.role == Role::IndirectObject;
        self.valency.count(Slot::Object).saturating_sub(self.arguments.iter().filter(is_indirect).count())
    }

    /// The coarse frame of its valency. With `undo_passive`, a passive's subject counts as an object.
    pub fn frame(&self, undo_passive: bool) -> Frame {
        let promoted = usize::from(self.promotes_object && !undo_passive);
        let has_direct = self.direct_objects() > promoted;
        Frame::of(self.valency, if has_direct { self.valency.count(Slot::Object) - promoted } else { 0 })
    }

    /// Its grammatical subject in any voice, unless that is a clause.
    pub fn subject(&self) -> Option<&Argument<'a>> {
        self.arguments.iter().filter(|argument| !argument.tag.is_verb()).find(|argument| {
            argument.position == Position::PassiveSubject
                || (argument.role == Role::Subject && argument.position != Position::Agent)
        })
    }

    /// Its direct object, else its indirect one. A passive's subject is neither.
    pub fn object(&self) -> Option<&Argument<'a>> {
        let objects = self.filling(Slot::Object).filter(|object| object.position != Position::PassiveSubject);
        objects.min_by_key(|object| object.role)
    }

    /// The preposition of the first phrase after it; outside English, else that of the last one before it.
    pub fn preposition(&self) -> Option<&str> {
        let following = self.phrases.iter().find(|phrase| phrase.index > self.index);
        following.or(self.phrases.last().filter(|_| !self.english)).map(|phrase| &*phrase.preposition)
    }

    /// The arguments that fill a slot.
    pub fn filling(&self, slot: Slot) -> impl Iterator<Item = &Argument<'a>> {
        self.arguments.iter().filter(move |argument| argument.slot == slot)
    }

    /// The first argument with a role.
    pub fn with_role(&self, role: Role) -> Option<&Argument<'a>> {
        self.arguments.iter().find(|argument| argument.role == role)
    }

    /// Gives it a sense, and each argument the role that its head lies in.
    pub fn set_sense(&mut self, sense: &'a Sense) {
        self.sense = Some(sense);
        self.arguments.iter_mut().for_each(|argument| argument.semantic_role = sense.role_at(argument.head));
    }

    /// The prepositions of the `PP` slots, as in `from+to`.
    pub fn prepositions(&self) -> String {
        self.each_preposition().collect::<Vec<_>>().join("+")
    }

    /// The valency with its prepositions, as in `NP+PP(to)`.
    pub fn detailed(&self) -> String {
        let mut prepositions = self.each_preposition();
        let name = |slot: Slot| match (slot == Slot::Prepositional).then(|| prepositions.next()).flatten() {
            Some(preposition) => format!("{slot}({preposition})"),
            None => slot.to_string(),
        };
        let names: Vec<_> = self.valency.slots().map(name).collect();
        if names.is_empty() { self.valency.to_string() } else { names.join("+") }
    }

    /// The use as a reader has corrected it, for asking which sides of alternations it then shows.
    ///
    /// Of a `PP` that the reader adds, only the preposition is known. It stays passive unless the correction takes away
    /// the object and leaves no clause that could have become the subject.
    #[must_use]
    pub fn corrected(&self, valency: Valency, prepositions: &'a [String]) -> Self {
        let is_kept = |argument: &&Argument<'a>| match argument.slot {
            Slot::Subject => true,
            Slot::Prepositional => false,
            slot => valency.has(slot),
        };
        let phrase = |preposition: &'a String| {
            let is_own = |own: &&Argument<'a>| {
                own.preposition.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(preposition))
            };
            self.filling(Slot::Prepositional).find(is_own).cloned().unwrap_or(Argument {
                preposition: Some(preposition.into()),
                ..Argument::undescribed(Slot::Prepositional, Role::Oblique, self.index)
            })
        };
        let arguments = self.arguments.iter().filter(is_kept).cloned().chain(prepositions.iter().map(phrase));
        let loses_object = self.valency.has(Slot::Object) && !valency.has(Slot::Object);
        let is_active = self.is_passive() && loses_object && !valency.slots().any(Slot::is_clause);
        let gains_object = self.is_passive() && !self.valency.has(Slot::Object);
        Self {
            valency,
            voice: if is_active { Voice::Active } else { self.voice },
            promotes_object: (self.promotes_object || gains_object) && valency.has(Slot::Object),
            particle: self.particle.clone().filter(|_| !self.english || valency.has(Slot::Particle)),
            arguments: arguments.collect(),
            ..self.clone()
        }
    }

    fn each_preposition(&self) -> impl Iterator<Item = &str> {
        self.filling(Slot::Prepositional).filter_map(|argument| argument.preposition.as_deref())
    }
}
