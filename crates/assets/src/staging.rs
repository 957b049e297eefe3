//! A place to put things together before they are visible.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use tempfile::TempDir;

use crate::{AssetError, Assets};

/// A scratch folder in the cache, and the turn to fetch.
pub(crate) struct Staging {
    folder: TempDir,
    /// The system releases this however the process ends.
    _lock: File,
}

impl Staging {
    /// Waits for any other fetch into this cache, then clears away what interrupted ones left.
    pub fn new(assets: &Assets) -> Result<Self, AssetError> {
        let root = assets.cache.join("partial");
        fs::create_dir_all(&root).map_err(AssetError::at(&root))?;
        let lock_path = assets.cache.join("fetch.lock");
        let lock = File::options().append(true).create(true).open(&lock_path);
        let lock = lock.map_err(AssetError::at(&lock_path))?;
        let alone = match lock.try_lock() {
            Ok(()) => true,
            Err(TryLockError::WouldBlock) => {
                (assets.tell)("Waiting for another diathesis to finish fetching");
                lock.lock().is_ok()
            }
            // Some cluster file systems have no locks. Fetches are then repeated, but still safe.
            Err(TryLockError::Error(_)) => false,
        };
        for leftover in fs::read_dir(&root).into_iter().flatten().flatten().filter(|_| alone) {
            let _ = fs::remove_dir_all(leftover.path());
        }
        Ok(Self { folder: tempfile::tempdir_in(&root).map_err(AssetError::at(&root))?, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Moves a finished file or folder into place. A folder that someone else has put there first stands.
pub(crate) fn publish(from: &Path, to: &Path) -> Result<(), AssetError> {
    let parent = to.parent().unwrap_or(to);
    fs::create_dir_all(parent).map_err(AssetError::at(parent))?;
    match fs::rename(from, to) {
        Err(error) if error.kind() == std::io::ErrorKind::DirectoryNotEmpty => Ok(()),
        outcome => outcome.map_err(AssetError::at(to)),
    }
}
