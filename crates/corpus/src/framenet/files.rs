//! The annotated files of a folder or a zip, behind one interface.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use diathesis_artifact::{Digest, HashCache};
use diathesis_system::{FileExt, real_path, slashed};
use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

use super::FrameNetError;

/// The largest file read, after decompression.
pub(super) const MAX_BYTES: u64 = 64 << 20;

/// The folders of a FrameNet release.
pub(super) const UNITS: &str = "lu";
pub(super) const FULLTEXT: &str = "fulltext";
pub(super) const FRAMES: &str = "frame";

pub(super) const SEPARATORS: [char; 2] = ['/', '\\'];

/// Where the files lie.
#[derive(Debug)]
pub(super) enum Files {
    /// The folder that the files' names start from.
    Folder(PathBuf),
    Zip(PathBuf, ZipArchive<SharedFile>),
}

impl Files {
    /// Opens a release, and gives the names of its files: those of `lu`, or those of `fulltext` and of `frame`,
    /// which says what roles are core. Where there is neither, it gives the CoNLL-U files.
    pub(super) fn list(path: &Path, fulltext: bool) -> Result<(Self, Vec<String>), FrameNetError> {
        let failed = || FrameNetError::at(path.display());
        let (mut files, mut fulltext) = (Self::Folder(path.into()), fulltext);
        let mut names = Vec::new();
        if fs::metadata(path).map_err(failed())?.is_dir() {
            let whole = real_path(path).map_err(failed())?;
            fulltext |= whole.ends_with(FULLTEXT);
            let release = whole.parent().filter(|_| whole.ends_with(UNITS) || whole.ends_with(FULLTEXT));
            let folder = release.unwrap_or(path);
            // In a release only three folders matter. Elsewhere, a release or CoNLL-U may lie further down.
            let is_release = release.is_some() || folder.join(UNITS).is_dir();
            let matters = |entry: &DirEntry| {
                !is_release
                    || entry.depth() != 1
                    || [UNITS, FULLTEXT, FRAMES].iter().any(|name| entry.file_name() == *name)
            };
            for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(matters) {
                let entry = entry.map_err(|error| failed()(error.into()))?;
                let name = entry.path().strip_prefix(folder).ok().filter(|_| !entry.file_type().is_dir());
                names.extend(name.map(slashed));
            }
            files = Self::Folder(folder.into());
        } else if let Ok(zip) = ZipArchive::new(SharedFile::open(path).map_err(failed())?) {
            names.extend(zip.file_names().flatten().map(String::from));
            files = Self::Zip(path.into(), zip);
        } else if !fulltext && !has_extension(&path.to_string_lossy(), &["xml", "zip"]) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            return Ok((Self::Folder(path.parent().unwrap_or(path).into()), vec![name]));
        }
        names.retain(|name| !name.split(SEPARATORS).any(|part| part.starts_with('.') || part == "__MACOSX"));
        let wanted = if fulltext { FULLTEXT } else { UNITS };
        let releases =
            BTreeSet::from_iter(names.iter().filter_map(|name| release_of(name, wanted)).map(String::from));
        match Vec::from_iter(releases).as_slice() {
            [] if fulltext => return Err(FrameNetError::NoFulltext { path: path.into() }),
            [] => names.retain(|name| has_extension(name, &["conllu"])),
            [release] => names.retain(|name| {
                release_of(name, wanted).or(release_of(name, FRAMES).filter(|_| fulltext)) == Some(release)
            }),
            several => {
                let folders = several.iter().map(|release| format!("{release}{wanted}")).collect();
                return Err(FrameNetError::SeveralReleases { path: path.into(), folders });
            }
        }
        if names.is_empty() {
            return Err(FrameNetError::NotFrameNet { path: path.into() });
        }
        Ok((files, names))
    }

    /// How messages call a file.
    pub(super) fn label(&self, name: &str) -> String {
        let (Self::Folder(path) | Self::Zip(path, _)) = self;
        path.join(name).display().to_string()
    }

    /// Lends the content of a file, cut off one byte past the limit.
    pub(super) fn read<T>(
        &self,
        name: &str,
        consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> io::Result<T> {
        match self {
            Self::Folder(folder) => consume(&mut File::open(folder.join(name))?.take(MAX_BYTES + 1)),
            Self::Zip(_, zip) => consume(&mut zip.clone().by_name(name)?.take(MAX_BYTES + 1)),
        }
    }

    /// The hash of a file's content, which is the same in a folder and in a zip.
    pub(super) fn digest(&self, name: &str, hashes: &HashCache) -> io::Result<Digest> {
        let mut compute = || self.read(name, Digest::of_reader);
        match self {
            Self::Folder(folder) => hashes.derived(&folder.join(name), "lexical unit", &mut compute),
            Self::Zip(path, _) => hashes.derived(path, name, &mut compute),
        }
    }
}

/// What stands before `folder` in the name of an XML file that lies directly in a folder of that name.
pub(super) fn release_of<'a>(name: &'a str, folder: &str) -> Option<&'a str> {
    let release = name.rsplit_once(SEPARATORS)?.0.strip_suffix(folder)?;
    (has_extension(name, &["xml"]) && (release.is_empty() || release.ends_with(SEPARATORS)))
        .then_some(release)
}

pub(super) fn has_extension(name: &str, wanted: &[&str]) -> bool {
    Path::new(name)
        .extension()
        .is_some_and(|end| wanted.iter().any(|wanted| end.eq_ignore_ascii_case(wanted)))
}

/// An open file whose clones each keep their own position, so that threads can share one zip index.
#[derive(Debug, Clone)]
pub(super) struct SharedFile {
    file: Arc<File>,
    length: u64,
    position: u64,
}

impl SharedFile {
    fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        Ok(Self { length: file.metadata()?.len(), file: Arc::new(file), position: 0 })
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read_at(buffer, self.position)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
