//! The nine alternations, and the side of each that a token shows.

use std::fmt;
use std::str::FromStr;

use super::argument::{Argument, Position, Role};
use super::lexicon::{self, Frames};
use super::record::{CAUSATIVE, VerbUse};
use super::slot::Slot;
use super::word_set::{WordSet, any_of};

/// Prepositions that lead to the place in *load hay onto the cart*.
const GOALS: WordSet = any_of!("onto into on in over upon around under across");

/// Two ways to use a verb.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Alternation {
    /// *She melted it*, or *it melted*.
    Causative,
    /// *Give her a book*, or *give a book to her*.
    Dative,
    /// *Bake her a cake*, or *bake a cake for her*.
    Benefactive,
    /// *Load hay onto the cart*, or *load the cart with hay*.
    Locative,
    /// *Kick it*, or *kick at it*.
    Conative,
    /// *Pick up the book*, or *pick the book up*.
    Particle,
    /// A clause with *that*, or without.
    That,
    /// An active verb with an object, or with a clause.
    Clause,
    /// A passive, or an active with an object.
    Passive,
}

impl Alternation {
    /// All of them, in the order of tables.
    pub const ALL: [Self; 9] = [
        Self::Causative,
        Self::Dative,
        Self::Benefactive,
        Self::Locative,
        Self::Conative,
        Self::Particle,
        Self::That,
        Self::Clause,
        Self::Passive,
    ];

    /// The name used in tables.
    pub fn as_str(self) -> &'static str {
        self.names().0
    }

    /// The names of its first and second side.
    pub fn sides(self) -> [&'static str; 2] {
        self.names().1
    }

    fn names(self) -> (&'static str, [&'static str; 2]) {
        match self {
            Self::Causative => ("causative", ["transitive", "intransitive"]),
            Self::Dative => ("dative", ["double_object", "prepositional"]),
            Self::Benefactive => ("benefactive", ["double_object", "prepositional"]),
            Self::Locative => ("locative", ["onto", "with"]),
            Self::Conative => ("conative", ["object", "at"]),
            Self::Particle => ("particle", ["joined", "split"]),
            Self::That => ("that", ["that", "omitted"]),
            Self::Clause => ("clause", ["object", "clause"]),
            Self::Passive => ("passive", ["passive", "active"]),
        }
    }
}

impl fmt::Display for Alternation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// Text that names no alternation.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is no alternation: choose from {names}", names = Alternation::ALL.map(Alternation::as_str).join(", "))]
pub struct ParseAlternationError(String);

impl FromStr for Alternation {
    type Err = ParseAlternationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |alternation: &Self| alternation.as_str().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| ParseAlternationError(text.to_owned()))
    }
}

/// One side of an alternation. Its bias is the share of the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The first side, such as the double object.
    First,
    /// The second side, such as the prepositional dative.
    Second,
}

/// The side of an alternation that a token shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant<'a> {
    /// The side.
    pub side: Side,
    /// The arguments whose nouns a true alternation has on both sides: the theme, then the recipient or place.
    pub nouns: [Option<&'a Argument<'a>>; 2],
}

impl VerbUse<'_> {
    /// The side of an alternation that the token's form shows, if any. Those that name a preposition are English only.
    pub fn alternation(&self, alternation: Alternation) -> Option<Variant<'_>> {
        let valency = self.valency;
        let objects = valency.count(Slot::Object);
        let object = self.with_role(Role::Object);
        let first = |theme, other| Some(Variant { side: Side::First, nouns: [theme, other] });
        let second = |theme, other| Some(Variant { side: Side::Second, nouns: [theme, other] });
        let has_only = |allowed: &[Slot]| valency.has_only(allowed);
        let is_nominal = has_only(&[Slot::Particle, Slot::Object, Slot::Prepositional]);
        let phrase = |prepositions: WordSet| {
            let is_wanted = |preposition| prepositions.has(preposition);
            self.filling(Slot::Prepositional)
                .find(|argument| argument.preposition.as_deref().is_some_and(is_wanted))
        };
        let is_transitive = self.is_transitive();
        match alternation {
            Alternation::Causative if self.lemma.ends_with(CAUSATIVE) => None,
            // *Known as* is no sign that *know* prefers an object.
            Alternation::Clause if self.is_passive() => None,
            Alternation::Causative if is_transitive => first(object, None),
            Alternation::Causative => {
                let is_intransitive =
                    has_only(&[Slot::Reflexive, Slot::Particle, Slot::Predicate, Slot::Prepositional]);
                second(self.with_role(Role::Subject), None).filter(|_| is_intransitive && !self.is_passive())
            }
            Alternation::Dative | Alternation::Benefactive if self.english && is_nominal => {
                let is_benefactive = alternation == Alternation::Benefactive;
                // Two objects look the same in both. They count for each unless the verb is known for the other alone.
                let takes = |frame| lexicon::verb(&self.lemma).takes(frame);
                let (wanted, other) = if is_benefactive {
                    (Frames::FOR, Frames::DATIVE)
                } else {
                    (Frames::DATIVE, Frames::FOR)
                };
                match objects {
                    2 if takes(wanted) || !takes(other) => {
                        first(object, self.with_role(Role::IndirectObject))
                    }
                    1 => second(
                        object,
                        Some(phrase(if is_benefactive { any_of!("for") } else { any_of!("to") })?),
                    ),
                    _ => None,
                }
            }
            Alternation::Locative if self.english && is_nominal && objects == 1 => {
                match (phrase(GOALS), phrase(any_of!("with"))) {
                    (Some(place), None) => first(object, Some(place)),
                    (None, Some(stuff)) => second(Some(stuff), object),
                    _ => None,
                }
            }
            Alternation::Conative if self.english && !valency.has(Slot::Particle) && is_nominal => {
                match objects {
                    0 => second(Some(phrase(any_of!("at"))?), None),
                    _ => first(object, None).filter(|_| has_only(&[Slot::Object]) && objects == 1),
                }
            }
            Alternation::Particle if self.english && objects == 1 => {
                let is_free =
                    |argument: &&Argument<'_>| argument.position == Position::InPlace && argument.order > 0;
                let (object, particle) = (object.filter(is_free)?, self.filling(Slot::Particle).next()?);
                if particle.head < object.head {
                    first(Some(object), None)
                } else {
                    second(Some(object), None)
                }
            }
            Alternation::That if valency.has(Slot::That) => first(None, None),
            Alternation::That if valency.has(Slot::Finite) => second(None, None),
            Alternation::Clause if valency.has(Slot::That) || valency.has(Slot::Finite) => {
                second(None, None).filter(|_| objects == 0)
            }
            Alternation::Clause
                if is_transitive && objects == 1 && has_only(&[Slot::Object, Slot::Prepositional]) =>
            {
                first(None, None)
            }
            Alternation::Passive if is_transitive && self.is_passive() => first(object, None),
            Alternation::Passive if is_transitive => second(object, None),
            _ => None,
        }
    }
}
