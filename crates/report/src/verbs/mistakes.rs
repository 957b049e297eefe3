//! The verbs that a learner tends to get wrong.

use diathesis_table::record;

use crate::chart::Point;
use crate::{ReportError, Results};

record! { Prediction("verb-predictions", 1) { setup: String, verb: String, predicted: String, error_rate: f64 } }

/// The share of repeats in which such a verb is given a wrong class.
pub(super) const LEAST_ERROR: f64 = 0.5;
/// How a map's legend calls them.
pub(super) const RING: &str = "misclassified";

pub(super) struct Mistakes(Vec<Prediction>);

impl Mistakes {
    pub fn of(results: &Results) -> Result<Self, ReportError> {
        Ok(Self(
            results.rows::<Prediction>()?.into_iter().filter(|row| row.error_rate >= LEAST_ERROR).collect(),
        ))
    }

    /// Rings a verb's point if this set-up, or without one any, gets it wrong.
    pub fn mark(&self, mut point: Point, setup: Option<&str>) -> Point {
        let is_its =
            |row: &&Prediction| row.verb == point.label && setup.is_none_or(|setup| setup == row.setup);
        if let Some(Prediction { predicted, .. }) = self.0.iter().find(is_its) {
            point.detail += &format!("; taken for {predicted}");
            point.is_ringed = true;
        }
        point
    }
}
