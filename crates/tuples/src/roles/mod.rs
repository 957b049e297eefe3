//! Role candidates and their features.
//!
//! The modules that find and describe candidates are given a sentence and a target, never an
//! [`Element`](diathesis_sentence::Element). Gold roles join them only here.

mod candidates;
mod coverage;
mod features;
mod grammar;
#[cfg(test)]
mod tests;
mod tree;
mod view;
mod word_class;

use std::collections::BTreeMap;

use diathesis_artifact::{Format, Versioned};
use diathesis_sentence::{FrameSentence, WordRange};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use coverage::{CandidateIndex, RoleCoverage};
use features::Describer;
pub use features::{FEATURES, Feature};
use tree::Tree;

/// A span and what a learner is told about it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// Its words, without punctuation at the edges.
    pub words: WordRange,
    /// For each [`Feature`], an index into [`FrameCandidates::values`].
    pub features: [u32; FEATURES],
}

/// One instance, ready for role labelling.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoleInstance {
    /// The annotation set.
    pub id: u64,
    /// The lexical unit.
    pub verb: String,
    /// The words, with one space between each two and none inside a word.
    pub text: String,
    /// The target's pieces.
    pub target: Vec<WordRange>,
    /// The spans that the parse suggests.
    pub candidates: Vec<Span>,
    /// The gold roles. Their spans' features serve only the mode in which spans are given.
    pub gold: Vec<(String, Span)>,
}

/// The instances of one frame in one shard.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameCandidates {
    /// The frame.
    pub frame: String,
    /// The values that the features take.
    pub values: Vec<String>,
    /// The instances.
    pub instances: Vec<RoleInstance>,
}

impl Versioned for FrameCandidates {
    const FORMAT: Format = Format::new("role-candidates", 1);
}

/// Finds and describes the candidates of parsed instances, and groups them by frame, in order of name.
pub fn extract_candidates(instances: &[FrameSentence]) -> Vec<FrameCandidates> {
    let mut frames = BTreeMap::<&str, Vec<&FrameSentence>>::new();
    for instance in instances {
        frames.entry(&instance.instance.frame).or_default().push(instance);
    }
    let extract = |(frame, members): (&str, Vec<&FrameSentence>)| {
        let mut values = Values::default();
        let instances = members.into_iter().map(|member| role_instance(member, &mut values)).collect();
        FrameCandidates { frame: frame.to_owned(), values: values.list, instances }
    };
    frames.into_iter().map(extract).collect()
}

fn role_instance(FrameSentence { sentence, instance }: &FrameSentence, values: &mut Values) -> RoleInstance {
    let tree = Tree::new(sentence, &instance.target);
    let describer = tree.as_ref().map(Describer::new);
    let mut span = |words| {
        let features = describer.as_ref().map(|describer| describer.describe(words)).unwrap_or_default();
        Span { words, features: features.map(|value| values.index(&value)) }
    };
    let candidates = tree.iter().flat_map(candidates::candidates).map(&mut span).collect();
    let trim = |words: WordRange| tree.as_ref()?.trim(words.start as usize, words.end as usize);
    let gold = instance
        .elements
        .iter()
        .map(|gold| (gold.role.clone(), span(trim(gold.words).unwrap_or(gold.words))));
    let forms: Vec<_> = sentence.words().map(|word| word.form().replace(' ', "\u{a0}")).collect();
    RoleInstance {
        id: instance.id,
        verb: instance.verb.clone(),
        text: forms.join(" "),
        target: instance.target.clone(),
        candidates,
        gold: gold.collect(),
    }
}

#[derive(Default)]
struct Values {
    list: Vec<String>,
    indices: FxHashMap<String, u32>,
}

impl Values {
    fn index(&mut self, value: &str) -> u32 {
        self.indices.get(value).copied().unwrap_or_else(|| {
            let index = self.list.len() as u32;
            self.list.push(value.to_owned());
            self.indices.insert(value.to_owned(), index);
            index
        })
    }
}
