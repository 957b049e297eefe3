//! The eight coarse frames of a profile.

use super::slot::{Slot, Valency};

/// A valency in brief: the first of these that fits it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Frame {
    /// `PRT`.
    Particle,
    /// `THAT`, `S`, `WH` or `QUOTE`.
    ThatClause,
    /// `TO`.
    Infinitive,
    /// `NP+NP`.
    TwoObjects,
    /// `NP`.
    Object,
    /// `PRED`, `BARE` or `ING`.
    Other,
    /// `PP`.
    Preposition,
    /// None of those.
    None,
}

impl Frame {
    /// The frame of a valency, if so many of its `NP` slots count as objects.
    pub(super) fn of(valency: Valency, objects: usize) -> Self {
        let has_any = |slots: &[Slot]| slots.iter().any(|&slot| valency.has(slot));
        match objects {
            _ if valency.has(Slot::Particle) => Self::Particle,
            _ if has_any(&[Slot::That, Slot::Finite, Slot::Wh, Slot::Quote]) => Self::ThatClause,
            _ if valency.has(Slot::To) => Self::Infinitive,
            2.. => Self::TwoObjects,
            1 => Self::Object,
            0 if has_any(&[Slot::Predicate, Slot::Bare, Slot::Ing]) => Self::Other,
            0 if valency.has(Slot::Prepositional) => Self::Preposition,
            0 => Self::None,
        }
    }

    /// The name used in tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Particle => "particle",
            Self::ThatClause => "that_clause",
            Self::Infinitive => "infinitive",
            Self::TwoObjects => "two_objects",
            Self::Object => "object",
            Self::Other => "other",
            Self::Preposition => "preposition",
            Self::None => "none",
        }
    }
}
