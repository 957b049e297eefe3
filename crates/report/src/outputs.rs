//! The files of a report.

use diathesis_table::Table;

use crate::figures::Figures;
use crate::page::{Options, Page};
use crate::verbs::{answers, overview, timeline};
use crate::{File, Provenance, ReportError, ReportParams, Results, Study, exports};

/// The rows of a figure that stands alone.
const MOST_ROWS: usize = 60;

/// Makes `results.json`, `report.html`, `summary.txt`, `tables/*.csv`, `tables/*.tex` and `figures/*.svg`.
///
/// # Errors
///
/// If a table lacks a column that the report shows or has it in another type, or a chart or an export cannot
/// be made.
pub fn report(results: Results, run: &Provenance, params: &ReportParams) -> Result<Vec<File>, ReportError> {
    let results = if params.sentences { results } else { results.unquoted() };
    let page = Page::new(&results, run, Options { sentences: params.sentences, files: true })?;
    let mut files = vec![
        exports::json(&results, run)?,
        File::new("report.html", page.html()?),
        File::new("summary.txt", page.summary()?),
    ];
    files.extend(exports::tables(&results, run.synthetic)?);
    let figures = page.figures.drawn.into_iter();
    files.extend(figures.map(|(name, drawing)| File::new(format!("figures/{name}.svg"), drawing.svg)));
    Ok(files)
}

/// Makes the page alone.
///
/// # Errors
///
/// As [`report`].
pub fn single_page(results: Results, run: &Provenance, params: &ReportParams) -> Result<String, ReportError> {
    let results = if params.sentences { results } else { results.unquoted() };
    Page::new(&results, run, Options { sentences: params.sentences, files: false })?.html()
}

/// Whether [`figure`] can draw the table of this command.
pub fn has_figure(command: &str) -> bool {
    overview::TITLES.iter().any(|(name, _)| *name == command)
        || answers::DRAWN.iter().any(|(name, _)| *name == command)
}

/// Draws the table of a command as SVG. A table without a token gives none.
///
/// # Errors
///
/// If the table lacks a column of that command's, or the chart cannot be made.
pub fn figure(command: &str, table: &Table, is_synthetic: bool) -> Result<Option<String>, ReportError> {
    let mut figures = Figures::default();
    figures.begin(Study::Verbs, is_synthetic);
    if command == "trend" {
        figures.add(
            &[command],
            timeline::TITLE,
            &timeline::chart(table).map_err(ReportError::in_table(command))?,
        )?;
    }
    for (name, title) in overview::TITLES.into_iter().filter(|(name, _)| *name == command) {
        figures.add(
            &[name],
            title,
            &overview::chart(name, table, MOST_ROWS).map_err(ReportError::in_table(name))?,
        )?;
    }
    let is_forest = |name: &str| name == command && command != "trend";
    for (name, [column, title, axis]) in answers::DRAWN.into_iter().filter(|(name, _)| is_forest(name)) {
        let chart = answers::chart(table, column, axis, MOST_ROWS).map_err(ReportError::in_table(name))?;
        figures.add(&[name], title, &chart)?;
    }
    Ok(figures.drawn.into_values().next().map(|drawing| drawing.svg))
}
