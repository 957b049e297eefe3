//! The names of files: how they are spelt, and what they say about the content.

use std::path::Path;

use diathesis_decode::lists;
use diathesis_sentence::composed;

/// Files that describe a corpus, by their name up to its first dot, in lower case.
const DESCRIPTIONS: [&str; 9] =
    ["readme", "license", "licence", "copying", "contributing", "citation", "changelog", "olac", "makefile"];

/// Those that do so only in capitals and without an ending.
const IN_CAPITALS: &str = "AUTHORS CHANGES CONTENTS COPYRIGHT INSTALL MANIFEST NOTICE TODO VERSION";

/// Lists of genres.
pub(crate) const GENRE_LISTS: [&str; 2] = ["cats.txt", "categories.txt"];

/// Endings of files that are text, but not running text.
const NOT_TEXT: &str = "bib cfg css db dtd ini ipynb js log md5 pl py r sh toml xsd xsl yaml yml";

const TABLES: &str = "csv json jsonl ndjson ods parquet tab tsv xls xlsb xlsm xlsx";

const DOCUMENTS: &str = "doc docm docx epub odt pdf";

/// The last word in the name of a document that describes a corpus.
const MANUALS: &str = "codebook documentation guidelines manual";

const ARCHIVES: &str = "tar tbz tbz2 tgz txz tzst zip";

const COMPRESSIONS: &str = "bz2 gz xz zst";

/// A file's name in lower case, cut before its ending. An ending for compression is dropped first.
pub struct Name {
    /// What stands before the ending.
    pub stem: String,
    /// The ending, without its dot.
    pub ending: String,
}

impl Name {
    /// The name of the file at a path.
    pub fn of(path: &Path) -> Self {
        let lower = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let compressed = lower.rsplit_once('.').filter(|(_, ending)| lists(COMPRESSIONS, ending));
        let name = compressed.map_or(&*lower, |(name, _)| name);
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        Self { stem: stem.to_owned(), ending: ending.to_owned() }
    }

    pub(crate) fn is_table(&self) -> bool {
        lists(TABLES, &self.ending)
    }

    pub(crate) fn is_document(&self) -> bool {
        lists(DOCUMENTS, &self.ending)
    }

    pub(crate) fn is_archive(&self) -> bool {
        lists(ARCHIVES, &self.ending)
    }
}

/// Why a file's name shows that it is no part of the corpus.
pub(crate) fn not_data(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_string_lossy();
    let lower = name.to_lowercase();
    let stem = lower.split('.').next().unwrap_or_default();
    let ending = lower.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_manual = || {
        lists(DOCUMENTS, ending)
            && stem
                .rsplit(|mark: char| !mark.is_alphabetic())
                .find(|word| !word.is_empty())
                .is_some_and(|last| lists(MANUALS, last))
    };
    if is_manual()
        || DESCRIPTIONS.contains(&stem)
        || stem.starts_with("readme")
        || IN_CAPITALS.split(' ').any(|known| known == name)
    {
        Some("it describes the corpus")
    } else if GENRE_LISTS.contains(&lower.as_str()) || stem == "stopwords" {
        Some("it is an index")
    } else if lists(NOT_TEXT, ending) {
        Some("its name ends like a program's, a log's or a settings file's")
    } else {
        None
    }
}

/// A path with `/` between its parts, as genre lists and patterns spell it.
pub(crate) fn slashed(path: &Path) -> String {
    composed(escaped(path.as_os_str().as_encoded_bytes())).replace('\\', "/")
}

/// A name in which a byte that is not UTF-8 is written as in `%E9`, so that names stay apart.
pub(crate) fn escaped(name: &[u8]) -> String {
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

/// The ways in which people write a file's name, in lower case and the fullest first: each end of its
/// path, with and without its endings.
pub fn spellings(name: &str) -> Vec<String> {
    let name = spelt(name);
    let base = name.rfind('/').map_or(0, |slash| slash + 1);
    let starts = [0].into_iter().chain(name.match_indices('/').map(|(slash, _)| slash + 1));
    let dots = || name[base..].rmatch_indices('.').map(|(dot, _)| base + dot).filter(|&dot| dot > base);
    let spans = starts.flat_map(|start| [name.len()].into_iter().chain(dots()).map(move |end| start..end));
    spans.map(|span| name[span].to_owned()).collect()
}

/// A name that a person wrote, as [`spellings`] would give it.
pub fn spelt(name: &str) -> String {
    composed(name.trim()).replace('\\', "/").trim_start_matches("./").to_lowercase()
}
