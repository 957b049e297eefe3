//! The zip archives of XML in which office documents and e-books come.

use std::io::{Cursor, Read};

use diathesis_decode::{PastLimit, decode};
use memchr::memmem;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::extract::markup::declared_encoding;
use crate::failure::Failure;
use crate::limits::{DOCUMENT_BYTES, may_expand};

/// Other zip archives do not start with parts of these names.
const NAMES: [&str; 5] =
    ["[Content_Types].xml", "_rels/.rels", "word/", "mimetype", "META-INF/container.xml"];

pub(super) fn recognises(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") && NAMES.iter().any(|name| memmem::find(head, name.as_bytes()).is_some())
}

pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    size: u64,
    expanded: u64,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Failure> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(Failure::damaged)?;
        Ok(Self { archive, size: bytes.len() as u64, expanded: 0 })
    }

    pub fn has(&self, name: &str) -> bool {
        self.archive.index_for_name(name).is_some()
    }

    /// The text of a part, if there is one of this name.
    pub fn part(&mut self, name: &str) -> Result<Option<String>, Failure> {
        let (mut part, mut bytes) = match self.archive.by_name(name) {
            Err(ZipError::FileNotFound) => return Ok(None),
            part => (part.map_err(Failure::damaged)?, Vec::new()),
        };
        // The size that an archive declares need not be true.
        while part.by_ref().take(1 << 20).read_to_end(&mut bytes).map_err(Failure::damaged)? > 0 {
            check_expansion(self.size, self.expanded + bytes.len() as u64)?;
        }
        self.expanded += bytes.len() as u64;
        let declared = declared_encoding(&String::from_utf8_lossy(&bytes[..bytes.len().min(200)]));
        Ok(Some(decode(&bytes, declared).text.into_owned()))
    }

    pub fn required(&mut self, name: &str) -> Result<String, Failure> {
        self.part(name)?.ok_or_else(|| Failure::damaged("a part of it is missing"))
    }
}

/// Fails if a document of `size` bytes may not expand so far.
pub(super) fn check_expansion(size: u64, expanded: u64) -> Result<(), Failure> {
    if expanded <= DOCUMENT_BYTES && may_expand(size, expanded) {
        return Ok(());
    }
    let limit = DOCUMENT_BYTES >> 20;
    let reason =
        format!("it expands past the limit of {limit} MB, or out of all proportion; save it as plain text");
    Err(PastLimit::error(1, reason).into())
}
