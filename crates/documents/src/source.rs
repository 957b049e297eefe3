//! The files of a corpus.

use std::io;
use std::path::{Path, PathBuf};

use diathesis_artifact::{Digest, HashCache};
use diathesis_decode::Opened;
use diathesis_sentence::{Metadata, composed};
use serde::{Deserialize, Serialize};

use crate::error::FileError;
use crate::unpack::Location;

/// A file to read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// What its sentences hold as their place's `source`. At first, its index in the catalogue.
    pub key: u64,
    /// Its name for people: the input's label, then its path within the input.
    pub name: String,
    /// Its category in a `cats.txt` or `categories.txt`, else the name of its folder.
    pub genre: String,
    /// The metadata of all its text, such as the parts of its path give it.
    pub keys: Metadata,
    /// Its size in bytes; unknown for a pipe.
    pub size: Option<u64>,
    location: Location,
}

/// A file that was left out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    /// Its name.
    pub file: String,
    /// Why.
    pub reason: String,
}

impl Source {
    /// The hash of its bytes, which is the same inside an archive and out of it.
    ///
    /// # Errors
    ///
    /// Fails if it cannot be read, or is a pipe.
    pub fn digest(&self, hashes: &HashCache) -> Result<Digest, FileError> {
        match &self.location {
            Location::File(path) if self.size.is_some() => hashes.digest(path),
            Location::Member(path, member) | Location::TarMember(path, member) => {
                hashes.derived(path, &member.name, &mut || self.hash())
            }
            _ => Err(io::Error::other("a pipeline reads its corpora more than once, so save it as a file")),
        }
        .map_err(|cause| FileError::io(&self.name, cause))
    }

    /// Fails unless its bytes still have this hash.
    ///
    /// # Errors
    ///
    /// Fails if it has changed, or cannot be read.
    pub fn verify(&self, digest: Digest) -> Result<(), FileError> {
        let changed = || io::Error::other("it changed during the run; run again");
        let same = self.hash().and_then(|now| if now == digest { Ok(()) } else { Err(changed()) });
        same.map_err(|cause| FileError::io(&self.name, cause))
    }

    /// The hash of its bytes, read afresh. A pipe has none, since it can be read only once.
    ///
    /// # Errors
    ///
    /// Fails if it cannot be read.
    pub fn content_digest(&self) -> Result<Option<Digest>, FileError> {
        self.size.map(|_| self.hash()).transpose().map_err(|cause| FileError::io(&self.name, cause))
    }

    /// The file on disk that holds it: itself, or its archive. Standard input has none.
    pub fn path(&self) -> Option<&Path> {
        self.location.path()
    }

    /// Makes it stay the same when the file moves. It can then no longer be opened.
    pub fn forget_path(&mut self) {
        self.location = Location::File(PathBuf::new());
    }

    /// Its own path, unless it lies in an archive or is standard input.
    pub fn file(&self) -> Option<&Path> {
        self.path().filter(|_| matches!(self.location, Location::File(_)))
    }

    /// Whether opening it can take unpacking all that lies before it, as in a tar archive.
    pub fn is_slow_to_open(&self) -> bool {
        matches!(self.location, Location::TarMember(..))
    }

    pub(crate) fn new(name: String, size: Option<u64>, location: Location) -> Self {
        Self { key: 0, name: composed(name), genre: String::new(), keys: Metadata::default(), size, location }
    }

    pub(crate) fn location(&self) -> &Location {
        &self.location
    }

    /// Its bytes, without compression.
    pub fn open(&self) -> io::Result<Opened> {
        self.location.open(self.size)
    }

    fn hash(&self) -> io::Result<Digest> {
        Digest::of_reader(&mut self.location.bytes()?)
    }
}
