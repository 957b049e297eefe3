//! An immutable file of answers, sorted by key.
//!
//! ```text
//! file   = MAGIC block* index  length of the index (u64)
//! block  = (key (u128)  length (u32)  answer)*  checksum (u64)
//! index  = (first key of a block (u128)  its offset (u64))*  checksum (u64)
//! ```
//!
//! Numbers are little-endian. Only the index is held in memory: 24 bytes for each 16 kB.

use std::fs::{File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::Path;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::Key;

const MAGIC: &[u8] = b"diathesis parses 1\n";
/// Holds the version, so that no release reads or merges the files of another format.
pub(super) const EXTENSION: &str = "parses1";
const BLOCK: usize = 16 << 10;

pub(super) struct Segment {
    file: File,
    /// The first key and the offset of each block.
    index: Vec<(Key, u64)>,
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
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let end = file.metadata()?.len().checked_sub(8).ok_or_else(damaged)?;
        let mut length = [0; 8];
        file.read_exact_at(&mut length, end)?;
        let size = end.checked_sub(u64::from_le_bytes(length)).ok_or_else(damaged)?;
        let bytes = read_checked(&file, size, end)?;
        let index = bytes.chunks(24).filter_map(|entry| {
            Some((Key::from_le_bytes(*entry.first_chunk()?), u64::from_le_bytes(*entry.last_chunk()?)))
        });
        Ok(Self { file, index: index.collect(), size })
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
    records: impl Iterator<Item = io::Result<(Key, A)>>,
    durable: bool,
) -> io::Result<String> {
    std::fs::create_dir_all(folder)?;
    // The umask, not tempfile's private default, decides who may share the cache.
    let file = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    let mut out = BufWriter::new(file.as_file());
    out.write_all(MAGIC)?;
    let mut hasher = Xxh3::new();
    let mut seal = |bytes: &mut Vec<u8>| {
        let checksum = xxh3_64(bytes).to_le_bytes();
        hasher.update(&checksum);
        bytes.extend(checksum);
        out.write_all(bytes).map(|()| std::mem::take(bytes).len() as u64)
    };
    let (mut block, mut index, mut offset) = (Vec::new(), Vec::new(), MAGIC.len() as u64);
    let mut records = records.peekable();
    while let Some(record) = records.next() {
        let (key, answer) = record?;
        if block.is_empty() {
            index.extend(key.to_le_bytes());
            index.extend(offset.to_le_bytes());
        }
        block.extend(key.to_le_bytes());
        block.extend((answer.as_ref().len() as u32).to_le_bytes());
        block.extend(answer.as_ref());
        if block.len() >= BLOCK || records.peek().is_none() {
            offset += seal(&mut block)?;
        }
    }
    let length = seal(&mut index)?;
    out.write_all(&length.to_le_bytes())?;
    out.flush()?;
    drop(out);
    if durable {
        file.as_file().sync_all()?;
    }
    let name = format!("{:032x}.{EXTENSION}", hasher.digest128());
    file.persist(folder.join(&name))?;
    Ok(name)
}
