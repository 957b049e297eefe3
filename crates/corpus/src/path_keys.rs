//! Metadata from the parts of a file's path.

use std::collections::{BTreeMap, HashSet};
use std::str::FromStr;

use diathesis_documents::Source;
use diathesis_sentence::{Metadata, composed};
use serde::{Deserialize, Serialize};

use crate::CorpusError;

/// The longest template, in bytes.
const LONGEST: usize = 500;

/// A path with keys in braces, as in `{year}/{month}/*`. A key and `*` stay within one part of the path, and `**` does not.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PathKeys {
    text: String,
    pieces: Vec<Piece>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Piece {
    Letter(char),
    Key(String),
    Star,
    /// `**/`: any folders, or none.
    Folders,
    /// Any other `**`.
    Anything,
}

/// Text that is no template of a path.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` {problem}; write a file's path with keys in braces, as in {{year}}/{{month}}/*")]
pub struct BadPathKeys {
    text: String,
    problem: &'static str,
}

impl FromStr for PathKeys {
    type Err = BadPathKeys;

    fn from_str(typed: &str) -> Result<Self, BadPathKeys> {
        let refuse = |problem| BadPathKeys { text: typed.chars().take(LONGEST).collect(), problem };
        if typed.len() > LONGEST {
            return Err(refuse("is too long"));
        }
        let text = composed(typed.trim().replace('\\', "/"));
        let (mut rest, mut pieces) = (text.trim_start_matches("./"), Vec::new());
        while let Some(first) = rest.chars().next() {
            let (piece, length) = match first {
                '{' => {
                    let key = rest[1..].split_once('}').map(|(key, _)| key);
                    let key = key.filter(|key| !key.trim().is_empty() && !key.contains(['{', '/', ',']));
                    let key = key.ok_or_else(|| refuse("has a brace that holds no key"))?;
                    (Piece::Key(key.trim().to_owned()), key.len() + 2)
                }
                '*' if rest.starts_with("**/") => (Piece::Folders, 3),
                '*' if rest.starts_with("**") => (Piece::Anything, 2),
                '*' => (Piece::Star, 1),
                letter => (Piece::Letter(letter), letter.len_utf8()),
            };
            if let (Piece::Key(_), Some(Piece::Key(_))) = (&piece, pieces.last()) {
                return Err(refuse("has two keys with nothing between them"));
            }
            pieces.push(piece);
            rest = &rest[length..];
        }
        if !pieces.iter().any(|piece| matches!(piece, Piece::Key(_))) {
            return Err(refuse("names no key"));
        }
        Ok(Self { text, pieces })
    }
}

impl TryFrom<String> for PathKeys {
    type Error = BadPathKeys;

    fn try_from(text: String) -> Result<Self, BadPathKeys> {
        text.parse()
    }
}

impl From<PathKeys> for String {
    fn from(keys: PathKeys) -> Self {
        keys.text
    }
}

impl PathKeys {
    /// Gives each file that fits its keys. `folders` are the labels of the inputs that hold several files.
    pub(crate) fn apply(&self, sources: &mut [Source], folders: &[String]) -> Result<(), CorpusError> {
        let labels: HashSet<_> = folders.iter().map(|label| label.trim_end_matches('/')).collect();
        let mut inputs = BTreeMap::<_, Vec<_>>::new();
        for source in sources.iter_mut() {
            let mut above = source.name.rmatch_indices('/').map(|(end, _)| &source.name[..end]);
            inputs.entry(above.find_map(|above| labels.get(above).copied())).or_default().push(source);
        }
        for (label, mut files) in inputs {
            let own = label.map_or(0, |label| label.split('/').count());
            let deepest = files.iter().map(|file| file.name.matches('/').count()).max().unwrap_or_default();
            // The template starts below the input, or else at a folder that says nothing because all its files share it.
            let starts = (own..=deepest).chain((0..own).rev());
            let fits = starts.filter_map(|start| self.fit_all(&files, start));
            let best = fits.min_by_key(|keys| keys.iter().filter(|keys| keys.is_empty()).count());
            files.iter_mut().zip(best.unwrap_or_default()).for_each(|(file, keys)| file.keys = keys);
        }
        let unfit = Vec::from_iter(sources.iter().filter(|source| source.keys.is_empty()));
        match unfit.get(unfit.len() / 2).filter(|_| 2 * unfit.len() > sources.len()) {
            Some(file) => Err(CorpusError::PathKeys { template: self.text.clone(), file: file.name.clone() }),
            None => Ok(()),
        }
    }

    /// The keys of each file, from the part of its name with this number on. `None` if the files that fit differ before it.
    fn fit_all(&self, files: &[&mut Source], start: usize) -> Option<Vec<Metadata>> {
        let (mut shared, mut all) = (None, Vec::new());
        for file in files {
            let (rest, mut keys) = (file.name.splitn(start + 1, '/').nth(start), Vec::new());
            if let Some(rest) = rest.filter(|rest| fit(&self.pieces, rest, &mut keys, &mut HashSet::new())) {
                let before = &file.name[..file.name.len() - rest.len()];
                if *shared.get_or_insert(before) != before {
                    return None;
                }
            }
            all.push(keys.into_iter().rev().collect());
        }
        Some(all)
    }
}

/// Adds the keys from the last to the first, each as short as it can be. `failed` keeps the search from repeating itself.
fn fit<'a>(
    pieces: &'a [Piece],
    path: &'a str,
    keys: &mut Vec<(&'a str, &'a str)>,
    failed: &mut HashSet<(usize, usize)>,
) -> bool {
    let Some((piece, later)) = pieces.split_first() else { return path.is_empty() };
    let part = path.find('/').unwrap_or(path.len());
    let mut ends = match piece {
        Piece::Letter(letter) => {
            return path.strip_prefix(*letter).is_some_and(|rest| fit(later, rest, keys, failed));
        }
        _ if !failed.insert((pieces.len(), path.len())) => return false,
        Piece::Key(_) => 1..=part,
        Piece::Star => 0..=part,
        Piece::Folders | Piece::Anything => 0..=path.len(),
    };
    let may_end = |end: usize| {
        path.is_char_boundary(end) && (*piece != Piece::Folders || end == 0 || path[..end].ends_with('/'))
    };
    let end = ends.find(|&end| may_end(end) && fit(later, &path[end..], keys, failed));
    if let (Piece::Key(key), Some(end)) = (piece, end) {
        keys.push((key, &path[..end]));
    }
    end.is_some()
}
