//! Compressed tar archives, unpacked once into a temporary file so that their members can be read in any order.
//!
//! The file has no name, so the system removes it when the process ends, however it ends.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use diathesis_system::{FileExt, TEMPORARY_VARIABLE};

use super::compression::{Consumed, counted, decompressed};

static SPOOL: Mutex<Option<Spool>> = Mutex::new(None);

/// One file serves all archives, since a corpus may have more of them than a process may open.
struct Spool {
    file: Arc<File>,
    end: u64,
    /// Where each archive lies, by its path, size and time.
    archives: BTreeMap<(PathBuf, u64, SystemTime), Range<u64>>,
}

/// The bytes of one archive in the spool.
pub(super) struct Unpacked {
    file: Arc<File>,
    bytes: Range<u64>,
    position: u64,
}

/// The archive at `path` without its compression.
pub(super) fn unpacked(path: &Path, cancelled: &dyn Fn() -> bool) -> io::Result<Unpacked> {
    let metadata = path.metadata()?;
    let key = (path.to_owned(), metadata.len(), metadata.modified()?);
    let mut spool = SPOOL.lock().unwrap_or_else(PoisonError::into_inner);
    let spool = match &mut *spool {
        Some(spool) => spool,
        none => {
            let file = Arc::new(tempfile::tempfile().map_err(no_room)?);
            none.insert(Spool { file, end: 0, archives: BTreeMap::new() })
        }
    };
    let bytes = match spool.archives.get(&key) {
        Some(bytes) => bytes.clone(),
        None => {
            let added = spool.add(path, metadata.len(), cancelled);
            let bytes = added.inspect_err(|_| _ = spool.file.set_len(spool.end))?;
            spool.archives.entry(key).or_insert(bytes).clone()
        }
    };
    Ok(Unpacked { file: Arc::clone(&spool.file), bytes, position: 0 })
}

impl Spool {
    fn add(&mut self, path: &Path, size: u64, cancelled: &dyn Fn() -> bool) -> io::Result<Range<u64>> {
        let consumed = Consumed::default();
        let stored = counted(File::open(path)?, Some(size), &consumed);
        let mut content = decompressed(stored, consumed)?.whole();
        let (mut buffer, mut end) = (vec![0; 1 << 18], self.end);
        while !cancelled() {
            let length = content.read(&mut buffer)?;
            if length == 0 {
                return Ok(std::mem::replace(&mut self.end, end)..end);
            }
            self.file.write_all_at(&buffer[..length], end).map_err(no_room)?;
            end += length as u64;
        }
        Err(io::ErrorKind::Interrupted.into())
    }
}

fn no_room(cause: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    io::Error::other(format!(
        "it cannot be unpacked in {}: {cause}; set {TEMPORARY_VARIABLE}, or unpack it",
        folder.display()
    ))
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.bytes.start.saturating_add(self.position).min(self.bytes.end);
        let most = (self.bytes.end - start).min(buffer.len() as u64) as usize;
        let length = self.file.read_at(&mut buffer[..most], start)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Unpacked {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => (self.bytes.end - self.bytes.start).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
