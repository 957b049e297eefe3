//! Taking turns with other processes.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::settings::CANCEL_INTERVAL;
use crate::{AssetError, Assets};

/// Opens a file and waits for its lock. Says whether it has the lock: some cluster file systems have none.
pub(crate) fn lock(assets: &Assets, path: &Path) -> Result<(File, bool), AssetError> {
    let file = diathesis_system::open_to_lock(path).map_err(AssetError::at(path))?;
    let mut noted = false;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok((file, true)),
            Err(TryLockError::Error(_)) => return Ok((file, false)),
            Err(TryLockError::WouldBlock) if !std::mem::replace(&mut noted, true) => {
                assets.note("Waiting for another diathesis to finish fetching");
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(CANCEL_INTERVAL),
        }
        assets.check_cancelled()?;
    }
}
