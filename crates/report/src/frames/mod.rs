//! The frame study's part of the page.

mod cards;
mod charts;

use minijinja::Value;

use crate::figures::Figures;
use crate::{ReportError, Results};

/// Draws the figures, and gives what the templates need besides the tables.
pub(crate) fn prepare(results: &Results, figures: &mut Figures) -> Result<Value, ReportError> {
    charts::draw(results, figures)?;
    cards::prepare(results)
}
