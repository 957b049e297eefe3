//! Tar archives, plain or compressed.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use diathesis_decode::Stream;
use rustc_hash::FxHashMap;
use tar::{Archive, EntryType};

use super::compression::{Consumed, counted, is_compressed, start_of};
use super::member::{Listing, Member, tidy};
use super::spool;
use crate::names::escaped;

pub(super) fn recognises(head: &[u8]) -> bool {
    matches!(head.get(257..263), Some(b"ustar\0" | b"ustar ")) && head[..257].contains(&0)
}

pub(super) fn list(path: &Path, cancelled: &dyn Fn() -> bool) -> io::Result<Listing> {
    if is_compressed(&start_of(path)?) {
        entries(spool::unpacked(path, cancelled)?, true)
    } else {
        entries(File::open(path)?, false)
    }
}

fn entries(content: impl Read + Seek, deflated: bool) -> io::Result<Listing> {
    let (mut listing, mut indices) = (Listing::default(), FxHashMap::default());
    for entry in Archive::new(content).entries_with_seek()? {
        let entry = entry?;
        let name = tidy(&escaped(&entry.path_bytes()));
        match entry.header().entry_type() {
            EntryType::Regular | EntryType::Continuous => {
                let (size, start) = (entry.size(), entry.raw_file_position());
                let member = Member { name, size, start, stored_size: size, deflated, checksum: 0 };
                // Tar updates a file by adding it again.
                match indices.insert(member.name.clone(), listing.members.len()) {
                    Some(earlier) => {
                        indices.insert(member.name.clone(), earlier);
                        listing
                            .skipped
                            .push((member.name.clone(), "a later version in the archive replaces it"));
                        listing.members[earlier] = member;
                    }
                    None => listing.members.push(member),
                }
            }
            EntryType::Directory | EntryType::XGlobalHeader => {}
            EntryType::Link | EntryType::Symlink => listing.skipped.push((name, "it is a link")),
            _ => listing.skipped.push((name, "it is not an ordinary file")),
        }
    }
    Ok(listing)
}

pub(super) fn content(path: &Path, member: &Member, consumed: &Consumed) -> io::Result<Stream> {
    fn part(
        mut archive: impl Read + Seek + Send + 'static,
        member: &Member,
        consumed: &Consumed,
    ) -> io::Result<Stream> {
        archive.seek(SeekFrom::Start(member.start))?;
        Ok(counted(archive.take(member.size), Some(member.size), consumed))
    }
    if member.deflated {
        part(spool::unpacked(path, &|| false)?, member, consumed)
    } else {
        part(File::open(path)?, member, consumed)
    }
}
