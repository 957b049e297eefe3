//! Zip archives. The directory is read once; each member is then streamed from its own offset.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use serde::{Deserialize, Serialize};
use zip::{CompressionMethod, ZipArchive};

use crate::limits::{EXPANSION_FACTOR, may_expand};

/// A file in an archive.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Member {
    pub name: String,
    pub size: u64,
    pub start: u64,
    stored_size: u64,
    deflated: bool,
    checksum: u32,
}

/// Whether a file starts as zip archives do.
pub(super) fn is_archive(path: &Path) -> bool {
    let mut magic = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok() && magic == *b"PK\x03\x04"
}

/// The files in an archive, by name.
pub(super) fn members(path: &Path) -> io::Result<Vec<Member>> {
    let file = File::open(path)?;
    let archive_size = file.metadata()?.len();
    let mut archive = ZipArchive::new(BufReader::new(file))?;
    let (mut members, mut total) = (Vec::new(), 0_u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        if !entry.is_file() {
            continue;
        }
        let name = entry.name()?.replace('\\', "/");
        let deflated = entry.compression() == CompressionMethod::Deflated;
        let readable = !entry.encrypted() && (deflated || entry.compression() == CompressionMethod::Stored);
        let Some(start) = entry.data_start().filter(|_| readable) else {
            return Err(io::Error::other(format!("{name} is encrypted or not deflated; unpack the archive")));
        };
        total = total.saturating_add(entry.size());
        let (size, stored_size, checksum) = (entry.size(), entry.compressed_size(), entry.crc32());
        members.push(Member { name, size, start, stored_size, deflated, checksum });
    }
    if !may_expand(archive_size, total) {
        return Err(too_large());
    }
    members.sort_by(|a, b| Path::new(&a.name).cmp(Path::new(&b.name)));
    Ok(members)
}

pub(super) fn too_large() -> io::Error {
    let reason =
        format!("it expands past the limit of {EXPANSION_FACTOR} times its size; if it is sound, unpack it");
    io::Error::new(io::ErrorKind::FileTooLarge, reason)
}

impl Member {
    /// The member's content, given the archive's bytes from [`Member::start`] on.
    pub fn content(&self, archive: impl Read + Send + 'static) -> impl Read + Send + 'static {
        let stored = archive.take(self.stored_size);
        let content: Box<dyn Read + Send> =
            if self.deflated { Box::new(DeflateDecoder::new(stored)) } else { Box::new(stored) };
        Checked { content: CrcReader::new(content.take(self.size)), checksum: self.checksum }
    }
}

struct Checked<R> {
    content: CrcReader<R>,
    checksum: u32,
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.content.read(buffer)? {
            0 if !buffer.is_empty() && self.content.crc().sum() != self.checksum => {
                Err(io::Error::other("its checksum does not match, so the archive is damaged"))
            }
            length => Ok(length),
        }
    }
}
