//! The correlate stage: does a frame's uniformity predict how well its roles are labelled?

mod correlations;
mod findings;
mod records;
mod scores;
#[cfg(test)]
mod tests;

use diathesis_learn::stats;
use serde::{Deserialize, Serialize};

pub use records::{
    CorrelationSpread, FrameFinding, FrameMean, FrameScore, LearnerAgreement, Predictors, ScoreSummary,
    SeedCorrelation,
};

use crate::roles::RoleCounts;

/// The `[correlate]` section of a pipeline: how the published findings are judged.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CorrelateParams {
    /// A correlation is significant when its one-sided p-value is below this.
    pub alpha: Proportion,
    /// The share of the seeds on which a finding must hold.
    pub seed_share: Proportion,
}

impl Default for CorrelateParams {
    fn default() -> Self {
        Self { alpha: Proportion(0.05), seed_share: Proportion(0.75) }
    }
}

/// A number above 0 and at most 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Proportion(f64);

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

/// Scores and uniformities that do not belong together.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CorrelateError {
    /// A scored frame was not measured.
    #[error("{frame} has scores on seed {seed} but no uniformity; run the uniformity stage again")]
    NoUniformity {
        /// The frame.
        frame: String,
        /// The draw.
        seed: u64,
    },
}

/// Every table of the stage.
#[derive(Debug, Clone, PartialEq)]
pub struct Correlated {
    /// Each frame in each draw.
    pub frame_scores: Vec<FrameScore>,
    /// Each frame over all draws, and in Experiment 1.
    pub frame_means: Vec<FrameMean>,
    /// Each model over all frames.
    pub scores: Vec<ScoreSummary>,
    /// The correlations in each draw.
    pub correlations: Vec<SeedCorrelation>,
    /// Their spread over the draws.
    pub spread: Vec<CorrelationSpread>,
    /// How far the learners agree on which frames are hard.
    pub agreement: Vec<LearnerAgreement>,
    /// The verdicts.
    pub findings: Vec<FrameFinding>,
}

/// Pools the counts into scores, correlates them with uniformity and judges the published findings.
pub fn correlate(
    params: &CorrelateParams,
    counts: &[RoleCounts],
    predictors: &[Predictors],
) -> Result<Correlated, CorrelateError> {
    let runs = scores::Runs::pool(counts, predictors)?;
    let correlations = correlations::per_seed(&runs);
    let mut all = Correlated {
        frame_scores: runs.frame_scores(),
        frame_means: runs.frame_means(),
        scores: runs.summaries(),
        spread: correlations::spread(&correlations, params.alpha.0),
        correlations,
        agreement: correlations::agreement(&runs),
        findings: Vec::new(),
    };
    all.findings = findings::judge(params, &all);
    Ok(all)
}

/// The mean, if there are values.
fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    stats::mean(&Vec::from_iter(values))
}

/// The sample standard deviation, if there are two values.
fn sd(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    stats::sd(&Vec::from_iter(values))
}
