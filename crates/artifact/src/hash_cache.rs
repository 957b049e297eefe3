//! Remembers file hashes by size, times and inode, as git does, to spare rehashing.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::{Artifact, ArtifactError, Digest, Format, Versioned, write_atomically};

/// A file changed this recently could change again within one tick of a coarse file-system clock.
const SETTLE_SECONDS: i64 = 2;

/// The change time cannot be set back, so an edit that restores size and modification time still shows, except on
/// Windows, whose stamp has no such time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Stamp {
    size: u64,
    serial: u64,
    modified: (i64, i64),
    changed: (i64, i64),
}

impl Stamp {
    fn of(file: &Metadata) -> Self {
        let diathesis_system::Stamp { serial, modified, changed } = diathesis_system::Stamp::of(file);
        Self { size: file.len(), serial, modified, changed }
    }

    fn has_settled(self) -> bool {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64);
        now - self.changed.0 >= SETTLE_SECONDS
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct Entries {
    by_path: HashMap<u64, (Stamp, Digest)>,
    #[serde(skip)]
    unsaved: bool,
}

impl Versioned for Entries {
    const FORMAT: Format = Format::new("hash-cache", 1);
}

/// Content hashes of files, recomputed only when a file may have changed.
#[derive(Debug)]
pub struct HashCache {
    file: PathBuf,
    entries: Mutex<Entries>,
}

impl HashCache {
    /// Loads the cache kept in `file`. One that is missing or unreadable starts empty.
    pub fn load(file: PathBuf) -> Self {
        let entries = Artifact::open(&file).and_then(|artifact| artifact.unpack()).unwrap_or_default();
        Self { file, entries: Mutex::new(entries) }
    }

    /// The hash of a file's content.
    ///
    /// # Errors
    ///
    /// If the file cannot be read.
    pub fn digest(&self, path: &Path) -> io::Result<Digest> {
        self.derived(path, "", &mut || Digest::of_file(path))
    }

    /// A hash that `compute` derives from a file, such as that of the archive member called `part`.
    ///
    /// # Errors
    ///
    /// If the file is missing, or `compute` fails.
    pub fn derived(
        &self,
        path: &Path,
        part: &str,
        compute: &mut dyn FnMut() -> io::Result<Digest>,
    ) -> io::Result<Digest> {
        let stamp = Stamp::of(&fs::metadata(path)?);
        let key = Digest::of_parts([path.as_os_str().as_encoded_bytes(), part.as_bytes()]).key();
        if let Some(&(_, digest)) = self.entries().by_path.get(&key).filter(|(known, _)| *known == stamp) {
            return Ok(digest);
        }
        let settled = stamp.has_settled();
        let digest = compute()?;
        if settled {
            let mut entries = self.entries();
            entries.by_path.insert(key, (stamp, digest));
            entries.unsaved = true;
        }
        Ok(digest)
    }

    /// Writes the cache back, if it has learnt anything.
    ///
    /// # Errors
    ///
    /// If its file cannot be written.
    pub fn save(&self) -> Result<(), ArtifactError> {
        let mut entries = self.entries();
        if std::mem::take(&mut entries.unsaved) {
            write_atomically(&self.file, Artifact::pack(&*entries)?.bytes())?;
        }
        Ok(())
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
