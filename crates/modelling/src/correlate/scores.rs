//! Pools the learners' counts into F, by frame and by fold.

use std::collections::{BTreeMap, BTreeSet};

use diathesis_features::frames::{FrameMeasures, SampleUniformity};
use diathesis_learn::stats::{mean, sd};

use super::records::{FrameMean, FrameScore, ScoreSummary};
use crate::roles::RoleCounts;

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

/// When a predicted role counts as right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scoring {
    Exact,
    Overlap,
}

impl Scoring {
    pub(super) const BOTH: [Self; 2] = [Self::Exact, Self::Overlap];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Overlap => "overlap",
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tally {
    instances: u64,
    gold_and_predicted: u64,
    exact: u64,
    overlap: u64,
}

impl Tally {
    fn add(&mut self, counts: &RoleCounts) {
        self.instances += counts.instances;
        self.gold_and_predicted += counts.gold + counts.predicted;
        self.exact += counts.exact;
        self.overlap += counts.overlap;
    }

    pub(super) fn f(self, scoring: Scoring) -> f64 {
        let right = if scoring == Scoring::Exact { self.exact } else { self.overlap };
        2.0 * right as f64 / self.gold_and_predicted.max(1) as f64
    }
}

/// A learner in one setting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Model<'a> {
    experiment: u32,
    spans: &'a str,
    pub(super) features: &'a str,
    pub(super) learner: &'a str,
}

/// One model cross-validated on one draw.
#[derive(Debug, Clone, Default)]
pub(super) struct Run<'a> {
    pub(super) frames: BTreeMap<&'a str, Tally>,
    folds: BTreeMap<u32, Tally>,
}

/// Every model's runs by seed, and the uniformity of each frame that they sampled.
#[derive(Debug, Clone)]
pub(super) struct Runs<'a> {
    models: BTreeMap<Model<'a>, BTreeMap<Option<u64>, Run<'a>>>,
    predictors: BTreeMap<(u64, &'a str), &'a SampleUniformity>,
}

impl<'a> Runs<'a> {
    pub(super) fn pool(
        counts: &'a [RoleCounts],
        predictors: &'a [SampleUniformity],
    ) -> Result<Self, CorrelateError> {
        let predictors: BTreeMap<_, _> =
            predictors.iter().map(|row| ((row.seed, &*row.frame), row)).collect();
        let mut models = BTreeMap::<_, BTreeMap<_, Run<'_>>>::new();
        for row in counts {
            if let Some(seed) = row.seed.filter(|&seed| !predictors.contains_key(&(seed, &*row.frame))) {
                return Err(CorrelateError::NoUniformity { frame: row.frame.clone(), seed });
            }
            let RoleCounts { experiment, spans, features, learner, .. } = row;
            let model = Model { experiment: *experiment, spans, features, learner };
            let run = models.entry(model).or_default().entry(row.seed).or_default();
            run.frames.entry(&row.frame).or_default().add(row);
            run.folds.entry(row.fold).or_default().add(row);
        }
        Ok(Self { models, predictors })
    }

    /// The frames of the band sample, and the others.
    pub(super) fn frames(&self) -> [Vec<&'a str>; 2] {
        let sampled: BTreeSet<_> = self.sampled().flat_map(|(.., run)| run.frames.keys().copied()).collect();
        let runs = self.models.values().flat_map(BTreeMap::values);
        let all: BTreeSet<_> = runs.flat_map(|run| run.frames.keys().copied()).collect();
        [sampled.iter().copied().collect(), all.difference(&sampled).copied().collect()]
    }

    /// The same runs without one frame. The folds keep its counts.
    pub(super) fn without(&self, frame: &str) -> Self {
        let mut rest = self.clone();
        for run in rest.models.values_mut().flat_map(BTreeMap::values_mut) {
            run.frames.remove(frame);
        }
        rest
    }

    /// The runs on the band sample with parsed spans, with their seeds.
    pub(super) fn sampled(&self) -> impl Iterator<Item = (Model<'a>, u64, &Run<'a>)> {
        let parsed = self.models.iter().filter(|(model, _)| model.spans == "parsed");
        parsed
            .flat_map(|(&model, runs)| runs.iter().filter_map(move |(&seed, run)| Some((model, seed?, run))))
    }

    /// Each frame's counts in a run, with its uniformity in that draw.
    pub(super) fn measured(&self, seed: u64, run: &Run<'a>) -> Vec<(Tally, &'a SampleUniformity)> {
        let join = |(&frame, &tally)| Some((tally, *self.predictors.get(&(seed, frame))?));
        run.frames.iter().filter_map(join).collect()
    }

    pub(super) fn frame_scores(&self) -> Vec<FrameScore> {
        let mut rows = Vec::new();
        for (model, seed, run) in self.sampled().filter(|(model, ..)| model.features == "full") {
            rows.extend(self.measured(seed, run).into_iter().map(|(tally, frame)| FrameScore {
                seed,
                frame: frame.frame.clone(),
                learner: model.learner.into(),
                exact_f: tally.f(Scoring::Exact),
                overlap_f: tally.f(Scoring::Overlap),
                nu: frame.nu,
                wu: frame.wu,
                shuffled_nu: frame.shuffled_nu,
                shuffled_wu: frame.shuffled_wu,
                entropy: frame.entropy,
            }));
        }
        rows.sort_by(|a, b| (a.seed, &a.frame, &a.learner).cmp(&(b.seed, &b.frame, &b.learner)));
        rows
    }

    pub(super) fn frame_means(&self, wholes: &[FrameMeasures]) -> Vec<FrameMean> {
        let mut draws = BTreeMap::<_, Vec<(Tally, Option<&SampleUniformity>)>>::new();
        for (model, runs) in self.models.iter().filter(|(model, _)| model.features == "full") {
            for (seed, run) in runs {
                for (&frame, &tally) in &run.frames {
                    let measured = seed.and_then(|seed| self.predictors.get(&(seed, frame)).copied());
                    draws.entry((model, frame)).or_default().push((tally, measured));
                }
            }
        }
        let mut rows = Vec::new();
        for ((model, frame), draws) in draws {
            let f = |scoring| mean(draws.iter().map(|(tally, _)| tally.f(scoring))).unwrap_or_default();
            let measured = || draws.iter().filter_map(|(_, measured)| *measured);
            let whole = wholes.iter().find(|row| model.experiment == 1 && row.frame == frame);
            rows.push(FrameMean {
                experiment: model.experiment,
                spans: model.spans.into(),
                learner: model.learner.into(),
                frame: frame.into(),
                exact_f: f(Scoring::Exact),
                overlap_f: f(Scoring::Overlap),
                nu: mean(measured().filter_map(|row| row.nu)).or(whole.and_then(|row| row.nu)),
                wu: mean(measured().filter_map(|row| row.wu)).or(whole.and_then(|row| row.wu)),
            });
        }
        rows.sort_by(|a, b| a.exact_f.total_cmp(&b.exact_f));
        rows
    }

    pub(super) fn summaries(&self) -> Vec<ScoreSummary> {
        let mut rows = Vec::new();
        for (model, runs) in &self.models {
            let Some(first) = runs.values().next() else { continue };
            for scoring in Scoring::BOTH {
                let f = |tally: &Tally| tally.f(scoring);
                let means = || runs.values().filter_map(|run| mean(run.frames.values().map(f)));
                rows.push(ScoreSummary {
                    experiment: model.experiment,
                    spans: model.spans.into(),
                    features: model.features.into(),
                    learner: model.learner.into(),
                    scoring: scoring.name().into(),
                    frames: first.frames.len() as u64,
                    instances: first.frames.values().map(|tally| tally.instances).sum(),
                    mean_f: mean(means()).unwrap_or_default(),
                    sd_frames: mean(runs.values().filter_map(|run| sd(run.frames.values().map(f)))),
                    sd_folds: mean(runs.values().filter_map(|run| sd(run.folds.values().map(f)))),
                    sd_seeds: sd(means()),
                });
            }
        }
        rows
    }
}
