//! The study's figures, with intervals from leaving out one frame at a time. The draws share their frames, so
//! the frame is the unit.

use diathesis_learn::stats::{mean, sd};

use super::correlations::{agreement, per_seed};
use super::records::{LearnerAgreement, ScoreSummary, SeedCorrelation};
use super::scores::Runs;
use crate::verdicts::Estimate;

/// Keeps Fisher's transformation of a perfect correlation finite.
const NEARLY_PERFECT: f64 = 1.0 - 1e-9;

/// What the findings are judged on.
#[derive(Default)]
pub(super) struct Figures {
    pub scores: Vec<ScoreSummary>,
    pub correlations: Vec<SeedCorrelation>,
    pub agreement: Vec<LearnerAgreement>,
}

impl Figures {
    fn of(runs: &Runs<'_>) -> Self {
        Self { scores: runs.summaries(), correlations: per_seed(runs), agreement: agreement(runs) }
    }

    /// The correlations with `nu` and `wu` of the models with these features, holding `given` constant.
    pub fn tests(&self, features: &str, given: &str) -> impl Iterator<Item = &SeedCorrelation> {
        self.correlations
            .iter()
            .filter(move |row| row.features == features && row.given == given && !is_shuffled(&row.measure))
    }

    /// The mean r of the full models' tests that have all these `names` as learner, scoring or measure.
    pub fn mean_r(&self, given: &str, names: &[&str]) -> Option<f64> {
        mean(
            self.tests("full", given)
                .filter(|row| names.iter().all(|name| row.has(name)))
                .filter_map(|row| row.r),
        )
    }

    /// The mean of a figure over learners and scorings with parsed spans, in points out of 100.
    pub fn points(
        &self,
        experiment: u32,
        features: &str,
        figure: impl Fn(&ScoreSummary) -> Option<f64>,
    ) -> Option<f64> {
        let is_wanted = |row: &&ScoreSummary| {
            row.experiment == experiment && row.spans == "parsed" && row.features == features
        };
        mean(self.scores.iter().filter(is_wanted).filter_map(figure)).map(|mean| 100.0 * mean)
    }
}

impl SeedCorrelation {
    pub(super) fn has(&self, name: &str) -> bool {
        [&*self.learner, &*self.scoring, &*self.measure].contains(&name)
    }
}

pub(super) fn is_shuffled(measure: &str) -> bool {
    measure.starts_with("shuffled")
}

pub(super) struct Jackknife {
    pub whole: Figures,
    /// Without each frame of the band sample.
    sampled: Vec<Figures>,
    /// The `scores` alone, without each of the other frames of Experiment 1.
    others: Vec<Figures>,
}

impl Jackknife {
    pub fn new(runs: &Runs<'_>) -> Self {
        let [sampled, others] = runs.frames();
        let scores = |frame| Figures { scores: runs.without(frame).summaries(), ..Figures::default() };
        Self {
            whole: Figures::of(runs),
            sampled: sampled.into_iter().map(|frame| Figures::of(&runs.without(frame))).collect(),
            others: others.into_iter().map(scores).collect(),
        }
    }

    /// For a figure of the band sample.
    pub fn estimate(&self, figure: impl Fn(&Figures) -> Option<f64>) -> Option<Estimate> {
        self.over(self.sampled.iter(), figure)
    }

    /// For a correlation, on Fisher's scale.
    pub fn correlation(&self, r: impl Fn(&Figures) -> Option<f64>) -> Option<Estimate> {
        let fisher = self.estimate(|study| Some(r(study)?.clamp(-NEARLY_PERFECT, NEARLY_PERFECT).atanh()))?;
        Some(fisher.map(f64::tanh))
    }

    /// For a figure of the `scores` of both experiments.
    pub fn across_experiments(&self, figure: impl Fn(&Figures) -> Option<f64>) -> Option<Estimate> {
        self.over(self.sampled.iter().chain(&self.others), figure)
    }

    fn over<'s>(
        &self,
        studies: impl Iterator<Item = &'s Figures>,
        figure: impl Fn(&Figures) -> Option<f64>,
    ) -> Option<Estimate> {
        let values = studies.map(&figure).collect::<Option<Vec<_>>>()?;
        let count = values.len() as f64;
        let error = sd(values)? * (count - 1.0) / count.sqrt();
        Estimate::student(figure(&self.whole)?, error, self.sampled.len().checked_sub(1)?)
    }
}
