//! One frame's instances, as the learners see them.

use std::collections::{BTreeMap, BTreeSet};

use diathesis_learn::sparse::Example;
use diathesis_sentence::WordRange;
use diathesis_tuples::roles::{Feature, FrameCandidates, RoleInstance, Span};
use rand::seq::SliceRandom;
use xxhash_rust::xxh3::xxh3_64;

use super::RoleError;
use super::templates::MBL;

/// The class of a candidate that bears no role. Role number n is class n + 1.
pub(super) const NO_ROLE: u32 = 0;

/// A span with the class of its role.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Label {
    pub words: WordRange,
    pub class: u32,
}

/// Where the spans to label come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Spans {
    Parsed,
    Gold,
}

pub(super) struct Instance<'a> {
    pub source: &'a RoleInstance,
    pub gold: Vec<Label>,
    /// The hash of each feature value of the instance's shard. Hashes agree across shards.
    hashes: std::sync::Arc<[u64]>,
}

/// All that a model is given about one instance.
pub(super) struct Input {
    pub spans: Vec<WordRange>,
    /// One row for each span.
    pub rows: Vec<Vec<u64>>,
}

impl Instance<'_> {
    pub fn input(&self, spans: Spans, templates: &[&[Feature]]) -> Input {
        let spans: Vec<&Span> = match spans {
            Spans::Parsed => self.source.candidates.iter().collect(),
            Spans::Gold => self.source.gold.iter().map(|(_, span)| span).collect(),
        };
        let row = |span: &&Span| {
            let hash =
                |feature| self.hashes.get(span.features[feature as usize] as usize).copied().unwrap_or(0);
            let join = |symbol: u64, &feature| symbol.rotate_left(21) ^ hash(feature);
            templates.iter().map(|features| features.iter().fold(0, join)).collect()
        };
        Input { rows: spans.iter().map(row).collect(), spans: spans.iter().map(|span| span.words).collect() }
    }

    /// The rows of this instance's input with their right classes.
    pub fn examples<'a>(&'a self, input: &'a Input) -> impl Iterator<Item = Example<'a>> {
        input.spans.iter().zip(&input.rows).map(|(&words, symbols)| {
            let class = self.gold.iter().find(|gold| gold.words == words).map_or(NO_ROLE, |gold| gold.class);
            Example { symbols, class }
        })
    }
}

pub(super) struct Frame<'a> {
    pub name: &'a str,
    /// By annotation set, so that nothing depends on how the frame was sharded.
    pub instances: BTreeMap<u64, Instance<'a>>,
    roles: Vec<&'a str>,
}

impl<'a> Frame<'a> {
    pub fn new(parts: &'a [FrameCandidates]) -> Result<Self, RoleError> {
        let gold = parts.iter().flat_map(|part| &part.instances).flat_map(|instance| &instance.gold);
        let roles = Vec::from_iter(gold.map(|(role, _)| role.as_str()).collect::<BTreeSet<_>>());
        let name = parts.first().map_or("", |part| &part.frame);
        let mut instances = BTreeMap::new();
        for part in parts {
            let hashes: std::sync::Arc<[u64]> =
                part.values.iter().map(|value| xxh3_64(value.as_bytes())).collect();
            for source in &part.instances {
                let class = |role: &str| roles.partition_point(|&other| other <= role) as u32;
                let gold =
                    source.gold.iter().map(|(role, span)| Label { words: span.words, class: class(role) });
                let instance = Instance { source, gold: gold.collect(), hashes: hashes.clone() };
                if instances.insert(source.id, instance).is_some() {
                    return Err(RoleError::Repeated { frame: name.to_owned(), id: source.id });
                }
            }
        }
        Ok(Self { name, instances, roles })
    }

    /// The name of a class; none for [`NO_ROLE`].
    pub fn role(&self, class: u32) -> Option<String> {
        self.roles.get((class as usize).checked_sub(1)?).map(|&role| role.to_owned())
    }
}

/// Each instance's fold, from 0. Instances with the same text share one, however it was tokenised.
pub(super) fn assign_folds(
    instances: &[&Instance<'_>],
    folds: usize,
    mut rng: diathesis_learn::Rng,
) -> Vec<usize> {
    let mut by_text = BTreeMap::<String, Vec<usize>>::new();
    for (index, instance) in instances.iter().enumerate() {
        by_text.entry(instance.source.text.split_whitespace().collect()).or_default().push(index);
    }
    let mut groups: Vec<_> = by_text.into_values().collect();
    groups.shuffle(&mut rng);
    let mut assigned = vec![0; instances.len()];
    for (position, group) in groups.into_iter().enumerate() {
        group.into_iter().for_each(|index| assigned[index] = position % folds);
    }
    assigned
}

/// What `mbl` learns from in one frame, for another learner to be given: each candidate's fold of ten, its
/// symbols and its class.
///
/// # Errors
///
/// If an annotation set occurs twice.
pub fn memory_examples(parts: &[FrameCandidates]) -> Result<Vec<(usize, Vec<u64>, u32)>, RoleError> {
    let frame = Frame::new(parts)?;
    let instances: Vec<_> = frame.instances.values().collect();
    let mut rows = Vec::new();
    for (instance, fold) in
        instances.iter().zip(assign_folds(&instances, 10, diathesis_learn::rng(0, "timbl folds")))
    {
        let input = instance.input(Spans::Parsed, MBL);
        rows.extend(instance.examples(&input).map(|example| (fold, example.symbols.to_vec(), example.class)));
    }
    Ok(rows)
}
