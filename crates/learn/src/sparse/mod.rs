//! Learners for examples whose features are symbols, most of them rare.
//!
//! Both learners compare symbols only for equality, so renaming them changes no result.

mod coding;
mod lbfgs;
mod maxent;
mod mbl;
mod metric;
mod neighbours;
#[cfg(test)]
mod tests;

pub use maxent::{Maxent, MaxentParams};
pub use mbl::{Mbl, MblParams, Voting};
pub use metric::Metric;

/// A training example.
#[derive(Debug, Clone, Copy)]
pub struct Example<'a> {
    /// One symbol for each feature. Equal numbers in different features are unrelated.
    pub symbols: &'a [u64],
    /// The class.
    pub class: u32,
}

/// A learner's answer for one example.
#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    /// The best class.
    pub class: u32,
    /// Each class of the training set with its probability or its share of the vote. They sum to 1.
    pub shares: Vec<(u32, f64)>,
}

/// Why a learner could not be fitted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SparseError {
    /// The training set is empty.
    #[error("there are no training examples")]
    Empty,
    /// The examples differ in their number of features.
    #[error("a training example has {found} features, but the first has {expected}")]
    Ragged {
        /// The first example's number of features.
        expected: usize,
        /// Another example's.
        found: usize,
    },
    /// A parameter is out of range.
    #[error("`{name}` must be {range}")]
    Parameter {
        /// The parameter.
        name: &'static str,
        /// The values it may take.
        range: &'static str,
    },
}

fn require(holds: bool, name: &'static str, range: &'static str) -> Result<(), SparseError> {
    if holds { Ok(()) } else { Err(SparseError::Parameter { name, range }) }
}
