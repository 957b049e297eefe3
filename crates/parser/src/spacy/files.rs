//! Reads a model's files. Those of a published model must be as they were published.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::published::{META, Published};
use crate::error::Error;

/// The largest tables of vectors have 700 MB. A file that is cut short here counts as damaged.
const MOST_BYTES: u64 = 2 << 30;

pub(super) struct Files<'a> {
    folder: &'a Path,
    published: Option<&'a Published>,
    /// Takes in the hash of each file that is read.
    pub digest: blake3::Hasher,
}

impl<'a> Files<'a> {
    /// Also gives the model's name and version.
    pub fn open(folder: &'a Path, published: Option<&'a Published>) -> Result<(Self, String), Error> {
        let [language, name, version] = description(folder)?;
        let found = format!("{language}_{name} {version}");
        match published.map(Published::to_string).filter(|wanted| *wanted != found) {
            Some(wanted) => Err(Error::OtherModel { folder: folder.into(), found, wanted }),
            None => Ok((Self { folder, published, digest: blake3::Hasher::new() }, found)),
        }
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>, Error> {
        let bytes = read(&self.folder.join(name))?;
        let hash = blake3::hash(&bytes);
        if self.published.is_some_and(|model| model.hash(name) != Some(hash.to_hex().as_str())) {
            return Err(self.damaged(name));
        }
        self.digest.update(hash.as_bytes());
        Ok(bytes)
    }

    pub fn decode<T>(&mut self, name: &str, decode: impl FnOnce(&[u8]) -> Option<T>) -> Result<T, Error> {
        decode(&self.read(name)?).ok_or_else(|| self.damaged(name))
    }

    pub fn json(&mut self, name: &str) -> Result<serde_json::Value, Error> {
        self.decode(name, |bytes| serde_json::from_slice(bytes).ok())
    }

    pub fn damaged(&self, name: &str) -> Error {
        Error::Damaged { path: self.folder.join(name) }
    }

    pub fn unsupported(&self, part: impl Into<String>) -> Error {
        Error::Unsupported { folder: self.folder.into(), part: part.into() }
    }
}

pub(crate) fn language_of(folder: &Path) -> Result<String, Error> {
    description(folder).map(|[language, ..]| language)
}

/// A model's language, name and version.
fn description(folder: &Path) -> Result<[String; 3], Error> {
    let path = folder.join(META);
    let meta: serde_json::Value = serde_json::from_slice(&read(&path)?).unwrap_or_default();
    match ["lang", "name", "version"].map(|key| Some(meta.get(key)?.as_str()?.escape_debug().to_string())) {
        [Some(language), Some(name), Some(version)] => Ok([language, name, version]),
        _ => Err(Error::Damaged { path }),
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let read = || {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MOST_BYTES) as usize);
        file.take(MOST_BYTES).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().map_err(|source| Error::Read { path: path.into(), source })
}
