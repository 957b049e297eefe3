//! Tests of rates: of a difference, of a slope, and of a verb's attraction to a construction.

mod attraction;
mod comparison;
mod difference;
mod group_pairs;
mod measures;
mod side;
mod slope;
mod sums;

pub(crate) use attraction::Attraction;
pub(crate) use comparison::{Compared, Comparison, LEVEL};
pub(crate) use difference::false_discovery_rates;
pub(crate) use group_pairs::group_pairs;
pub(crate) use measures::Measures;
pub(crate) use side::{Side, Sides};
pub(crate) use slope::{Observation, Slope};
