//! A file's genre: its line in a `cats.txt` or `categories.txt` near it, else its folder's name.

use std::io::Read;
use std::path::{Path, PathBuf};

use diathesis_decode::decode;
use diathesis_sentence::composed;
use rustc_hash::FxHashMap;

use crate::names::{GENRE_LISTS, slashed};
use crate::unpack::Location;

/// How many folders above a file are searched for a list.
const LEVELS: usize = 3;
const LONGEST_LIST: u64 = 64 << 20;

/// The genre lists met so far.
#[derive(Default)]
pub(super) struct Genres {
    by_folder: FxHashMap<PathBuf, FxHashMap<String, String>>,
}

impl Genres {
    /// Takes in a member of an archive, if it is a list.
    pub fn add_member(&mut self, path: &Path, location: impl FnOnce() -> Location) {
        if let Some(folder) = path.parent().filter(|_| GENRE_LISTS.iter().any(|list| path.ends_with(list))) {
            self.by_folder.insert(folder.to_owned(), read(&location()).unwrap_or_default());
        }
    }

    /// The genre of the file at an absolute path, which may lead into an archive.
    pub fn of(&mut self, path: &Path) -> String {
        for folder in path.ancestors().skip(1).take(LEVELS) {
            if !self.by_folder.contains_key(folder) {
                let files = GENRE_LISTS.iter().map(|list| folder.join(list)).filter(|list| list.is_file());
                let list = files.map(Location::File).find_map(|list| read(&list));
                self.by_folder.insert(folder.to_owned(), list.unwrap_or_default());
            }
            let Some(list) = self.by_folder.get(folder).filter(|list| !list.is_empty()) else { continue };
            let name = slashed(path.strip_prefix(folder).unwrap_or(path));
            if let Some(genre) = list.get(&name).or_else(|| list.get(name.rsplit_once('.')?.0)) {
                return genre.clone();
            }
        }
        path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// Each line holds a file's path, then a tab or space, then its genre.
fn read(list: &Location) -> Option<FxHashMap<String, String>> {
    let mut bytes = Vec::new();
    list.open(None).ok()?.whole().take(LONGEST_LIST).read_to_end(&mut bytes).ok()?;
    let text = decode(&bytes, None).text;
    let entries = text
        .split(['\n', '\r'])
        .map(str::trim)
        .filter_map(|line| line.split_once('\t').or(line.split_once(' ')));
    Some(entries.map(|(file, genre)| (composed(file), genre.trim().to_owned())).collect())
}
