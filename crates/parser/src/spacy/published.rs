//! The models that are known by name.

use std::fmt;
use std::sync::LazyLock;

/// Packagers edit this file, so it has no fixed hash. It serves only to name the model.
pub(super) const META: &str = "meta.json";

/// A release of one of spaCy's models, with the hash of each file that is read.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Published {
    /// The name of its package, which starts with the code of its language.
    pub name: &'static str,
    /// Its version.
    pub version: &'static str,
    /// The size of its package.
    pub megabytes: &'static str,
    /// Its terms of use.
    pub licence: &'static str,
    /// The SHA-256 of conda-forge's package.
    pub package_hash: &'static str,
    hashes: Vec<(&'static str, &'static str)>,
}

impl Published {
    /// The model for a language's code of two letters.
    pub fn of_language(code: &str) -> Option<&'static Self> {
        static ALL: LazyLock<Vec<Published>> = LazyLock::new(|| {
            let lines =
                Vec::from_iter(include_str!("published.txt").lines().filter(|line| !line.starts_with('#')));
            lines.split(|line| line.is_empty()).filter_map(Published::read).collect()
        });
        ALL.iter().find(|model| model.language() == code)
    }

    /// The code of its language.
    pub fn language(&self) -> &'static str {
        self.name.split('_').next().unwrap_or_default()
    }

    /// The files that are read, as paths within its folder.
    pub fn files(&self) -> impl Iterator<Item = &'static str> {
        self.hashes.iter().map(|(name, _)| *name).chain([META])
    }

    /// The BLAKE3 hash of one of its files.
    pub(super) fn hash(&self, file: &str) -> Option<&'static str> {
        self.hashes.iter().find(|(name, _)| *name == file).map(|(_, hash)| *hash)
    }

    fn read(paragraph: &[&'static str]) -> Option<Self> {
        let mut lines = paragraph.iter().copied();
        let [name, version, megabytes, package_hash, licence] =
            Vec::from_iter(lines.next()?.splitn(5, ' ')).try_into().ok()?;
        let hashes = lines.filter_map(|line| line.split_once(' ')).collect();
        Some(Self { name, version, megabytes, licence, package_hash, hashes })
    }
}

impl fmt::Display for Published {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.name, self.version)
    }
}
