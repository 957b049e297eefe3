//! C4.5 for continuous features (Quinlan 1993, with the 1996 penalty on thresholds).

mod grow;
mod prune;
mod rules;

pub(super) use rules::RuleSet;

use super::RulesSettings;
use super::examples::Training;
use super::node::Node;
use prune::Pessimism;

/// A gain-ratio tree after pessimistic pruning.
pub(super) fn tree(data: Training<'_>, settings: &RulesSettings) -> Node {
    let cases = data.all();
    let mut root = grow::grow(data, &cases, settings.min_cases);
    prune::prune(&mut root, data, &cases, Pessimism::new(settings.confidence));
    root
}

/// The simplified rules of that tree.
pub(super) fn rules(data: Training<'_>, settings: &RulesSettings) -> RuleSet {
    RuleSet::from_tree(&tree(data, settings), data, Pessimism::new(settings.confidence))
}
