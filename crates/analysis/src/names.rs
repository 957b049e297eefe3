//! Names for inputs that say nothing of the folders above them, which belong in no output.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use diathesis_system::slashed;
use serde_json::Value;

/// The name of each input. An absolute path keeps its last part, or as many as tell it from the others.
///
/// A pattern keeps all from its first wildcard. A path that leads nowhere stays whole, for the error to show.
pub fn short_names(inputs: &[impl AsRef<Path>]) -> Vec<String> {
    let shorten = |path: &Path, kept: usize| {
        let parts = Vec::from_iter(path.components().filter(|part| matches!(part, Component::Normal(_))));
        let wildcard =
            parts.iter().position(|part| part.as_os_str().to_string_lossy().contains(['*', '?', '[']));
        let is_found = || path.exists() || wildcard.is_some() || path.ancestors().any(Path::is_file);
        if !path.is_absolute() || parts.is_empty() || !is_found() {
            return slashed(path);
        }
        let last = wildcard.filter(|_| !path.exists()).unwrap_or(parts.len() - 1);
        slashed(PathBuf::from_iter(&parts[(last + 1).saturating_sub(kept)..]))
    };
    let paths: HashSet<&Path> = inputs.iter().map(AsRef::as_ref).collect();
    let deepest = paths.iter().map(|path| path.components().count()).max().unwrap_or_default();
    let tells_apart = |&kept: &usize| {
        paths.iter().map(|path| shorten(path, kept)).collect::<HashSet<_>>().len() == paths.len()
    };
    let kept = (1..deepest).find(tells_apart).unwrap_or(1);
    inputs.iter().map(|input| shorten(input.as_ref(), kept)).collect()
}

/// Shortens each absolute path among some options.
pub fn shorten_paths(options: &mut Value) {
    match options {
        Value::String(text) => {
            // In other text, a backslash is no separator.
            let is_path = |text: &str| Path::new(text).is_absolute() || Path::new(text).exists();
            let short =
                |text: &str| if is_path(text) { short_names(&[text]).concat() } else { text.to_owned() };
            // A command names its paths among other words.
            *text = Vec::from_iter(short(text).split(' ').map(short)).join(" ");
        }
        Value::Array(items) => items.iter_mut().for_each(shorten_paths),
        Value::Object(fields) => fields.values_mut().for_each(shorten_paths),
        _ => {}
    }
}
