//! A place to put things together before they are visible.

use std::fs::{self, File};
use std::path::Path;

use diathesis_system::rename;
use tempfile::TempDir;

use crate::lock::lock;
use crate::{AssetError, Assets, Download};

/// A scratch folder in the cache, and the turn to fetch.
pub(crate) struct Staging {
    folder: TempDir,
    /// The system releases this however the process ends.
    _lock: File,
    alone: bool,
}

impl Staging {
    /// Waits for any other fetch into this cache, then clears away what interrupted ones left.
    /// Without locks, fetches are repeated, but still safe.
    pub fn new(assets: &Assets) -> Result<Self, AssetError> {
        let root = assets.cache.join("partial");
        fs::create_dir_all(&root).map_err(AssetError::at(&root))?;
        let (lock, alone) = lock(assets, &assets.cache.join("fetch.lock"))?;
        for leftover in fs::read_dir(&root).into_iter().flatten().flatten().filter(|_| alone) {
            let _ = fs::remove_dir_all(leftover.path());
        }
        Ok(Self { folder: tempfile::tempdir_in(&root).map_err(AssetError::at(&root))?, _lock: lock, alone })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Downloads into this folder, but keeps an unfinished part where the next fetch will find it.
    pub fn download(&self, assets: &Assets, download: &Download, to: &Path) -> Result<(), AssetError> {
        if !self.alone {
            return assets.download(download, to);
        }
        let kept = assets.cache.join("downloads").join(download.name());
        assets.download(download, &kept)?;
        rename(&kept, to).map_err(AssetError::at(&kept))
    }
}

/// Moves a finished file or folder into place. A folder that someone else has put there first stands.
pub(crate) fn publish(from: &Path, to: &Path) -> Result<(), AssetError> {
    let parent = to.parent().unwrap_or(to);
    fs::create_dir_all(parent).map_err(AssetError::at(parent))?;
    match rename(from, to) {
        Err(_) if from.is_dir() && to.is_dir() => Ok(()),
        outcome => outcome.map_err(AssetError::at(to)),
    }
}
