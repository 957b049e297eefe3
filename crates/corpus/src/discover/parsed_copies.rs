//! What `diathesis parse` made of other files of the same input.

use std::cmp::Reverse;
use std::path::Path;

use diathesis_decode::head_text;
use rustc_hash::{FxHashMap, FxHashSet};

use super::twins::{Better, opening_letters};
use crate::contents::first_sentences;
use crate::{ReadOptions, Source};

/// How `parse` names the file that a document comes from.
const MARK: &str = "# meta::file = ";

/// How many files are opened although their names are not those of CoNLL-U.
const MOST_OPENED: usize = 200;

/// Adds each copy to `better`, with a file that it was made from.
pub(super) fn find(sources: &[Source], options: &ReadOptions, better: &mut Better) {
    let parsed: FxHashMap<u64, Vec<String>> =
        suspects(sources).into_iter().filter_map(|source| Some((source.key, origins(source)?))).collect();
    if parsed.is_empty() {
        return;
    }
    let mut originals = FxHashMap::<&str, Vec<&Source>>::default();
    for source in sources.iter().filter(|source| source.size.is_some() && !parsed.contains_key(&source.key)) {
        originals.entry(base(&source.name)).or_default().push(source);
    }
    // A copy under its original's name has replaced that already.
    let replacing: FxHashSet<String> = better.values().cloned().collect();
    let letters = |source| opening_letters(&first_sentences(source, options));
    for copy in sources.iter().filter(|source| !replacing.contains(&source.name)) {
        let Some(names) = parsed.get(&copy.key) else { continue };
        let namesakes = |name: &String| originals.get(base(name)).map_or(&[][..], Vec::as_slice).iter();
        let by_path =
            names.iter().find_map(|name| namesakes(name).find(|source| is_same(name, &source.name)));
        // The folder may have been renamed since.
        let by_text = || {
            let start = letters(copy);
            namesakes(names.first()?).take(20).find(|source| {
                let own = letters(source);
                !own.is_empty() && start.starts_with(&own)
            })
        };
        if let Some(original) = by_path.or_else(by_text) {
            better.insert(copy.key, original.name.clone());
        }
    }
}

/// The files that may be copies: those named as CoNLL-U, and the largest others, since a parse is several times the
/// size of its text.
fn suspects(sources: &[Source]) -> Vec<&Source> {
    let files = sources.iter().filter(|source| sources.len() > 1 && source.size.is_some());
    let (named, mut others): (Vec<_>, Vec<_>) =
        files.partition(|source| base(&source.name).contains(".conll"));
    others.retain(|source| !source.is_slow_to_open());
    others.sort_by_key(|source| Reverse(source.size));
    named.into_iter().chain(others.into_iter().take(MOST_OPENED)).collect()
}

/// The files that the start of a copy names, if it is one.
fn origins(source: &Source) -> Option<Vec<String>> {
    let head = source.open().ok()?.head;
    memchr::memmem::find(&head[..head.len().min(4096)], MARK.as_bytes())?;
    Some(head_text(&head).lines().filter_map(|line| line.strip_prefix(MARK)).map(String::from).collect())
}

fn base(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// Whether two names may be one file's, as seen from different folders.
fn is_same(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(|name| Path::new(name.trim_start_matches(['.', '/'])));
    first.ends_with(second) || second.ends_with(first)
}
