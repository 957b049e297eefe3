//! Serde for paths that need not be UTF-8, as the names in old archives often are not.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Deserialize)]
#[serde(untagged)]
enum Spelling {
    Text(PathBuf),
    Bytes(OsString),
}

pub(super) fn serialize<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() && path.to_str().is_none() {
        path.as_os_str().serialize(serializer)
    } else {
        path.serialize(serializer)
    }
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PathBuf, D::Error> {
    if !deserializer.is_human_readable() {
        return PathBuf::deserialize(deserializer);
    }
    Ok(match Spelling::deserialize(deserializer)? {
        Spelling::Text(path) => path,
        Spelling::Bytes(path) => path.into(),
    })
}
