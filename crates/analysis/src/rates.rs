//! The test of a difference between two rates.

mod comparison;
mod difference;
mod group_pairs;
mod measures;
mod side;
mod sums;

pub(crate) use comparison::{Compared, Comparison, LEVEL};
pub(crate) use group_pairs::group_pairs;
pub(crate) use measures::Measures;
pub(crate) use side::{Side, Sides};
