//! The pipelines that the library carries.

use diathesis_builtin::PIPELINES;

/// The text of the built-in pipeline with this name.
pub(crate) fn text(name: &str) -> Option<&'static str> {
    PIPELINES.get_file(format!("{name}.toml"))?.contents_utf8()
}

pub(crate) fn names() -> Vec<&'static str> {
    PIPELINES.files().filter_map(|file| file.path().file_stem()?.to_str()).collect()
}
