//! What can go wrong in a development task.

use std::path::{Path, PathBuf};

/// A failed task.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be read or written, or a program could not be started.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file or program.
        path: PathBuf,
        /// The cause.
        source: std::io::Error,
    },
    /// A program ended with an error.
    #[error("{command} failed:\n{stderr}")]
    Command {
        /// The command line.
        command: String,
        /// What it wrote to standard error.
        stderr: String,
    },
    /// The task found a fault.
    #[error("{0}")]
    Check(String),
}

/// The result of a task.
pub type Result<T> = std::result::Result<T, Error>;

/// Names the path in an IO error.
pub(crate) fn at(path: impl AsRef<Path>) -> impl FnOnce(std::io::Error) -> Error {
    move |source| Error::Io { path: path.as_ref().to_owned(), source }
}

/// Passes on the error of a product crate.
pub(crate) fn failed(error: impl std::error::Error) -> Error {
    Error::Check(error.to_string())
}
