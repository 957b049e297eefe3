//! What can stop the reading of FrameNet.

use std::io;
use std::path::PathBuf;

/// A FrameNet release that cannot be read. No file is passed over, since that would change the counts.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FrameNetError {
    /// A file or folder cannot be read.
    #[error("cannot read {file}: {reason}")]
    Io {
        /// The file, or the member of a zip.
        file: String,
        /// What the system said.
        reason: io::Error,
    },
    /// The path holds no lexical units.
    #[error(
        "{} is not a FrameNet release: give the folder or zip that holds lu/*.xml, or nltk:framenet_v17, \
         or .conllu files with PropBank's columns",
        path.display()
    )]
    NotFrameNet {
        /// The path given.
        path: PathBuf,
    },
    /// Running text was asked for, and the path holds none.
    #[error("{} holds no running text of FrameNet's: give the folder or zip that holds fulltext/*.xml", path.display())]
    NoFulltext {
        /// The path given.
        path: PathBuf,
    },
    /// The table of senses cannot be used.
    #[error(
        "{file}: {reason}; the table needs a column `sense` and a column `frame`, and one row for each sense"
    )]
    Senses {
        /// The file, with the line if there is one.
        file: String,
        /// What is wrong.
        reason: String,
    },
    /// The path holds more than one release.
    #[error("{} holds several FrameNet releases ({}): give one of them", path.display(), folders.join(", "))]
    SeveralReleases {
        /// The path given.
        path: PathBuf,
        /// Their `lu` folders.
        folders: Vec<String>,
    },
    /// A file is not well formed.
    #[error("{file}:{line}: {reason}; mend the file, or move it out of the folder")]
    Malformed {
        /// The file.
        file: String,
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        reason: String,
    },
    /// A file is past the size limit.
    #[error("{file} is over the limit of {megabytes} MB for one file; split it")]
    TooLarge {
        /// The file.
        file: String,
        /// The limit.
        megabytes: u64,
    },
}

impl FrameNetError {
    /// For `map_err`: names the file in a system error.
    pub(super) fn at(file: impl ToString) -> impl FnOnce(io::Error) -> Self {
        move |reason| Self::Io { file: file.to_string(), reason }
    }
}
