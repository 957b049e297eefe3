//! Why a list could not be read.

use std::io;
use std::path::{Path, PathBuf};

/// An error in a verb list or in VerbNet.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LexiconError {
    /// A file could not be opened or read.
    #[error("{}: {source}", .path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// A file is not what it should be, or could mean two things.
    #[error("{}: {problem}", .path.display())]
    Content {
        /// The file.
        path: PathBuf,
        /// What is wrong, where, and what to do.
        problem: String,
    },
    /// A name fits no VerbNet class, or several.
    #[error("`{name}` names no single VerbNet class; the nearest are {}", .nearest.join(", "))]
    NoClass {
        /// The name as given.
        name: String,
        /// Classes that it may mean.
        nearest: Vec<String>,
    },
}

impl LexiconError {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |source| Self::File { path: path.to_owned(), source }
    }

    pub(crate) fn within<E: ToString>(path: &Path) -> impl Fn(E) -> Self + '_ {
        move |problem| Self::Content { path: path.to_owned(), problem: problem.to_string() }
    }
}
