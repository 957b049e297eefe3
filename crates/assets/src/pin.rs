//! What makes a corpus from the web the same for everybody: a choice of files, and one hash of them all.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;

use glob::{MatchOptions, Pattern};
use serde::{Deserialize, Serialize};
use sha2::Sha256;
use walkdir::WalkDir;

use crate::hashing::hash_of;

/// The corpora that need no definition. A test reads each of them.
pub(crate) fn known() -> BTreeMap<String, WebCorpus> {
    toml::from_str(include_str!("web/known.toml")).unwrap_or_default()
}

/// A corpus that is named by its address and the hash of its content.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WebCorpus {
    /// The `http` or `https` address of a zip, a tar (plain or compressed) or a single file.
    pub address: String,
    /// Patterns for the files to keep; by default, all. Names start within an archive's one top folder, if it
    /// has one.
    pub files: Vec<String>,
    /// Patterns for the files to leave out of those.
    pub exclude: Vec<String>,
    /// The SHA-256 of what `sha256sum` prints for the kept files, in the order of their names' bytes.
    pub sha256: String,
    /// The terms of use, which are shown before fetching and recorded with each run.
    pub terms: Option<String>,
}

impl WebCorpus {
    /// Every file at this address, with the hash that they must have.
    pub fn new(address: impl Into<String>, sha256: impl Into<String>) -> Self {
        Self { address: address.into(), sha256: sha256.into(), ..Self::default() }
    }

    /// Its choice of files, or what is wrong with its keys.
    pub(crate) fn choice(&self) -> Result<Choice, String> {
        if !["http://", "https://"].iter().any(|scheme| self.address.starts_with(scheme)) {
            return Err("`address` must start with https:// or http://".into());
        }
        let is_hash = self.sha256.len() == 64 && self.sha256.bytes().all(|byte| byte.is_ascii_hexdigit());
        if !is_hash && !self.sha256.is_empty() {
            return Err("`sha256` must have 64 hexadecimal digits; leave it out to be told the hash".into());
        }
        let compile = |patterns: &[String]| {
            let compiled = patterns.iter().map(|text| {
                Pattern::new(text).map_err(|error| format!("`{text}` is no pattern: {}", error.msg))
            });
            compiled.collect::<Result<Vec<_>, _>>()
        };
        Ok(Choice { files: compile(&self.files)?, exclude: compile(&self.exclude)? })
    }
}

pub(crate) struct Choice {
    files: Vec<Pattern>,
    exclude: Vec<Pattern>,
}

impl Choice {
    /// A pattern that matches a folder matches all that is in it. Hidden files are never kept.
    pub fn keeps(&self, name: &str) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let names = || name.match_indices('/').map(|(end, _)| &name[..end]).chain([name]);
        let matches = |pattern: &Pattern| names().any(|name| pattern.matches_with(name, options));
        !name.split('/').any(is_hidden)
            && (self.files.is_empty() || self.files.iter().any(matches))
            && !self.exclude.iter().any(matches)
    }
}

/// What version control, file managers and archivers add to a folder.
pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// The files within a folder that are not hidden, by their names from there.
pub(crate) fn files_in(folder: &Path) -> io::Result<BTreeMap<String, walkdir::DirEntry>> {
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    let mut files = BTreeMap::new();
    for entry in entries.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            files.insert(diathesis_system::slashed(name), entry);
        }
    }
    Ok(files)
}

/// The hash of a folder's content, and the number of its files.
pub(crate) fn content_hash(folder: &Path) -> io::Result<(String, usize)> {
    let (files, mut listing) = (files_in(folder)?, String::new());
    for (name, file) in &files {
        listing += &format!("{}  {name}\n", hash_of::<Sha256>(File::open(file.path())?)?);
    }
    Ok((hash_of::<Sha256>(listing.as_bytes())?, files.len()))
}

/// A hash of the files' names, sizes and times, which shows a change without reading them.
pub(crate) fn stamp(folder: &Path) -> io::Result<String> {
    let mut listing = String::new();
    for (name, file) in files_in(folder)? {
        let metadata = file.metadata()?;
        listing += &format!("{} {:?} {name}\n", metadata.len(), metadata.modified().ok());
    }
    hash_of::<Sha256>(listing.as_bytes())
}
