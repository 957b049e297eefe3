//! Names for inputs that say nothing of the folders above them, which belong in no output.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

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
            return path.display().to_string();
        }
        let last = wildcard.filter(|_| !path.exists()).unwrap_or(parts.len() - 1);
        PathBuf::from_iter(&parts[(last + 1).saturating_sub(kept)..]).display().to_string()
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
            // A command names its paths among other words.
            let whole = short_names(&[&text]).concat();
            *text = Vec::from_iter(whole.split(' ').map(|word| short_names(&[word]).concat())).join(" ");
        }
        Value::Array(items) => items.iter_mut().for_each(shorten_paths),
        Value::Object(fields) => fields.values_mut().for_each(shorten_paths),
        _ => {}
    }
}
