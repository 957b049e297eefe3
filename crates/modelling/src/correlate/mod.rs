//! The correlate stage: does a frame's uniformity predict how well its roles are labelled?

mod correlations;
mod findings;
mod jackknife;
mod params;
mod records;
mod scores;
#[cfg(test)]
mod tests;

use diathesis_features::frames::SampleUniformity;

pub use params::CorrelateParams;
pub use records::{
    CorrelationSpread, FrameMean, FrameScore, LearnerAgreement, ScoreSummary, SeedCorrelation,
};
pub use scores::CorrelateError;

use crate::roles::RoleCounts;
use crate::verdicts::Findings;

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
    /// The verdicts. The first is on the paper's main claim.
    pub findings: Findings,
}

/// Pools the counts into scores, correlates them with uniformity and judges the published findings.
///
/// # Errors
///
/// [`CorrelateError::NoUniformity`] if a frame has counts in a draw but was not `measured` in it.
pub fn correlate(
    params: &CorrelateParams,
    counts: &[RoleCounts],
    measured: &[SampleUniformity],
) -> Result<Correlated, CorrelateError> {
    let runs = scores::Runs::pool(counts, measured)?;
    let (frames, frame_scores) = (jackknife::Jackknife::new(&runs), runs.frame_scores());
    let spread = correlations::spread(&frames.whole.correlations, params.alpha.0);
    let findings = findings::judge(params, &frames, &frame_scores, &spread);
    let jackknife::Figures { scores, correlations, agreement } = frames.whole;
    Ok(Correlated {
        frame_scores,
        frame_means: runs.frame_means(),
        scores,
        correlations,
        spread,
        agreement,
        findings,
    })
}
