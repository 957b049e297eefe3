//! The files of a report.

use diathesis_artifact::{Artifact, Format};

use crate::page::{Options, Page};
use crate::{Provenance, ReportError, ReportParams, Results, exports};

/// One file of a report.
#[derive(Debug)]
pub struct File {
    /// Its path within the report's folder, such as `tables/accuracy.csv`.
    pub path: String,
    /// Its content.
    pub artifact: Artifact,
}

impl File {
    pub(crate) fn new(path: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        let path = path.into();
        let extension = path.rsplit('.').next().unwrap_or_default();
        Self { artifact: Artifact::new(Format::new("report-file", 1), extension, content.into()), path }
    }
}

/// Makes `results.json`, `report.html`, `summary.txt`, `tables/*.csv`, `tables/*.tex` and `figures/*.svg`.
pub fn report(results: Results, run: &Provenance, params: &ReportParams) -> Result<Vec<File>, ReportError> {
    let results = if params.sentences { results } else { results.unquoted()? };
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

/// Makes the page alone, with no link to another file.
pub fn single_page(results: Results, run: &Provenance, params: &ReportParams) -> Result<String, ReportError> {
    let results = if params.sentences { results } else { results.unquoted()? };
    Page::new(&results, run, Options { sentences: params.sentences, files: false })?.html()
}
