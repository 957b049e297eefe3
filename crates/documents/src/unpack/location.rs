//! Where a file's bytes are.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use diathesis_decode::{Opened, Stream};
use serde::{Deserialize, Serialize};

use super::compression::{Consumed, counted, decompressed};
use super::member::Member;
use super::{any_path, tar, zip};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Location {
    StandardInput,
    File(#[serde(with = "any_path")] PathBuf),
    /// In a zip archive.
    Member(#[serde(with = "any_path")] PathBuf, Box<Member>),
    TarMember(#[serde(with = "any_path")] PathBuf, Box<Member>),
}

impl Location {
    /// The file on disk: this one, or its archive.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::StandardInput => None,
            Self::File(path) | Self::Member(path, _) | Self::TarMember(path, _) => Some(path),
        }
    }

    /// The content without compression. Reading fails if the file has become shorter than `size`.
    pub fn open(&self, size: Option<u64>) -> io::Result<Opened> {
        let consumed = Consumed::default();
        decompressed(self.counted_bytes(size, &consumed)?, consumed)
    }

    /// The file's bytes as they are.
    pub fn bytes(&self) -> io::Result<Stream> {
        self.counted_bytes(None, &Consumed::default())
    }

    fn counted_bytes(&self, size: Option<u64>, consumed: &Consumed) -> io::Result<Stream> {
        match self {
            Self::StandardInput => Ok(counted(io::stdin(), None, consumed)),
            Self::File(path) => Ok(counted(File::open(path)?, size, consumed)),
            Self::Member(path, member) => zip::content(path, member, consumed),
            Self::TarMember(path, member) => tar::content(path, member, consumed),
        }
    }
}
