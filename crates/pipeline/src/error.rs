//! Every way in which work on a pipeline can fail.

use std::io;
use std::path::{Path, PathBuf};

use diathesis_analysis::{Error, ErrorKind};
use diathesis_engine::EngineError;

pub(crate) type Result<T, E = PipelineError> = std::result::Result<T, E>;

/// Why a pipeline could not be read, run or looked into.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PipelineError {
    /// The pipeline file, or what was asked of it, is wrong.
    #[error("{0}")]
    Usage(String),
    /// The stage to look at has no run on record.
    #[error("{0}; run it with `diathesis run-experiment`")]
    NotRun(String),
    /// An input changed after it was hashed. What was read must not be stored under the earlier content's key.
    #[error("{0} changed during the run; run it again")]
    Changed(PathBuf),
    /// A step failed, or the run was interrupted.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// An input could not be found or read, or an output written.
    #[error(transparent)]
    Analysis(#[from] Error),
}

impl PipelineError {
    /// For `map_err`: names the path in a system error.
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |source| Error::at(path)(source).into()
    }

    /// Its kind.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Usage(_) | Self::Engine(EngineError::BadName(_) | EngineError::OtherCase(_)) => {
                ErrorKind::Usage
            }
            Self::Engine(EngineError::Interrupted) => ErrorKind::Cancelled,
            Self::Analysis(error) => error.kind(),
            _ => ErrorKind::Failed,
        }
    }
}

impl From<diathesis_artifact::ArtifactError> for PipelineError {
    fn from(error: diathesis_artifact::ArtifactError) -> Self {
        Self::Analysis(error.into())
    }
}

impl From<diathesis_corpus::CorpusError> for PipelineError {
    fn from(error: diathesis_corpus::CorpusError) -> Self {
        Self::Analysis(error.into())
    }
}

impl From<diathesis_table::TableError> for PipelineError {
    fn from(error: diathesis_table::TableError) -> Self {
        Self::Analysis(error.into())
    }
}
