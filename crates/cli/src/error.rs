//! Every way a command can fail, and the exit code for each.

use std::io;
use std::path::{Path, PathBuf};

use diathesis_engine::EngineError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CliError {
    /// The command line or pipeline file asks for something impossible.
    #[error("{0}")]
    Usage(String),
    #[error("{0}; run it with `diathesis run-experiment`")]
    NotRun(String),
    /// What was read must not be stored under the key of the earlier content.
    #[error("{0} changed during the run; run it again")]
    Changed(PathBuf),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("{path}: {source}")]
    File { path: PathBuf, source: io::Error },
    #[error("cannot write to standard output: {0}")]
    Stdout(io::Error),
    #[error(transparent)]
    Artifact(#[from] diathesis_artifact::ArtifactError),
    #[error(transparent)]
    Corpus(#[from] diathesis_corpus::CorpusError),
    #[error(transparent)]
    Lexicon(#[from] diathesis_lexicon::LexiconError),
    #[error(transparent)]
    Asset(#[from] diathesis_assets::AssetError),
    #[error(transparent)]
    Annotate(#[from] diathesis_annotate::AnnotateError),
    #[error(transparent)]
    Verbs(#[from] diathesis_features::verbs::VerbsError),
    #[error(transparent)]
    VerbModel(#[from] diathesis_modelling::verbs::VerbModelError),
    #[error(transparent)]
    FrameNet(#[from] diathesis_corpus::framenet::FrameNetError),
    #[error(transparent)]
    Uniformity(#[from] diathesis_features::frames::UniformityError),
    #[error(transparent)]
    Report(#[from] diathesis_report::ReportError),
    #[error(transparent)]
    Table(#[from] diathesis_table::TableError),
}

impl CliError {
    /// For `map_err`: names the path in a system error.
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |source| Self::File { path: path.to_owned(), source }
    }

    /// Whether the reader of our output has gone, as `head` does.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Stdout(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub(crate) fn exit_code(&self) -> u8 {
        match self {
            Self::Usage(_) | Self::Engine(EngineError::BadName(_)) => 2,
            Self::Engine(EngineError::Interrupted) => 130,
            _ => 1,
        }
    }
}
