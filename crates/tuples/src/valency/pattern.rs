//! Patterns: valencies with conditions, which pick tokens by their record.

mod keys;
mod notation;
mod test;

use std::fmt;

pub use keys::Counted;
use keys::{DESCRIBED, SEMANTIC_ROLE, SENSE};
pub use notation::PatternError;
use test::{Test, Wanted, spells};

use super::record::VerbUse;
use super::sense::SenseNeed;

/// Picks verb tokens, as `NP+PP[preposition=into tag=VBG]` or `passive=true auxiliary=get` does.
///
/// It displays with its names spelt out, so that what it displays is a pattern by itself.
#[derive(Debug, Clone, PartialEq)]
pub struct Pattern {
    text: String,
    test: Test,
}

impl Pattern {
    /// Reads a pattern. `named` gives the text that a name stands for.
    ///
    /// # Errors
    /// At the first mistake.
    pub fn parse(text: &str, named: &dyn Fn(&str) -> Option<String>) -> Result<Self, PatternError> {
        notation::read(text, named).map(|(text, test)| Self { text, test })
    }

    /// Whether a pattern can go by this name: a word that means nothing in the notation.
    pub fn is_name(name: &str) -> bool {
        let is_taken = Self::parse(name, &|_| None).is_ok() || name.eq_ignore_ascii_case("not");
        !is_taken
            && !name.is_empty()
            && name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
    }

    /// Whether the token matches.
    pub fn matches(&self, token: &dyn Counted) -> bool {
        self.test.holds(token, token.verb())
    }

    /// Whether it asks for what [`each_outline`](super::each_outline) leaves out.
    pub fn needs_descriptions(&self) -> bool {
        self.test.conditions().iter().any(|(key, _)| DESCRIBED.contains(key))
    }

    /// How much it asks of a token's sense.
    pub fn sense_need(&self) -> SenseNeed {
        let need = |(key, _)| match key {
            SENSE => SenseNeed::Frames,
            SEMANTIC_ROLE => SenseNeed::Roles,
            _ => SenseNeed::Nothing,
        };
        self.test.conditions().into_iter().map(need).max().unwrap_or_default()
    }

    /// The first value that it gives to a key and that is none of these, in lower case.
    pub fn unknown_value(&self, key: &str, known: &[&str]) -> Option<String> {
        let conditions = self.test.conditions().into_iter().filter(|(own, _)| *own == key);
        conditions.flat_map(|(_, condition)| &condition.wanted).find_map(|wanted| {
            let Wanted::Text(pieces) = wanted else { return None };
            (!known.iter().any(|name| spells(&name.to_lowercase(), pieces))).then(|| pieces.join("*"))
        })
    }

    /// The pattern of the tokens that match this one or the other.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self { text: format!("{self} | {other}"), test: Test::Any(vec![self.test, other.test]) }
    }

    /// For a pattern of one slot, such as `PP[preposition=to]`: the place of the first argument that fills it so.
    pub(super) fn argument(&self, verb: &VerbUse<'_>) -> Option<usize> {
        self.test.argument(verb)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text)
    }
}

/// One side of a contrast or an alternation. Its rate is the share of the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The first side, such as the double object.
    First,
    /// The second side, such as the prepositional dative.
    Second,
}

/// A pattern, set against another or against all other tokens.
#[derive(Debug, Clone, PartialEq)]
pub struct Contrast {
    /// The first side.
    pub pattern: Pattern,
    /// The second side.
    pub against: Option<Pattern>,
}

impl Contrast {
    /// The side that a token is on. One that matches both is on the first.
    pub fn side(&self, token: &dyn Counted) -> Option<Side> {
        if self.pattern.matches(token) {
            return Some(Side::First);
        }
        self.against.as_ref().is_none_or(|against| against.matches(token)).then_some(Side::Second)
    }
}
