//! Pessimistic pruning.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::dense::examples::Training;
use crate::dense::node::{Node, divide};

/// A simpler tree wins unless it is expected to make this many more errors.
const MARGIN: f64 = 0.1;

/// Estimates errors on new cases by the upper confidence limit of the training error.
#[derive(Clone, Copy)]
pub(super) struct Pessimism {
    confidence: f64,
    z: f64,
}

impl Pessimism {
    pub fn new(confidence: f64) -> Self {
        Self { confidence, z: Normal::standard().inverse_cdf(1.0 - confidence) }
    }

    /// The limit is exact for no errors, and else the normal one with a continuity correction.
    pub fn rate(self, cases: usize, errors: usize) -> f64 {
        let n = cases as f64;
        if errors >= cases {
            return 1.0;
        }
        if errors == 0 {
            return 1.0 - self.confidence.powf(1.0 / n);
        }
        let (seen, spread) = ((errors as f64 + 0.5) / n, self.z * self.z / n);
        (seen + spread / 2.0 + (spread * (seen * (1.0 - seen) + spread / 4.0)).sqrt()) / (1.0 + spread)
    }

    fn as_leaf(self, node: &Node) -> f64 {
        node.cases() as f64 * self.rate(node.cases(), node.errors())
    }

    fn as_tree(self, node: &Node) -> f64 {
        node.over_leaves(&|leaf| self.as_leaf(leaf))
    }
}

/// From the leaves up, replaces a subtree by a leaf or by its larger branch where that is no worse.
pub(super) fn prune(node: &mut Node, data: Training<'_>, cases: &[usize], pessimism: Pessimism) {
    let Some(split) = &mut node.split else { return };
    let parts = divide(data, cases, split.feature, split.threshold);
    for (branch, part) in split.branches.iter_mut().zip(&parts) {
        prune(branch, data, part, pessimism);
    }
    let mut raised = split.branches[usize::from(parts[1].len() > parts[0].len())].clone();
    raised.recount(data, cases);

    let (kept, as_branch) = (pessimism.as_tree(node), pessimism.as_tree(&raised));
    if pessimism.as_leaf(node) <= kept.min(as_branch) + MARGIN {
        node.split = None;
    } else if as_branch <= kept + MARGIN {
        *node = raised;
        prune(node, data, cases, pessimism);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With no errors the limit solves (1 - p)^n = 0.25.
    #[test]
    fn pure_leaves_get_the_exact_binomial_limit() {
        for (cases, limit) in [(1, 0.750), (6, 0.206), (9, 0.143)] {
            assert!((Pessimism::new(0.25).rate(cases, 0) - limit).abs() < 5e-4);
        }
    }
}
