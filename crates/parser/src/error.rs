//! Why a model could not be opened.

use std::io;
use std::path::PathBuf;

/// Why a model could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One of the model's files is missing or unreadable.
    #[error("cannot read {}, a file of a spaCy model: {source}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The folder holds another model than the published one that was asked for, or another version.
    #[error("{} holds the model {found}, and not {wanted}", folder.display())]
    OtherModel {
        /// The folder.
        folder: PathBuf,
        /// The name and version that its `meta.json` gives.
        found: String,
        /// The name and version that were asked for.
        wanted: String,
    },
    /// The pipeline has a part of another architecture, or lacks one that is needed.
    #[error(
        "diathesis cannot run the pipeline in {} itself: {part}\nInstall it as a package, and name it as spacy:PACKAGE",
        folder.display()
    )]
    Unsupported {
        /// The folder.
        folder: PathBuf,
        /// The part, and what is wrong with it.
        part: String,
    },
    /// The program was built from a damaged copy of the built-in model's files.
    #[error("the built-in English model is damaged: install diathesis again")]
    BuiltIn,
    /// One of the model's files is not as it was published, or does not fit the configuration.
    #[error("{} is damaged or changed", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
    },
}
