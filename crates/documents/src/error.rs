//! Why a file could not be found or read.

use std::io;

use diathesis_decode::PastLimit;

/// A failure that stops reading.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// A file or folder could not be opened or read to its end.
    #[error("cannot read {file}: {cause}")]
    Io {
        /// The file.
        file: String,
        /// What the system or the decompressor said.
        cause: io::Error,
    },
    /// An input names nothing.
    #[error("{0}: no such file or folder, and no file matches it as a pattern")]
    NotFound(String),
    /// A glob pattern is malformed.
    #[error("{pattern} is not a valid pattern: {reason}")]
    Pattern {
        /// The pattern.
        pattern: String,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// The input is past one of the [`limits`](crate::limits).
    #[error("{file}:{line}: {reason}")]
    Limit {
        /// The file.
        file: String,
        /// The line, from 1.
        line: u64,
        /// The limit, and what to do.
        reason: String,
    },
    /// The caller asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl FileError {
    pub(crate) fn io(file: impl ToString, cause: impl Into<io::Error>) -> Self {
        Self::Io { file: file.to_string(), cause: cause.into() }
    }

    /// The failure that `cause` is, met while reading a file's content.
    pub fn reading(file: &str, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::FileTooLarge => {
                let line = PastLimit::within(&cause).map_or(1, |past| past.line);
                Self::Limit { file: file.to_owned(), line, reason: cause.to_string() }
            }
            _ => Self::io(file, cause),
        }
    }
}
