//! The lexical-unit files of a folder or a zip, behind one interface.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use diathesis_artifact::{Digest, HashCache};
use diathesis_system::FileExt;
use zip::ZipArchive;

use super::FrameNetError;

/// The largest file read, after decompression.
pub(super) const MAX_BYTES: u64 = 64 << 20;

/// Where the files lie.
#[derive(Debug)]
pub(super) enum Files {
    /// The `lu` folder itself.
    Folder(PathBuf),
    Zip(PathBuf, ZipArchive<SharedFile>),
}

impl Files {
    /// Opens a release, and gives the names of its files.
    pub(super) fn list(path: &Path) -> Result<(Self, Vec<String>), FrameNetError> {
        let failed = || FrameNetError::at(path.display());
        let (files, names, folders) = if fs::metadata(path).map_err(failed())?.is_dir() {
            let folders = unit_folders(path).map_err(failed())?;
            let folder = folders.first().ok_or_else(|| FrameNetError::NotFrameNet { path: path.into() })?;
            let names = unit_files(folder).map_err(FrameNetError::at(folder.display()))?;
            (Self::Folder(folder.clone()), names, folders.iter().map(|f| f.display().to_string()).collect())
        } else {
            let file = SharedFile::open(path).map_err(failed())?;
            let zip = ZipArchive::new(file).map_err(|_| FrameNetError::NotFrameNet { path: path.into() })?;
            let names: Vec<String> = (zip.file_names().flatten())
                .filter(|name| unit_folder_of(name).is_some())
                .map(String::from)
                .collect();
            let folders: BTreeSet<_> = names.iter().filter_map(|name| unit_folder_of(name)).collect();
            let folders: Vec<_> = folders.into_iter().map(String::from).collect();
            (Self::Zip(path.into(), zip), names, folders)
        };
        if folders.len() > 1 {
            return Err(FrameNetError::SeveralReleases { path: path.into(), folders });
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

/// The `lu` folders at a path: the path itself, its child, or a grandchild left by unzipping.
fn unit_folders(path: &Path) -> io::Result<Vec<PathBuf>> {
    if path.join("lu").is_dir() {
        return Ok(vec![path.join("lu")]);
    }
    if path.canonicalize()?.ends_with("lu") {
        return Ok(vec![path.into()]);
    }
    let mut folders = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        if entry.file_name() != "__MACOSX" && entry.path().join("lu").is_dir() {
            folders.push(entry.path().join("lu"));
        }
    }
    folders.sort();
    Ok(folders)
}

fn unit_files(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| is_unit_file(name));
    Ok(names)
}

/// The `lu` folder of a zip member that is a lexical unit.
fn unit_folder_of(member: &str) -> Option<&str> {
    let (folder, name) = member.rsplit_once(['/', '\\'])?;
    (is_unit_file(name) && folder.rsplit(['/', '\\']).next() == Some("lu")).then_some(folder)
}

fn is_unit_file(name: &str) -> bool {
    !name.starts_with('.') && Path::new(name).extension().is_some_and(|end| end.eq_ignore_ascii_case("xml"))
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
