//! Every way in which a question can fail.

use std::io;
use std::path::{Path, PathBuf};

use diathesis_annotate::AnnotateError;
use diathesis_assets::AssetError;
use diathesis_corpus::CorpusError;

/// The result of a question.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question got no answer. The message names the file, the line and the remedy where there is one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options ask for something impossible.
    #[error("{0}")]
    Usage(String),
    /// Verbs of several languages would share rows.
    #[error(
        "the text is in several languages, whose verbs cannot share rows; add --by language, or choose one with \
         --where language=CODE"
    )]
    SeveralLanguages,
    /// The observer cancelled the work.
    #[error("interrupted")]
    Cancelled,
    /// A file could not be read or written.
    #[error("{path}: {source}")]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The stream that takes the table failed.
    #[error("cannot write the output: {0}")]
    Stream(io::Error),
    /// A review sheet cannot be read, or does not fit the corpus.
    #[error("{place}: {problem}")]
    Sheet {
        /// The file, and the row if there is one.
        place: String,
        /// What is wrong, and the remedy.
        problem: String,
    },
    /// The built-in norms have none of the verbs that were asked for.
    #[error("{0}; `valency` and `alternations` count any verb in a corpus")]
    NotInNorms(String),
    /// No stimuli meet what was asked of them.
    #[error("no matched set was found: {0}")]
    NoMatch(String),
    /// A stored file is damaged or too new.
    #[error(transparent)]
    Artifact(#[from] diathesis_artifact::ArtifactError),
    /// A corpus could not be read.
    #[error(transparent)]
    Corpus(#[from] CorpusError),
    /// A verb list or VerbNet could not be read.
    #[error(transparent)]
    Lexicon(#[from] diathesis_lexicon::LexiconError),
    /// A corpus or the parser could not be found or fetched.
    #[error(transparent)]
    Asset(#[from] AssetError),
    /// The parser failed.
    #[error(transparent)]
    Annotate(#[from] AnnotateError),
    /// The model of frames and roles could not be loaded.
    #[error("{0}")]
    RoleModel(String),
    /// Verbs could not be counted.
    #[error(transparent)]
    Verbs(#[from] diathesis_features::verbs::VerbsError),
    /// Verbs could not be classified.
    #[error(transparent)]
    VerbModel(#[from] diathesis_modelling::verbs::VerbModelError),
    /// FrameNet could not be read.
    #[error(transparent)]
    FrameNet(#[from] diathesis_corpus::framenet::FrameNetError),
    /// Uniformity could not be measured.
    #[error(transparent)]
    Uniformity(#[from] diathesis_features::frames::UniformityError),
    /// The page could not be made.
    #[error(transparent)]
    Report(#[from] diathesis_report::ReportError),
    /// A table lacks a column, or cannot be stored.
    #[error(transparent)]
    Table(#[from] diathesis_table::TableError),
}

/// What a front end needs to know of an error, to choose an exit code or an exception.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The options or the pipeline file are wrong.
    Usage,
    /// The caller cancelled.
    Cancelled,
    /// The reader of the output has gone, as `head` does.
    ClosedPipe,
    /// Anything else: unreadable input, a missing tool, a full disk.
    Failed,
}

impl Error {
    /// For `map_err`: names the path in a system error.
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |source| Self::File { path: path.to_owned(), source }
    }

    /// Its kind.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Usage(_)
            | Self::SeveralLanguages
            | Self::Corpus(CorpusError::UnknownKey { .. } | CorpusError::PathKeys { .. }) => ErrorKind::Usage,
            Self::Cancelled
            | Self::Annotate(AnnotateError::Cancelled)
            | Self::Asset(AssetError::Cancelled)
            | Self::Corpus(CorpusError::Cancelled) => ErrorKind::Cancelled,
            Self::Stream(error) if error.kind() == io::ErrorKind::BrokenPipe => ErrorKind::ClosedPipe,
            _ => ErrorKind::Failed,
        }
    }
}
