use std::fs;
use std::io::Write;
use std::path::Path;

use crate::ArtifactError;

/// Writes a file so that readers see the old content or the new, never a part. Makes the folder if needed.
///
/// A kill can leave a hidden `.tmp` file beside it. Nothing is synced to disk: whoever reads an
/// artifact checks its hash, and rebuilds one that a power cut has damaged.
///
/// # Errors
///
/// If the folder or the file cannot be written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), ArtifactError> {
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(ArtifactError::at(folder))?;
    diathesis_system::temporary_file_in(folder)
        .and_then(|mut file| {
            file.as_file_mut().write_all(bytes)?;
            diathesis_system::persist(file, path)
        })
        .map_err(ArtifactError::at(path))
}
