//! Zip archives. The directory is read once; each member is then streamed from its own offset.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use diathesis_decode::Stream;
use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use rustc_hash::{FxHashMap, FxHashSet};
use zip::CompressionMethod;
use zip::unstable::read::ZipIterable;

use super::compression::{Consumed, counted, guarded, too_large};
use super::member::{Listing, Member, tidy};
use crate::limits::may_expand;

/// The fixed part of the header before each member. It ends in the lengths of the two parts that follow.
const HEADER_BYTES: usize = 30;

pub(super) fn recognises(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04")
}

/// Goes through the directory entry by entry, since an index by name would keep one of two namesakes.
pub(super) fn list(path: &Path) -> io::Result<Listing> {
    let file = File::open(path)?;
    let archive_size = file.metadata()?.len();
    let mut archive = ZipIterable::try_new(BufReader::new(file), Default::default())?;
    let (mut listing, mut total) = (Listing::default(), 0_u64);
    for entry in archive.files()? {
        let entry = entry?;
        let name = tidy(&entry.name()?);
        if !entry.is_file() {
            listing.skipped.extend(entry.is_symlink().then_some((name, "it is a link")));
            continue;
        }
        let deflated = entry.compression() == CompressionMethod::Deflated;
        if entry.encrypted() || !(deflated || entry.compression() == CompressionMethod::Stored) {
            return Err(io::Error::other(format!("{name} is encrypted or not deflated; unpack the archive")));
        }
        total = total.saturating_add(entry.size());
        let (size, stored_size, checksum) = (entry.size(), entry.compressed_size(), entry.crc32());
        listing.members.push(Member {
            name,
            size,
            start: entry.header_start(),
            stored_size,
            deflated,
            checksum,
        });
    }
    if !may_expand(archive_size, total) {
        return Err(too_large());
    }
    number_namesakes(&mut listing.members);
    Ok(listing)
}

/// The second `a.txt` becomes `a (2).txt`.
fn number_namesakes(members: &mut [Member]) {
    let mut taken: FxHashSet<String> = members.iter().map(|member| member.name.clone()).collect();
    let mut copies = FxHashMap::<String, usize>::default();
    for member in members {
        let name = member.name.clone();
        let copy = copies.entry(name.clone()).and_modify(|copy| *copy += 1).or_insert(1);
        let base = name.rfind('/').map_or(0, |slash| slash + 1);
        let (stem, ending) = name.split_at(name[base..].find('.').map_or(name.len(), |dot| base + dot));
        while *copy > 1 {
            member.name = format!("{stem} ({copy}){ending}");
            if taken.insert(member.name.clone()) {
                break;
            }
            *copy += 1;
        }
    }
}

pub(super) fn content(path: &Path, member: &Member, consumed: &Consumed) -> io::Result<Stream> {
    let (mut file, mut header) = (File::open(path)?, [0; HEADER_BYTES]);
    file.seek(SeekFrom::Start(member.start))?;
    file.read_exact(&mut header)?;
    let length = |at: usize| i64::from(u16::from_le_bytes([header[at], header[at + 1]]));
    file.seek(SeekFrom::Current(length(HEADER_BYTES - 4) + length(HEADER_BYTES - 2)))?;
    let stored = counted(file.take(member.stored_size), None, consumed);
    let content: Stream = if member.deflated { Box::new(DeflateDecoder::new(stored)) } else { stored };
    let checked = Checked { content: CrcReader::new(content.take(member.size)), checksum: member.checksum };
    Ok(guarded(checked, Arc::clone(consumed)))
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
