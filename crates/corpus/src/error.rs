//! Why a corpus could not be read.

use diathesis_documents::{FileError, Problem};

/// A failure that stops reading. What merely costs a sentence is a [`Problem`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CorpusError {
    /// A file could not be found or read, or is past a limit.
    #[error(transparent)]
    File(FileError),
    /// Strict reading met something that it would have had to skip.
    #[error("{file}:{}: {} [{}]", problem.line, problem.message, problem.code)]
    Damaged {
        /// The file.
        file: String,
        /// What is wrong, and where.
        problem: Problem,
    },
    /// A shard could not be stored.
    #[error(transparent)]
    Artifact(#[from] diathesis_artifact::ArtifactError),
    /// The input holds no sentence.
    #[error("nothing readable in {input}: {reason}")]
    NothingReadable {
        /// The input as it was named.
        input: String,
        /// The first reason why something was left out.
        reason: String,
    },
    /// What was read of an input is too little to stand for it.
    #[error(
        "most of {input} is not read (files skipped: {skipped}, read: {read}). The largest is {reason}. If the rest is the corpus, leave these out with --exclude"
    )]
    MostSkipped {
        /// The input as it was named.
        input: String,
        /// How many files that may hold text were skipped.
        skipped: usize,
        /// How many were read.
        read: usize,
        /// The largest of the skipped files, and why it was.
        reason: String,
    },
    /// The sheet of metadata cannot be read, or fits nothing.
    #[error("cannot use {file} as metadata: {reason}")]
    Sheet {
        /// The sheet.
        file: String,
        /// What is wrong, and what to do.
        reason: String,
    },
    /// No sentence has a key that was named for grouping or filtering.
    #[error("nothing in the input has the key `{key}`; its keys are {}, and --metadata adds others", keys.join(", "))]
    UnknownKey {
        /// The key.
        key: String,
        /// The keys that there are.
        keys: Vec<String>,
    },
    /// Most files' paths do not fit the template of their keys.
    #[error(
        "--path-keys `{template}` does not fit most files, such as {file}; give each folder below the input a key or a *, and end with * for the file"
    )]
    PathKeys {
        /// The template.
        template: String,
        /// A file that it does not fit.
        file: String,
    },
    /// The filters leave no sentence.
    #[error("no sentence has {wanted}: {values}")]
    NothingKept {
        /// The filters.
        wanted: String,
        /// Some of the values that their keys have.
        values: String,
    },
    /// Grouping gives more groups than the limit, which is given.
    #[error("there are more groups than the limit of {0}; group by a key with fewer values")]
    TooManyGroups(usize),
    /// The caller asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl From<FileError> for CorpusError {
    fn from(error: FileError) -> Self {
        if matches!(error, FileError::Cancelled) { Self::Cancelled } else { Self::File(error) }
    }
}
