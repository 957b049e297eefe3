//! Experiments 1 and 2 on one frame.

use std::collections::BTreeMap;

use diathesis_artifact::{Format, Versioned};
use diathesis_tuples::roles::FrameCandidates;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::data::{Frame, Instance, Label, Spans, assign_folds};
use super::labeller::{Features, Learner, Setting};
use super::{RoleConfusion, RoleCounts, RoleError, RoleExample, RoleParams, RoleScore, score};

/// Examples are drawn from sentences of at most this many words, if there are enough.
const SHORT: usize = 25;

/// The annotation sets that the band sample drew from one frame, by the sample's seed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draws(pub BTreeMap<u64, Vec<u64>>);

impl Versioned for Draws {
    const FORMAT: Format = Format::new("role-draws", 1);
}

/// One frame's rows of the result tables.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FrameResults {
    /// The counts from which F is pooled.
    pub counts: Vec<RoleCounts>,
    /// The mistakes, most frequent first.
    pub confusions: Vec<RoleConfusion>,
    /// The example sentences.
    pub examples: Vec<RoleExample>,
}

impl Versioned for FrameResults {
    const FORMAT: Format = Format::new("role-results", 1);
}

impl FrameResults {
    /// Joins the rows of all jobs, by experiment and frame.
    pub fn merge(jobs: impl IntoIterator<Item = Self>) -> Self {
        let mut jobs = Vec::from_iter(jobs);
        jobs.sort_by_cached_key(|job| job.counts.first().map(|row| (row.experiment, row.frame.clone())));
        jobs.into_iter().fold(Self::default(), |mut all, job| {
            all.counts.extend(job.counts);
            all.confusions.extend(job.confusions);
            all.examples.extend(job.examples);
            all
        })
    }
}

/// Experiment 1: cross-validates on every instance of a frame, which may come in several parts.
///
/// It also scores each role on gold spans.
///
/// # Errors
///
/// If a parameter is out of range, or an annotation set occurs twice.
pub fn model_whole_frame(
    parts: &[FrameCandidates],
    params: &RoleParams,
    seed: u64,
) -> Result<(FrameResults, Vec<RoleScore>), RoleError> {
    params.validate()?;
    let frame = Frame::new(parts)?;
    let trial = Trial::new(&frame, frame.instances.values().collect(), None, params, seed);
    let (mut results, mut roles) = (FrameResults::default(), Vec::new());
    for setting in settings(params, true) {
        let predicted = trial.predict(setting)?;
        results.counts.extend(trial.count(setting, &predicted));
        if setting.spans == Spans::Gold {
            roles.extend(trial.by_role(setting, &predicted));
        }
    }
    Ok((results, roles))
}

/// Experiment 2: cross-validates on each draw from a frame.
///
/// # Errors
///
/// If a parameter is out of range, an annotation set occurs twice, or a drawn one is not in `parts`.
pub fn model_sampled_frame(
    parts: &[FrameCandidates],
    draws: &Draws,
    params: &RoleParams,
    seed: u64,
) -> Result<FrameResults, RoleError> {
    params.validate()?;
    let frame = Frame::new(parts)?;
    let mut results = FrameResults::default();
    let mut mistakes = BTreeMap::<_, u64>::new();
    for (position, (&draw, ids)) in draws.0.iter().enumerate() {
        let find =
            |&id| frame.instances.get(&id).ok_or_else(|| RoleError::Missing { frame: frame.name.into(), id });
        let mut instances = ids.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        instances.sort_by_key(|instance| instance.source.id);
        let trial = Trial::new(&frame, instances, Some(draw), params, seed);
        let mut main = Vec::new();
        for setting in settings(params, false) {
            let predicted = trial.predict(setting)?;
            results.counts.extend(trial.count(setting, &predicted));
            if setting.spans == Spans::Parsed && setting.features == Features::Full {
                for (instance, labels) in trial.instances.iter().zip(&predicted) {
                    for classes in score::confusions(&instance.gold, labels) {
                        *mistakes.entry((setting.learner, classes)).or_default() += 1;
                    }
                }
                main.push((setting.learner, predicted));
            }
        }
        if position == 0 {
            results.examples = trial.examples(&main, seed);
        }
    }
    results.confusions.extend(mistakes.into_iter().map(|((learner, (gold, predicted)), count)| {
        RoleConfusion {
            frame: frame.name.to_owned(),
            learner: learner.name().to_owned(),
            gold_role: frame.role(gold),
            predicted_role: frame.role(predicted),
            count,
        }
    }));
    results.confusions.sort_by_key(|row| std::cmp::Reverse(row.count));
    Ok(results)
}

fn settings(params: &RoleParams, is_whole_frame: bool) -> impl Iterator<Item = Setting> {
    let modes = [
        (true, Spans::Parsed, Features::Full),
        (params.reduced && !is_whole_frame, Spans::Parsed, Features::Reduced),
        (params.gold_spans, Spans::Gold, Features::Full),
        (params.gold_spans && is_whole_frame, Spans::Gold, Features::Syntactic),
    ];
    let wanted = modes.into_iter().filter(|&(wanted, ..)| wanted);
    wanted.flat_map(|(_, spans, features)| Learner::ALL.map(|learner| Setting { learner, spans, features }))
}

/// A set of instances in folds, which all settings share.
struct Trial<'a> {
    frame: &'a Frame<'a>,
    instances: Vec<&'a Instance<'a>>,
    folds: Vec<usize>,
    draw: Option<u64>,
    params: &'a RoleParams,
}

impl<'a> Trial<'a> {
    fn new(
        frame: &'a Frame<'a>,
        instances: Vec<&'a Instance<'a>>,
        draw: Option<u64>,
        params: &'a RoleParams,
        seed: u64,
    ) -> Self {
        let name =
            format!("role folds/{}/{}", frame.name, draw.map_or("all".to_owned(), |draw| draw.to_string()));
        let folds = assign_folds(&instances, params.folds, diathesis_learn::rng(seed, &name));
        Self { frame, instances, folds, draw, params }
    }

    fn predict(&self, setting: Setting) -> Result<Vec<Vec<Label>>, RoleError> {
        setting.cross_validate(&self.instances, &self.folds, self.params)
    }

    fn count(&self, setting: Setting, predicted: &[Vec<Label>]) -> Vec<RoleCounts> {
        let mut rows = BTreeMap::new();
        for ((instance, predicted), &fold) in self.instances.iter().zip(predicted).zip(&self.folds) {
            let row = rows.entry(fold).or_insert_with(|| RoleCounts {
                experiment: if self.draw.is_some() { 2 } else { 1 },
                seed: self.draw,
                frame: self.frame.name.to_owned(),
                fold: fold as u32 + 1,
                learner: setting.learner.name().to_owned(),
                spans: if setting.spans == Spans::Gold { "gold" } else { "parsed" }.to_owned(),
                features: setting.features.name().to_owned(),
                instances: 0,
                gold: 0,
                predicted: 0,
                exact: 0,
                overlap: 0,
            });
            row.instances += 1;
            row.gold += instance.gold.len() as u64;
            row.predicted += predicted.len() as u64;
            row.exact += score::exact_matches(&instance.gold, predicted);
            row.overlap += score::overlap_matches(&instance.gold, predicted);
        }
        rows.into_values().collect()
    }

    /// On gold spans, where the predictions come in the order of the gold roles.
    fn by_role(&self, setting: Setting, predicted: &[Vec<Label>]) -> Vec<RoleScore> {
        let mut roles = BTreeMap::<u32, [u64; 3]>::new();
        for (instance, predicted) in self.instances.iter().zip(predicted) {
            instance.gold.iter().for_each(|gold| roles.entry(gold.class).or_default()[0] += 1);
            for (gold, predicted) in instance.gold.iter().zip(predicted) {
                let [_, named, right] = roles.entry(predicted.class).or_default();
                (*named, *right) = (*named + 1, *right + u64::from(gold == predicted));
            }
        }
        let row = |(class, [gold, predicted, right]): (u32, [u64; 3])| RoleScore {
            frame: self.frame.name.to_owned(),
            role: self.frame.role(class).unwrap_or_default(),
            learner: setting.learner.name().to_owned(),
            features: setting.features.name().to_owned(),
            gold,
            predicted,
            f: 2.0 * right as f64 / (gold + predicted) as f64,
        };
        roles.into_iter().map(row).collect()
    }

    /// A few short sentences at random, whether or not they were labelled well.
    fn examples(&self, predicted: &[(Learner, Vec<Vec<Label>>)], seed: u64) -> Vec<RoleExample> {
        let mut chosen: Vec<_> = self.instances.iter().enumerate().collect();
        chosen.shuffle(&mut diathesis_learn::rng(seed, &format!("role examples/{}", self.frame.name)));
        chosen.sort_by_key(|(_, instance)| instance.source.text.split(' ').count() > SHORT);
        let mut rows = Vec::new();
        for (index, Instance { source, gold, .. }) in chosen.into_iter().take(self.params.examples) {
            let target: Vec<_> = source.target.iter().map(|&words| Label { words, class: 0 }).collect();
            let predicted = predicted.iter().map(|(learner, labels)| (learner.name(), &labels[index]));
            for (name, labels) in [("target", &target), ("gold", gold)].into_iter().chain(predicted) {
                rows.extend(labels.iter().map(|label| RoleExample {
                    frame: self.frame.name.to_owned(),
                    instance: source.id,
                    verb: source.verb.clone(),
                    text: source.text.clone(),
                    source: name.to_owned(),
                    role: self.frame.role(label.class).unwrap_or_default(),
                    start: label.words.start,
                    end: label.words.end,
                }));
            }
        }
        rows
    }
}
