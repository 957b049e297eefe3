//! The ways to sort a verb's tokens. A rate is one label's share of the tokens that have a label.

use compact_str::CompactString;
use diathesis_tuples::valency::{Alternation, Side, VerbUse};
use serde::{Deserialize, Serialize};

use crate::verbs::{Construction, Token};

/// The name of the rate that a token counts for. It is empty if the token counts only against one.
pub type Label = CompactString;

/// How finely valencies are told apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grain {
    /// By their slots, as in `NP+PP`.
    #[default]
    Slots,
    /// By their slots and prepositions, as in `NP+PP(to)`.
    Prepositions,
    /// By their cases too, as in `NP(Dat)+NP(Acc)` and `PP(auf:Acc)`.
    Case,
}

impl Grain {
    /// A token's valency at this grain.
    pub fn label(self, verb: &VerbUse<'_>) -> Label {
        match self {
            Self::Slots => verb.valency.spelling().collect(),
            Self::Prepositions => verb.detailed().into(),
            Self::Case => verb.with_cases().into(),
        }
    }
}

/// One way to sort tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// By valency.
    Valency(Grain),
    /// By the side of an alternation.
    Alternation(Alternation),
    /// By one of `profile`'s features.
    Feature {
        /// Its column.
        name: &'static str,
        /// The tokens that count for it.
        of: Construction,
        /// The tokens that count at all, if not every one does. These are told by English words.
        among: Option<Construction>,
    },
    /// By `profile`'s frames.
    Frame,
    /// By the side of the counter's contrast.
    Pattern,
    /// By FrameNet's frames.
    Sense,
}

impl Scale {
    /// The name of a pattern's rate.
    pub const PATTERN: &str = "pattern";

    /// Those of the paper's features that are shares of tokens.
    pub fn features() -> impl Iterator<Item = Self> {
        let feature = |(name, of, among): (_, &str, &str)| {
            Some(Self::Feature { name, of: of.parse().ok()?, among: among.parse().ok() })
        };
        [
            ("vbd", "vbd", "past"),
            ("act", "active", ""),
            ("pro", "pronoun_subject", "subject"),
            ("intr", "intransitive", ""),
        ]
        .into_iter()
        .filter_map(feature)
    }

    /// The columns of `profile`'s frames.
    pub fn frames() -> impl Iterator<Item = &'static str> {
        Construction::names().filter(|name| name.starts_with("frame_"))
    }

    /// The name of its rate, if it has just one.
    pub fn only_rate(self) -> Option<&'static str> {
        match self {
            Self::Alternation(alternation) => Some(alternation.as_str()),
            Self::Feature { name, .. } => Some(name),
            Self::Pattern => Some(Self::PATTERN),
            Self::Valency(_) | Self::Frame | Self::Sense => None,
        }
    }

    /// Whether `profile` has its rates.
    pub fn is_of_profile(self) -> bool {
        matches!(self, Self::Feature { .. } | Self::Frame)
    }

    /// Whether the tokens for its rate are just those with an object, so that only the others are a sign of it.
    pub fn needs_second_side(self) -> bool {
        matches!(self, Self::Alternation(Alternation::Conative | Alternation::Clause))
    }

    /// Whether a token's outline is enough to read it. The counter answers for its own patterns.
    pub fn reads_outline(self) -> bool {
        matches!(
            self,
            Self::Valency(Grain::Slots | Grain::Prepositions)
                | Self::Alternation(_)
                | Self::Feature { .. }
                | Self::Frame
                | Self::Pattern
                | Self::Sense
        )
    }

    pub(super) fn label_if(self, holds: bool) -> Label {
        Label::const_new(self.only_rate().filter(|_| holds).unwrap_or_default())
    }

    /// The token's label, if it counts on this scale.
    pub fn read(self, token: &Token<'_>) -> Option<Label> {
        match self {
            Self::Valency(grain) => Some(grain.label(token.verb)),
            Self::Alternation(alternation) => {
                token.verb.alternation(alternation).map(|variant| self.label_if(variant.side == Side::First))
            }
            Self::Feature { of, among, .. } => among
                .is_none_or(|among| token.is(among) && token.verb.english)
                .then(|| self.label_if(token.is(of))),
            Self::Pattern => token.side().map(|side| self.label_if(side == Side::First)),
            Self::Sense => token.verb.sense.map(|sense| Label::const_new(sense.frame)),
            Self::Frame => Some(Label::const_new(token.frame_column())),
        }
    }
}
