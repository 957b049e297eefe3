//! Gzip, zstd, xz and bzip2, which a stream's first bytes give away.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bzip2::read::MultiBzDecoder;
use diathesis_decode::{Opened, Stream};
use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;

use crate::limits::{EXPANSION_FACTOR, XZ_MEMORY_BYTES, may_expand};

/// A running count of the bytes taken from the disk.
pub(super) type Consumed = Arc<AtomicU64>;

/// The content without its compression, if it has any.
pub(super) fn decompressed(stored: Stream, consumed: Consumed) -> io::Result<Opened> {
    let opened = Opened::new(stored)?;
    match decompressor(&opened.head) {
        Some(decompress) => Opened::new(guarded(decompress(opened.whole())?, consumed)),
        None => Ok(opened),
    }
}

type Decompressor = fn(Stream) -> io::Result<Stream>;

fn decompressor(head: &[u8]) -> Option<Decompressor> {
    Some(match head {
        [0x1f, 0x8b, ..] => |stream| Ok(Box::new(MultiGzDecoder::new(stream))),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            |stream| Ok(Box::new(zstd::Decoder::new(stream)?))
        }
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => |stream| {
            Ok(Box::new(XzReader::new_mem_limit(BufReader::new(stream), true, XZ_MEMORY_BYTES >> 10)))
        },
        // After the block size comes the start of a block, or of the end.
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, ..] | [b'B', b'Z', b'h', b'1'..=b'9', 0x17, 0x72, ..] => {
            |stream| Ok(Box::new(MultiBzDecoder::new(stream)))
        }
        _ => return None,
    })
}

pub(super) fn is_compressed(head: &[u8]) -> bool {
    decompressor(head).is_some()
}

/// Enough of a file to tell any archive or compression.
pub(super) fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::with_capacity(512);
    File::open(path)?.take(512).read_to_end(&mut start)?;
    Ok(start)
}

pub(super) fn too_large() -> io::Error {
    let reason =
        format!("it expands past the limit of {EXPANSION_FACTOR} times its size; if it is sound, unpack it");
    io::Error::new(io::ErrorKind::FileTooLarge, reason)
}

/// A stream that adds to `consumed`, and fails if it ends before `size` bytes.
pub(super) fn counted(inner: impl Read + Send + 'static, size: Option<u64>, consumed: &Consumed) -> Stream {
    Box::new(Counted { inner, size: size.unwrap_or_default(), consumed: Arc::clone(consumed) })
}

struct Counted<R> {
    inner: R,
    size: u64,
    consumed: Consumed,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        let before = self.consumed.fetch_add(length as u64, Ordering::Relaxed);
        if length == 0 && !buffer.is_empty() && before < self.size {
            let size = self.size;
            return Err(io::Error::other(format!(
                "it ends after {before} of its {size} bytes, so it changed during the run or is cut short; run again"
            )));
        }
        Ok(length)
    }
}

/// Stops a decompressor as soon as its output is out of proportion to its input so far.
pub(super) fn guarded(inner: impl Read + Send + 'static, consumed: Consumed) -> Stream {
    Box::new(Guarded { inner, consumed, produced: 0 })
}

struct Guarded<R> {
    inner: R,
    consumed: Consumed,
    produced: u64,
}

impl<R: Read> Read for Guarded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer).map_err(|cause| match cause.kind() {
            io::ErrorKind::UnexpectedEof => {
                io::Error::other("it ends in the middle of its compressed data; copy or download it again")
            }
            _ => cause,
        })?;
        self.produced += length as u64;
        if may_expand(self.consumed.load(Ordering::Relaxed), self.produced) {
            Ok(length)
        } else {
            Err(too_large())
        }
    }
}
