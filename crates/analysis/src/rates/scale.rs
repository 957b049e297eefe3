//! The ways to sort a verb's tokens. A rate is one label's share of the tokens that have a label.

use std::borrow::Cow;

use diathesis_features::usage::Grain;
use diathesis_features::verbs::{Construction, Token};
use diathesis_tuples::valency::{Alternation, Side, VerbUse};

/// The name of the rate that a token counts for. It is empty if the token counts only against one.
pub(crate) type Label = Cow<'static, str>;

/// One way to sort tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scale {
    /// By valency.
    Valency(Grain),
    /// By the side of an alternation.
    Alternation(Alternation),
    /// By `profile`'s `intr`.
    Transitivity,
    /// By another of `profile`'s features: the tokens `of` one construction `among` those of another.
    Feature { name: &'static str, of: Construction, among: Option<Construction> },
    /// By `profile`'s frames.
    Frame,
}

impl Scale {
    /// Those of the paper's features that are shares of tokens.
    pub(crate) fn features() -> impl Iterator<Item = Self> {
        let feature = |(name, of, among): (_, &str, &str)| {
            Some(Self::Feature { name, of: of.parse().ok()?, among: among.parse().ok() })
        };
        let others = [("vbd", "vbd", "past"), ("act", "active", ""), ("pro", "pronoun_subject", "subject")];
        others.into_iter().filter_map(feature).chain([Self::Transitivity])
    }

    /// The columns of `profile`'s frames.
    pub(crate) fn frames() -> impl Iterator<Item = &'static str> {
        Construction::names().filter(|name| name.starts_with("frame_"))
    }

    /// The name of its rate, if it has just one.
    pub(crate) fn only_rate(self) -> Option<&'static str> {
        match self {
            Self::Alternation(alternation) => Some(alternation.as_str()),
            Self::Transitivity => Some("intr"),
            Self::Feature { name, .. } => Some(name),
            Self::Valency(_) | Self::Frame => None,
        }
    }

    /// Whether `profile` has its rates, and so counts tokens that are no verbal use too.
    pub(crate) fn is_of_profile(self) -> bool {
        !matches!(self, Self::Valency(_) | Self::Alternation(_))
    }

    /// On a scale with one rate, the label of a token that counts for it or against it.
    pub(crate) fn label_if(self, holds: bool) -> Label {
        self.only_rate().filter(|_| holds).unwrap_or_default().into()
    }

    /// The token's label, if it counts on this scale.
    pub(crate) fn read(self, token: &Token<'_, '_>, usage: &VerbUse<'_>) -> Option<Label> {
        match self {
            Self::Valency(grain) => Some(grain.label(usage).into()),
            Self::Alternation(alternation) => {
                usage.alternation(alternation).map(|variant| self.label_if(variant.side == Side::First))
            }
            Self::Transitivity => Some(self.label_if(!token.is_transitive())),
            Self::Feature { of, among, .. } => among
                .is_none_or(|among| token.is(among) && token.sentence.is_english())
                .then(|| self.label_if(token.is(of))),
            Self::Frame => Some(format!("frame_{}", token.frame()).into()),
        }
    }
}
