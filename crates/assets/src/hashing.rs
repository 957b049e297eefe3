//! Checksums as they are published: in hexadecimal.

use std::io::{self, Read};

use sha2::Digest;

pub(crate) fn hash_of<H: Digest>(mut source: impl Read) -> io::Result<String> {
    let (mut hasher, mut chunk) = (H::new(), vec![0; 1 << 16]);
    while let length @ 1.. = source.read(&mut chunk)? {
        hasher.update(&chunk[..length]);
    }
    Ok(hexadecimal(&hasher.finalize()))
}

pub(crate) fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
