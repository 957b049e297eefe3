//! The test of a difference between two rates.

mod difference;
mod sums;

pub(crate) use difference::{Difference, false_discovery_rates};
pub(crate) use sums::Sums;
