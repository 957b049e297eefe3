//! What is recorded of each of a token's arguments.

use std::borrow::Cow;

use diathesis_sentence::Tag;

use super::slot::Slot;

/// An argument's grammatical role, once passives, relative clauses and questions are undone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The subject of an active verb, or a passive's agent.
    Subject,
    /// The direct object.
    Object,
    /// The recipient among two objects, or an object that a treebank marks as indirect.
    IndirectObject,
    /// A prepositional argument.
    Oblique,
    /// A particle, reflexive marker, predicate or clause.
    Other,
}

impl Role {
    /// The name used in tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Subject => "subject",
            Self::Object => "object",
            Self::IndirectObject => "indirect_object",
            Self::Oblique => "oblique",
            Self::Other => "other",
        }
    }
}

/// How an argument shows in the sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Position {
    /// In its usual place.
    InPlace,
    /// As the subject of a passive, or the noun that a past participle modifies.
    PassiveSubject,
    /// In a passive's *by*-phrase.
    Agent,
    /// As the noun that a relative clause modifies, or at the front of a question.
    Gap,
    /// With another verb, which is coordinated with this one or governs it.
    Shared,
}

impl Position {
    /// The name used in tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::InPlace => "in_place",
            Self::PassiveSubject => "passive_subject",
            Self::Agent => "agent",
            Self::Gap => "gap",
            Self::Shared => "shared",
        }
    }
}

/// One spoken argument of a token.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Argument<'a> {
    /// The slot that it fills in the active clause: a passive's subject is an `NP`.
    pub slot: Slot,
    /// Its role in the active clause.
    pub role: Role,
    /// How it shows in the sentence.
    pub position: Position,
    /// The preposition of a `PP` or an agent, in lower case. A case may stand in its place, as `Ela` does.
    pub preposition: Option<Cow<'a, str>>,
    /// The index of its head, from 0. The head of a `PP` is its noun.
    pub head: usize,
    /// The head as written, without a contracted auxiliary.
    pub form: &'a str,
    /// The head's tag.
    pub tag: Tag,
    /// The head's lemma, else its form, in lower case.
    pub lemma: Cow<'a, str>,
    /// Its length in words, without its preposition and without punctuation.
    pub words: usize,
    /// Whether its head is a pronoun.
    pub pronoun: bool,
    /// Whether it is definite. Only noun phrases have a value, and outside English only where the features tell.
    pub definite: Option<bool>,
    /// Whether it names a person or an animal. Only English noun phrases have a value.
    pub animate: Option<bool>,
    /// Whether its head has a possessor, as in *her way* and *Kim's book*.
    pub possessor: bool,
    /// The `Case` feature of its head, else of the head's determiner or preposition.
    pub case: Option<&'a str>,
    /// Its place among the arguments: -1 is the last before the verb, and 1 the first after it.
    pub order: i32,
    /// The FrameNet role that its head lies in, if its token has a sense with roles.
    pub semantic_role: Option<&'static str>,
}

impl<'a> Argument<'a> {
    /// An argument of which nothing but its place in the valency is known.
    pub(super) fn undescribed(slot: Slot, role: Role, head: usize) -> Self {
        Self {
            slot,
            role,
            position: Position::InPlace,
            preposition: None,
            head,
            form: "",
            tag: Tag::Unknown,
            lemma: "".into(),
            words: 0,
            pronoun: false,
            definite: None,
            animate: None,
            possessor: false,
            case: None,
            order: 0,
            semantic_role: None,
        }
    }

    /// Whether its head is a common noun or a name.
    pub fn is_noun(&self) -> bool {
        self.tag.is_noun() && !self.pronoun
    }
}
