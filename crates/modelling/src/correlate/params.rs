//! The `[correlate]` section of a pipeline.

use serde::{Deserialize, Serialize};

/// How the published findings are judged.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CorrelateParams {
    /// A correlation is significant when its one-sided p-value is below this.
    pub(super) alpha: Proportion,
    /// The share of the seeds on which a finding must hold.
    pub(super) seed_share: Proportion,
}

impl Default for CorrelateParams {
    fn default() -> Self {
        Self { alpha: Proportion(0.05), seed_share: Proportion(0.75) }
    }
}

/// A number above 0 and at most 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Proportion(pub(super) f64);

impl TryFrom<f64> for Proportion {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        if value > 0.0 && value <= 1.0 {
            Ok(Self(value))
        } else {
            Err(format!("expected a number above 0 and at most 1, not {value}"))
        }
    }
}
