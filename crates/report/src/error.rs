use diathesis_artifact::ArtifactError;
use diathesis_table::TableError;

/// Why a report could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReportError {
    /// A result table lacks something that the report shows.
    #[error("the report cannot use the table `{name}`: {source}")]
    Table {
        /// The table's name.
        name: String,
        /// What is wrong with it.
        source: TableError,
    },
    /// A chart could not be drawn.
    #[error("cannot draw a chart: {0}")]
    Chart(String),
    /// A template could not be filled in.
    #[error("cannot fill in the report: {0}")]
    Template(String),
    /// A table could not be written out.
    #[error("cannot write a table of the report: {0}")]
    Export(#[from] std::io::Error),
    /// The results could not be encoded.
    #[error(transparent)]
    Artifact(#[from] ArtifactError),
}

impl ReportError {
    /// For `map_err`: names the table.
    pub(crate) fn in_table(name: &str) -> impl FnOnce(TableError) -> Self + '_ {
        move |source| Self::Table { name: name.to_owned(), source }
    }
}

impl From<minijinja::Error> for ReportError {
    fn from(error: minijinja::Error) -> Self {
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        Self::Template(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
    }
}
