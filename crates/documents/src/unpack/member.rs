//! The files in an archive.

use serde::{Deserialize, Serialize};

/// A file in an archive, and where its bytes lie.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Member {
    /// Its path, which no other member of the archive has.
    pub name: String,
    pub size: u64,
    pub(super) start: u64,
    pub(super) stored_size: u64,
    /// Whether the member is compressed, in a zip; whether the whole archive is, in a tar.
    pub(super) deflated: bool,
    pub(super) checksum: u32,
}

/// What an archive holds.
#[derive(Debug, Default)]
pub(crate) struct Listing {
    pub members: Vec<Member>,
    /// The entries that are not read, each with the reason.
    pub skipped: Vec<(String, &'static str)>,
}

/// A member's name as a relative path with `/` between its parts.
pub(super) fn tidy(name: &str) -> String {
    name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect::<Vec<_>>().join("/")
}
