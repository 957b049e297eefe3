//! The features' names, and the groups that stand for many of them at once.

use std::sync::LazyLock;

use super::fillers::COMPONENTS;
use super::rates::{Group, OVERLAPS, RATES};

/// How a feature is worked out. Numbers are places in the lists of rates, overlaps and components.
#[derive(Debug, Clone, Copy)]
pub(super) enum Measure {
    Rate(usize),
    Overlap(usize),
    Fillers(usize),
    Frequency,
}

#[derive(Debug)]
pub(super) struct Feature {
    pub name: String,
    pub group: Group,
    pub measure: Measure,
    pub meaning: String,
}

pub(super) static FEATURES: LazyLock<Vec<Feature>> = LazyLock::new(|| {
    let feature = |name: &str, group, measure, meaning: &str| Feature {
        name: name.to_owned(),
        group,
        measure,
        meaning: meaning.to_owned(),
    };
    let overlaps = (OVERLAPS.iter().enumerate())
        .map(|(place, (name, _, meaning))| feature(name, Group::Valency, Measure::Overlap(place), meaning));
    let rates = (RATES.iter().enumerate())
        .map(|(place, rate)| feature(&rate.name, rate.group, Measure::Rate(place), &rate.meaning));
    let fillers = (0..COMPONENTS).map(|place| {
        let meaning = "a principal component of the nouns in the counted verbs' slots";
        feature(&format!("v_fillers_{}", place + 1), Group::Fillers, Measure::Fillers(place), meaning)
    });
    let meaning = "the common logarithm of one more than the verb's tokens";
    let frequency = feature("v_frequency", Group::Frequency, Measure::Frequency, meaning);
    overlaps.chain(rates).chain(fillers).chain([frequency]).collect()
});

/// Whether [`Evidence`](super::Evidence) gives the feature with this name.
pub fn is_evidence(name: &str) -> bool {
    FEATURES.iter().any(|feature| feature.name == name)
}

/// The names, with the features of each group in its place: `valency`, `complements`, `fillers`, `linking` or `frequency`.
///
/// ```
/// let names = diathesis_features::evidence::expand_groups(&["intr", "frequency"]);
/// assert_eq!(names, ["intr", "v_frequency"]);
/// ```
pub fn expand_groups(names: &[impl AsRef<str>]) -> Vec<String> {
    let expand = |name: &str| {
        let members = FEATURES.iter().filter(|feature| feature.group.name() == name);
        let members: Vec<_> = members.map(|feature| feature.name.clone()).collect();
        if members.is_empty() { vec![name.to_owned()] } else { members }
    };
    names.iter().flat_map(|name| expand(name.as_ref())).collect()
}
