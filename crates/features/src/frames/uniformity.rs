//! The uniformity stage: the measures of each frame, as a whole and in each draw of a sample.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::num::{NonZeroU32, NonZeroUsize};

use diathesis_learn::rng;
use serde::{Deserialize, Serialize};

use super::difficulty::Predictor;
use super::measure::Frame;
use super::records::{FrameMeasures, FrameTraits, InstancePattern, SampleUniformity, VerbPattern};

/// How fine a pattern is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grain {
    /// The authors': the arguments, each as subject, complement or modifier.
    Core,
    /// All roles, each with the annotation's own function and phrase type.
    Fine,
}

impl Grain {
    /// The grain that this is not.
    pub fn other(self) -> Self {
        if self == Self::Core { Self::Fine } else { Self::Core }
    }

    fn of(self, instance: &InstancePattern) -> &str {
        if self == Self::Core { &instance.pattern } else { &instance.fine_pattern }
    }

    /// The verbs with at least so many of these instances of one frame.
    fn frame(self, instances: &[&InstancePattern], fewest: usize) -> Frame {
        let verbs = instances.chunk_by(|a, b| a.verb == b.verb).filter(|verb| verb.len() >= fewest);
        Frame::new(verbs.map(|verb| verb.iter().map(move |instance| self.of(instance))))
    }
}

/// The `[uniformity]` section of a pipeline.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UniformityParams {
    /// The patterns behind `nu` and `wu`.
    pub grain: Grain,
    /// The fewest instances of a verb that counts in the table of all frames.
    pub min_instances: NonZeroUsize,
    /// The shuffles behind each value of the shuffle control.
    pub shuffles: NonZeroU32,
    /// The patterns listed for each sampled verb.
    pub top_patterns: usize,
}

impl Default for UniformityParams {
    fn default() -> Self {
        Self {
            grain: Grain::Core,
            min_instances: NonZeroUsize::MIN,
            shuffles: NonZeroU32::MIN.saturating_add(99),
            top_patterns: 3,
        }
    }
}

/// A row for each frame, from the tables of [`Aggregated`](super::Aggregated).
pub fn frame_measures(
    params: &UniformityParams,
    instances: &[InstancePattern],
    traits: &[FrameTraits],
) -> Vec<FrameMeasures> {
    let instances = Vec::from_iter(instances);
    let row = |(instances, traits): (&[&InstancePattern], &FrameTraits)| {
        let [frame, fine] =
            [params.grain, Grain::Fine].map(|grain| grain.frame(instances, params.min_instances.get()));
        let (measured, fine, predicted) = (
            frame.uniformity(),
            fine.uniformity(),
            (traits.instances >= Predictor::FEWEST_INSTANCES)
                .then(|| Predictor::BUILT_IN.predict(&traits.terms(), traits.instances)),
        );
        FrameMeasures {
            frame: traits.frame.clone(),
            verbs: frame.verbs(),
            sentences: frame.instances(),
            nu: measured.nu,
            wu: measured.wu,
            fine_nu: fine.nu,
            fine_wu: fine.wu,
            confusability: traits.confusability,
            predicted_f: predicted.map(|[f, ..]| f),
            predicted_low: predicted.map(|[_, low, _]| low),
            predicted_high: predicted.map(|[.., high]| high),
        }
    };
    frames(&instances).zip(traits).map(row).collect()
}

/// Each frame's uniformity and controls in each draw of a sample, given as (draw, instance id).
pub fn sample_uniformity(
    params: &UniformityParams,
    seed: u64,
    instances: &[InstancePattern],
    sample: &[(u64, u64)],
) -> Vec<SampleUniformity> {
    let mut draws = BTreeMap::<u64, BTreeSet<u64>>::new();
    sample.iter().for_each(|&(draw, id)| _ = draws.entry(draw).or_default().insert(id));
    let mut rows = Vec::new();
    for (draw, ids) in draws {
        for drawn in frames(&Vec::from_iter(instances.iter().filter(|row| ids.contains(&row.instance)))) {
            let (name, frame) = (&drawn[0].frame, params.grain.frame(drawn, 1));
            let real = frame.uniformity();
            let null =
                frame.shuffled(params.shuffles.get(), &mut rng(seed, &format!("shuffle/{draw}/{name}")));
            rows.push(SampleUniformity {
                seed: draw,
                frame: name.clone(),
                verbs: frame.verbs(),
                sentences: frame.instances(),
                nu: real.nu,
                wu: real.wu,
                shuffled_nu: null.nu,
                shuffled_wu: null.wu,
                entropy: frame.entropy(),
                grain: if params.grain == Grain::Core { "core" } else { "fine" }.to_owned(),
            });
        }
    }
    rows
}

/// The commonest patterns of each verb that has an instance in the sample.
pub fn top_patterns(
    params: &UniformityParams,
    instances: &[InstancePattern],
    sample: &[(u64, u64)],
) -> Vec<VerbPattern> {
    let ids: BTreeSet<_> = sample.iter().map(|(_, id)| id).collect();
    let verbs = instances.chunk_by(|a, b| (&a.frame, &a.verb) == (&b.frame, &b.verb));
    let mut rows = Vec::new();
    for verb in verbs.filter(|verb| verb.iter().any(|row| ids.contains(&row.instance))) {
        let mut patterns = Vec::from_iter(verb.iter().map(|row| params.grain.of(row)));
        patterns.sort_unstable();
        let mut runs: Vec<_> = patterns.chunk_by(|a, b| a == b).collect();
        runs.sort_by_key(|run| Reverse(run.len()));
        rows.extend(runs.into_iter().take(params.top_patterns).zip(1..).map(|(run, rank)| VerbPattern {
            frame: verb[0].frame.clone(),
            verb: verb[0].verb.clone(),
            instances: verb.len() as u64,
            rank,
            pattern: run[0].into(),
            count: run.len() as u64,
        }));
    }
    rows
}

fn frames<'a>(instances: &'a [&'a InstancePattern]) -> impl Iterator<Item = &'a [&'a InstancePattern]> {
    instances.chunk_by(|a, b| a.frame == b.frame)
}
