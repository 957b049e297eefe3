//! The pipelines and the synthetic sample that the binary carries.

use std::fs;
use std::path::{Path, PathBuf};

use diathesis_artifact::{Digest, write_atomically};
use include_dir::{Dir, File, include_dir};

use crate::error::CliError;

static PIPELINES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/pipelines");
static SAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/sample");

/// The text of the built-in pipeline with this name.
pub(crate) fn pipeline(name: &str) -> Option<&'static str> {
    PIPELINES.get_file(format!("{name}.toml"))?.contents_utf8()
}

pub(crate) fn pipeline_names() -> Vec<&'static str> {
    PIPELINES.files().filter_map(|file| file.path().file_stem()?.to_str()).collect()
}

/// Unpacks the sample under `cache`, mending any file that differs, and gives its folder.
pub(crate) fn sample_folder(cache: &Path) -> Result<PathBuf, CliError> {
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
