//! The verb study's part of the page, which `profile --report` shares.

pub(crate) mod answers;
mod cards;
mod dependence;
mod details;
mod features;
mod measured_error;
mod mistakes;
mod models;
pub(crate) mod overview;
mod sentences;
pub(crate) mod timeline;
mod usage;

use minijinja::{Value, context};

use crate::figures::{Figures, Names};
use crate::{ReportError, Results};
pub use measured_error::{Gold, measured_error};

/// The verbs in a figure that has a row for each.
const MOST_VERBS: usize = 20;

/// Draws the figures, and gives what the templates need besides the tables.
pub(crate) fn prepare(results: &Results, figures: &mut Figures) -> Result<Value, ReportError> {
    let mut classes = Names::default();
    let (sets, mistakes) = (features::sets(results)?, mistakes::Mistakes::of(results)?);
    for set in &sets {
        set.draw(&mistakes, &mut classes, figures)?;
    }
    for (name, title) in overview::TITLES {
        let Some(table) = results.get(name) else { continue };
        figures.add(
            &[name],
            title,
            &overview::chart(name, table, MOST_VERBS).map_err(ReportError::in_table(name))?,
        )?;
    }
    models::draw(results, &mistakes, &mut classes, figures)?;
    dependence::draw(results, figures)?;
    Ok(context! {
        sets => sets.iter().map(features::FeatureSet::view).collect::<Value>(),
        usage => usage::prepare(results)?,
        answers => answers::prepare(results, figures)?,
        has_classes => sets.iter().any(features::FeatureSet::has_classes),
        least_error => mistakes::LEAST_ERROR,
        published_words => models::PUBLISHED_WORDS,
        ..cards::prepare(results, &sets)?
    })
}
