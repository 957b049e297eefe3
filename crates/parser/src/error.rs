//! Why a model could not be opened.

use std::io;
use std::path::PathBuf;

/// Why a model could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One of the model's files is missing or unreadable.
    #[error("cannot read {}, a file of the model en_core_web_sm 3.8.0: {source}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The folder holds another model, or another version.
    #[error("{} holds the model {found}, and the native parser runs only en_core_web_sm 3.8.0", folder.display())]
    OtherModel {
        /// The folder.
        folder: PathBuf,
        /// The name and version that its `meta.json` gives.
        found: String,
    },
    /// The program was built from a damaged copy of the built-in model's files.
    #[error("the built-in English model is damaged: install diathesis again")]
    BuiltIn,
    /// One of the model's files is not as it was published.
    #[error("{} is damaged or changed: it is not the file published in en_core_web_sm 3.8.0", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
    },
}
