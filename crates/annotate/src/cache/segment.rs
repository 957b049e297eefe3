//! An immutable file of answers, sorted by key.
//!
//! ```text
//! file   = magic block* index  length of the index (u64)
//! block  = (key (u128)  length (u32)  answer)*  checksum (u64)
//! index  = (first key of a block (u128)  its offset (u64))*  checksum (u64)
//! ```
//!
//! Numbers are little-endian. Only the index is held in memory. In [`Format::Packed`], a filter's words
//! (u64) and their number (u64) stand before the index's checksum.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use diathesis_system::{FileExt, persist, temporary_file_in};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::filter::Filter;
use super::key::Key;

/// How a parser's answers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    /// As text, which suits any labels.
    Text,
    /// Packed and behind a filter, for a parser that is fast enough to make millions.
    Packed,
}

impl Format {
    fn magic(self) -> &'static [u8] {
        match self {
            Self::Text => b"diathesis parses 1\n",
            Self::Packed => b"diathesis parses 2\n",
        }
    }

    /// Holds the version, so that no release reads or merges the files of another format.
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Text => "parses1",
            Self::Packed => "parses2",
        }
    }

    fn block_size(self) -> usize {
        match self {
            Self::Text => 16 << 10,
            Self::Packed => 8 << 10,
        }
    }
}

pub(super) struct Segment {
    file: File,
    /// The first key and the offset of each block.
    index: Vec<(Key, u64)>,
    pub filter: Filter,
    /// Where the blocks end.
    pub size: u64,
}

fn damaged() -> io::Error {
    io::ErrorKind::InvalidData.into()
}

/// The bytes from `start` to `end`, less the checksum that ends them.
fn read_checked(file: &File, start: u64, end: u64) -> io::Result<Vec<u8>> {
    let length = end.checked_sub(start).filter(|length| *length < 1 << 28).ok_or_else(damaged)?;
    let mut bytes = vec![0; length as usize];
    file.read_exact_at(&mut bytes, start)?;
    let (content, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    if xxh3_64(content) != u64::from_le_bytes(*checksum) {
        return Err(damaged());
    }
    bytes.truncate(content.len());
    Ok(bytes)
}

/// An index's entries, and the filter after them.
fn split_filter(index: &[u8]) -> Option<(&[u8], Filter)> {
    let (rest, words) = index.split_last_chunk()?;
    let length = usize::try_from(u64::from_le_bytes(*words)).ok()?.checked_mul(8)?;
    let (entries, filter) = rest.split_at(rest.len().checked_sub(length)?);
    Some((entries, Filter(filter.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect())))
}

/// The keys and answers in a block.
fn records(mut block: &[u8]) -> impl Iterator<Item = (Key, &[u8])> {
    std::iter::from_fn(move || {
        let (key, rest) = block.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let (answer, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        block = rest;
        Some((Key::from_le_bytes(*key), answer))
    })
}

impl Segment {
    /// Fails with `InvalidData` if the index is damaged.
    pub fn open(path: &Path, format: Format) -> io::Result<Self> {
        let file = File::open(path)?;
        let end = file.metadata()?.len().checked_sub(8).ok_or_else(damaged)?;
        let mut length = [0; 8];
        file.read_exact_at(&mut length, end)?;
        let size = end.checked_sub(u64::from_le_bytes(length)).ok_or_else(damaged)?;
        let bytes = read_checked(&file, size, end)?;
        let (entries, filter) = match format {
            Format::Text => (&bytes[..], Filter::default()),
            Format::Packed => split_filter(&bytes).ok_or_else(damaged)?,
        };
        let index = entries.chunks(24).filter_map(|entry| {
            Some((Key::from_le_bytes(*entry.first_chunk()?), u64::from_le_bytes(*entry.last_chunk()?)))
        });
        Ok(Self { file, index: index.collect(), filter, size })
    }

    /// A damaged block reads as empty, so its sentences are parsed again.
    fn block(&self, number: usize) -> io::Result<Vec<u8>> {
        let end = self.index.get(number + 1).map_or(self.size, |&(_, offset)| offset);
        match read_checked(&self.file, self.index[number].1, end) {
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Ok(Vec::new()),
            outcome => outcome,
        }
    }

    /// Calls `found` for each of the sorted keys that is here. No block is read twice.
    pub fn find(&self, keys: &[Key], mut found: impl FnMut(Key, &[u8])) -> io::Result<()> {
        let block_of = |key: &Key| self.index.partition_point(|(first, _)| first <= key).checked_sub(1);
        let keys: Vec<Key> = keys.iter().copied().filter(|key| self.filter.may_hold(*key)).collect();
        for keys in keys.chunk_by(|a, b| block_of(a) == block_of(b)) {
            let Some(number) = block_of(&keys[0]) else { continue };
            for (key, answer) in records(&self.block(number)?) {
                if keys.binary_search(&key).is_ok() {
                    found(key, answer);
                }
            }
        }
        Ok(())
    }

    /// Every record in order, a block at a time.
    pub fn scan(&self) -> impl Iterator<Item = io::Result<(Key, Vec<u8>)>> {
        (0..self.index.len()).flat_map(|number| match self.block(number) {
            Ok(block) => records(&block).map(|(key, answer)| Ok((key, answer.to_vec()))).collect(),
            Err(error) => vec![Err(error)],
        })
    }
}

/// Writes records that come in key order, and publishes the file under a hash of its content, which
/// it returns. A failure leaves nothing behind. `durable` waits for the disk.
pub(super) fn write<A: AsRef<[u8]>>(
    folder: &Path,
    format: Format,
    most_records: usize,
    records: impl Iterator<Item = io::Result<(Key, A)>>,
    durable: bool,
) -> io::Result<String> {
    std::fs::create_dir_all(folder)?;
    let file = temporary_file_in(folder)?;
    let mut out = BufWriter::new(file.as_file());
    out.write_all(format.magic())?;
    let mut filter = Filter::with_room_for(if format == Format::Packed { most_records } else { 0 });
    let mut hasher = Xxh3::new();
    let mut seal = |bytes: &mut Vec<u8>| {
        let checksum = xxh3_64(bytes).to_le_bytes();
        hasher.update(&checksum);
        bytes.extend(checksum);
        out.write_all(bytes).map(|()| std::mem::take(bytes).len() as u64)
    };
    let (mut block, mut index, mut offset) = (Vec::new(), Vec::new(), format.magic().len() as u64);
    let mut records = records.peekable();
    while let Some(record) = records.next() {
        let (key, answer) = record?;
        if block.is_empty() {
            index.extend(key.to_le_bytes());
            index.extend(offset.to_le_bytes());
        }
        filter.insert(key);
        block.extend(key.to_le_bytes());
        block.extend((answer.as_ref().len() as u32).to_le_bytes());
        block.extend(answer.as_ref());
        if block.len() >= format.block_size() || records.peek().is_none() {
            offset += seal(&mut block)?;
        }
    }
    if format == Format::Packed {
        index.extend(filter.0.iter().chain([&(filter.0.len() as u64)]).flat_map(|word| word.to_le_bytes()));
    }
    let length = seal(&mut index)?;
    out.write_all(&length.to_le_bytes())?;
    out.flush()?;
    drop(out);
    if durable {
        file.as_file().sync_all()?;
    }
    let name = format!("{:032x}.{}", hasher.digest128(), format.extension());
    persist(file, &folder.join(&name))?;
    Ok(name)
}
