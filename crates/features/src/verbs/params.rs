//! The settings of the aggregate stage.

use serde::{Deserialize, Serialize};

use super::error::{MAX_SHARES, VerbsError};

/// The rules for one feature.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RuleChoice {
    /// As the commands: the parse, and tags only where a sentence has none.
    #[default]
    Auto,
    /// Tags only.
    Surface,
    /// The parse.
    Syntax,
}

/// The rules for each feature.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FeatureRules {
    /// For `vbd`, and for the count `n`.
    pub vbd: RuleChoice,
    /// For `act`.
    pub act: RuleChoice,
    /// For `intr`.
    pub intr: RuleChoice,
    /// For `caus`.
    pub caus: RuleChoice,
    /// For `pro`.
    pub pro: RuleChoice,
    /// For all the extended features.
    pub extended: RuleChoice,
}

impl FeatureRules {
    /// The key and the choice of the paper's five features in order, then of the extended ones.
    pub(super) fn each(self) -> [(&'static str, RuleChoice); 6] {
        let Self { vbd, act, intr, caus, pro, extended } = self;
        [("vbd", vbd), ("act", act), ("intr", intr), ("caus", caus), ("pro", pro), ("extended", extended)]
    }
}

/// Fractions of the corpus, in rising order. The whole corpus is always among them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub struct Shares(pub(crate) Vec<f64>);

impl Shares {
    /// The whole corpus alone.
    pub fn whole() -> Self {
        Self(vec![1.0])
    }
}

impl TryFrom<Vec<f64>> for Shares {
    type Error = VerbsError;

    fn try_from(mut shares: Vec<f64>) -> Result<Self, VerbsError> {
        if shares.len() > MAX_SHARES || !shares.iter().all(|&share| share > 0.0 && share <= 1.0) {
            return Err(VerbsError::Shares);
        }
        shares.push(1.0);
        shares.sort_by(f64::total_cmp);
        shares.dedup();
        Ok(Self(shares))
    }
}

impl Default for Shares {
    fn default() -> Self {
        Self(vec![0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0])
    }
}
