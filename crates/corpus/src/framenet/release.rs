//! A release as shards of files.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use diathesis_artifact::{Digest, HashCache};
use diathesis_decode::decode;
use rayon::prelude::*;

use super::files::{FRAMES, FULLTEXT, Files, MAX_BYTES, SEPARATORS, UNITS, has_extension, release_of};
use super::propbank;
use super::senses::Senses;
use super::xml::{self, Words};
use super::{FrameNetError, Reading};

/// Lexical units' files are named by their unit's id, and a shard is a fixed range of ids. So a file that is added,
/// changed or removed moves no other file to another shard.
const IDS_PER_SHARD: u64 = 256;

/// Enough for the opening tag, which says whether the rest is a verb's.
const HEAD_BYTES: u64 = 1024;

/// Room for most verbs' files, which spares copying them as they arrive.
const USUAL_BYTES: usize = 256 << 10;

/// What is read of a release. By default, that is FrameNet's lexical units, or PropBank's senses as frames.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// Whether to read FrameNet's running text instead.
    pub fulltext: bool,
    /// A table that gives each sense its frame. Other senses are dropped.
    pub senses: Option<PathBuf>,
}

/// An annotated corpus, listed but not yet read.
#[derive(Debug)]
pub struct Release {
    files: Files,
    senses: Option<Senses>,
    shards: BTreeMap<u64, Vec<String>>,
}

impl Release {
    /// Lists the annotated files in a folder or zip, or takes one CoNLL-U file.
    ///
    /// # Errors
    ///
    /// Fails if the path cannot be listed or holds no release or several, or the table of senses is faulty.
    pub fn open(path: &Path, selection: &Selection) -> Result<Self, FrameNetError> {
        let (files, mut names) = Files::list(path, selection.fulltext)?;
        names.sort_unstable();
        let mut shards = BTreeMap::<u64, Vec<String>>::new();
        for (name, position) in names.into_iter().zip(1..) {
            let of_unit = release_of(&name, UNITS).map(|_| id_in(&name) / IDS_PER_SHARD);
            let shard = of_unit.or(release_of(&name, FRAMES).map(|_| 0)).unwrap_or(position);
            shards.entry(shard).or_default().push(name);
        }
        Ok(Self { files, shards, senses: selection.senses.as_deref().map(Senses::read).transpose()? })
    }

    /// A hash of the frames that the table of senses gives, however it was saved.
    pub fn senses_digest(&self) -> Option<Digest> {
        self.senses.as_ref().map(Senses::digest)
    }

    /// The numbers of the shards, in rising order and with gaps.
    pub fn shards(&self) -> Vec<u64> {
        self.shards.keys().copied().collect()
    }

    /// The name and content hash of each file of a shard. Only files that `hashes` does not know are read.
    ///
    /// # Errors
    ///
    /// Fails if a file cannot be read.
    pub fn digests(&self, shard: u64, hashes: &HashCache) -> Result<Vec<(String, Digest)>, FrameNetError> {
        self.each_file(shard, |name| match self.files.digest(name, hashes) {
            Ok(digest) => Ok((short_name(name), digest)),
            Err(error) => Err(FrameNetError::at(self.files.label(name))(error)),
        })
    }

    /// One hash for the content of some files, whatever their names and order.
    pub fn content_key(files: &[(String, Digest)]) -> Digest {
        Digest::of_unordered(files.iter().map(|&(_, digest)| digest))
    }

    /// Reads a shard's files in parallel.
    ///
    /// # Errors
    ///
    /// Fails at the first file that cannot be read, is malformed or is over 64 MB.
    pub fn read(&self, shard: u64) -> Result<Reading, FrameNetError> {
        self.read_shard(shard, Words::Kept)
    }

    /// Like [`read`](Self::read), but faster, because every instance's sentence is left empty.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_labels(&self, shard: u64) -> Result<Reading, FrameNetError> {
        self.read_shard(shard, Words::Omitted)
    }

    fn read_shard(&self, shard: u64, words: Words) -> Result<Reading, FrameNetError> {
        let mut all = Reading::default();
        for part in self.each_file(shard, |name| self.read_file(name, words))? {
            all.shard.instances.extend(part.shard.instances);
            all.units.extend(part.units);
            all.core_roles.extend(part.core_roles);
            for (reason, count) in part.dropped {
                *all.dropped.entry(reason).or_default() += count;
            }
        }
        if let Some(senses) = &self.senses {
            senses.regroup(&mut all);
        }
        all.shard.instances.sort_by(|a, b| {
            let (a, b) = (&a.instance, &b.instance);
            (&a.frame, &a.verb, a.id).cmp(&(&b.frame, &b.verb, b.id))
        });
        Ok(all)
    }

    /// The results in file order. The error, too, is the first in that order.
    fn each_file<T: Send>(
        &self,
        shard: u64,
        work: impl Fn(&str) -> Result<T, FrameNetError> + Sync,
    ) -> Result<Vec<T>, FrameNetError> {
        let names = self.shards.get(&shard).map_or(&[][..], Vec::as_slice);
        names.par_iter().map(|name| work(name)).collect::<Vec<_>>().into_iter().collect()
    }

    fn read_file(&self, name: &str, words: Words) -> Result<Reading, FrameNetError> {
        let label = self.files.label(name);
        let mut bytes = Vec::with_capacity(HEAD_BYTES as usize);
        let other = self.files.read(name, |content| {
            content.take(HEAD_BYTES).read_to_end(&mut bytes)?;
            let other = xml::unit_in_head(&String::from_utf8_lossy(&bytes)).filter(|unit| !unit.is_verb);
            if other.is_none() {
                bytes.reserve(USUAL_BYTES);
                content.read_to_end(&mut bytes)?;
            }
            Ok(other)
        });
        match other.map_err(FrameNetError::at(&label))? {
            Some(unit) => Ok(Reading { units: [unit].into(), ..Reading::default() }),
            None => read_bytes(&label, &bytes, words),
        }
    }
}

/// Reads one file, as FrameNet's if its name ends in `.xml`, and else as PropBank's.
///
/// # Errors
///
/// Fails if the file is malformed or over 64 MB.
pub fn read_unit(file: &str, bytes: &[u8]) -> Result<Reading, FrameNetError> {
    read_bytes(file, bytes, Words::Kept)
}

fn read_bytes(file: &str, bytes: &[u8], words: Words) -> Result<Reading, FrameNetError> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(FrameNetError::TooLarge { file: file.into(), megabytes: MAX_BYTES >> 20 });
    }
    let read = if has_extension(file, &["xml"]) { xml::read } else { propbank::read };
    read(file, &text_of(file, bytes), words)
}

fn text_of<'a>(file: &str, bytes: &'a [u8]) -> Cow<'a, str> {
    let decoded = decode(bytes, None);
    if let Some(guess) = decoded.guess {
        tracing::warn!("{file} is not valid UTF-8, and was read as {}", guess.encoding);
    }
    decoded.text
}

/// The first number in a file's name, or 0.
fn id_in(path: &str) -> u64 {
    file_name(path).split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok()).unwrap_or(0)
}

fn file_name(path: &str) -> &str {
    path.rsplit(SEPARATORS).next().unwrap_or(path)
}

/// A file's name within its release.
fn short_name(path: &str) -> String {
    let folder = [UNITS, FULLTEXT, FRAMES].into_iter().find(|folder| release_of(path, folder).is_some());
    folder.map_or_else(|| path.to_owned(), |folder| format!("{folder}/{}", file_name(path)))
}
