//! The first step from a file to sentences: finding its bytes, and undoing archives and compression.

mod any_path;
mod compression;
mod location;
mod member;
mod spool;
mod tar;
mod zip;

use std::io;
use std::path::Path;

pub(crate) use location::Location;
pub(crate) use member::{Listing, Member};

/// A kind of archive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Archive {
    Zip,
    Tar,
}

impl Archive {
    /// The kind of archive that a file is, by its content.
    pub fn of(path: &Path) -> Option<Self> {
        let start = compression::start_of(path).ok()?;
        if zip::recognises(&start) {
            Some(Self::Zip)
        } else if compression::is_compressed(&start) {
            tar::recognises(&Location::File(path.to_owned()).open(None).ok()?.head).then_some(Self::Tar)
        } else {
            tar::recognises(&start).then_some(Self::Tar)
        }
    }

    /// Its files, by name. The listing fails as interrupted once `cancelled` says so.
    pub fn list(self, path: &Path, cancelled: &dyn Fn() -> bool) -> io::Result<Listing> {
        let mut listing = match self {
            Self::Zip => zip::list(path)?,
            Self::Tar => tar::list(path, cancelled)?,
        };
        listing.members.sort_by(|a, b| Path::new(&a.name).cmp(Path::new(&b.name)));
        Ok(listing)
    }
}
