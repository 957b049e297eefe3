//! The synthetic sample that the library carries.

use std::fs;
use std::path::{Path, PathBuf};

use diathesis_artifact::{Digest, write_atomically};
use diathesis_builtin::{Dir, File, SAMPLE};

use crate::error::Result;

/// Unpacks the sample under `cache`, mending any file that differs, and gives its folder.
pub(crate) fn folder(cache: &Path) -> Result<PathBuf> {
    let files = files_under(&SAMPLE);
    let parts = files.iter().flat_map(|file| [file.path().as_os_str().as_encoded_bytes(), file.contents()]);
    let folder = cache.join("sample").join(Digest::of_parts(parts).short());
    for file in files {
        let path = folder.join(file.path());
        if !fs::read(&path).is_ok_and(|bytes| bytes == file.contents()) {
            write_atomically(&path, file.contents())?;
        }
    }
    Ok(folder)
}

fn files_under<'a>(folder: &'a Dir<'a>) -> Vec<&'a File<'a>> {
    folder.files().chain(folder.dirs().flat_map(files_under)).collect()
}
