//! The correlate stage: does a frame's uniformity predict how well its roles are labelled?

mod confusability;
mod correlations;
mod findings;
mod jackknife;
mod params;
mod prediction;
mod records;
mod scores;
#[cfg(test)]
mod tests;

use diathesis_features::frames::{FrameMeasures, SampleUniformity};

pub use confusability::{ConfusabilityTest, confusability_tests};
pub use params::CorrelateParams;
pub use prediction::{FramePrediction, Predictions, PredictorScore, PredictorWeight, predictions};
pub use records::{
    CorrelationSpread, FrameMean, FrameScore, GrainCorrelation, LearnerAgreement, ScoreSummary,
    SeedCorrelation,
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
    /// Their means at each grain.
    pub grains: Vec<GrainCorrelation>,
    /// How far the learners agree on which frames are hard.
    pub agreement: Vec<LearnerAgreement>,
    /// The verdicts. The first is on the paper's main claim.
    pub findings: Findings,
}

/// Pools the counts into scores, correlates them with uniformity and judges the published findings.
///
/// The findings rest on the first of the two grains. Experiment 1 takes its uniformity from `wholes`.
///
/// # Errors
///
/// [`CorrelateError::NoUniformity`] if a frame has counts in a draw but was not measured in it.
pub fn correlate(
    params: &CorrelateParams,
    counts: &[RoleCounts],
    [measured, other_grain]: [&[SampleUniformity]; 2],
    wholes: &[FrameMeasures],
) -> Result<Correlated, CorrelateError> {
    let runs = scores::Runs::pool(counts, measured)?;
    let (frames, frame_scores) = (jackknife::Jackknife::new(&runs), runs.frame_scores());
    let spread = correlations::spread(&frames.whole.correlations, params.alpha.0);
    let findings = findings::judge(params, &frames, &frame_scores, &spread);
    let other = correlations::per_seed(&scores::Runs::pool(counts, other_grain)?);
    let of_grain = |(rows, found): (&[SampleUniformity], &[_])| {
        Some(correlations::of_grain(&rows.first()?.grain, found, params.alpha.0))
    };
    let grains = [(measured, &frames.whole.correlations[..]), (other_grain, &other)]
        .into_iter()
        .filter_map(of_grain)
        .flatten()
        .collect();
    let jackknife::Figures { scores, correlations, agreement } = frames.whole;
    Ok(Correlated {
        frame_scores,
        frame_means: runs.frame_means(wholes),
        grains,
        scores,
        correlations,
        spread,
        agreement,
        findings,
    })
}
