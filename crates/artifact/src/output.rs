//! The one way to write where a user may have a file: our own unchanged output is replaced, and all else is kept.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use diathesis_system::{
    check_file_name, check_not_held, persist, real_path, rename, slashed, temporary_file_in,
};

use crate::Digest;

/// Ends the name of a user's file that has made way for an output.
pub const YOURS: &str = ".yours";

/// A user's file that stood where an output goes. It displays as a warning.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SetAside {
    /// Where it stood.
    pub from: PathBuf,
    /// Where it is now.
    pub to: PathBuf,
}

impl SetAside {
    /// Finds it a name that is not taken.
    pub fn new(from: PathBuf, is_taken: impl Fn(&Path) -> bool) -> Self {
        let mut to = from.clone();
        while to == from || is_taken(&to) {
            to.as_mut_os_string().push(YOURS);
        }
        Self { from, to }
    }
}

impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:?} is not as diathesis wrote it, and is kept as {:?}",
            slashed(&self.from),
            slashed(&self.to)
        )
    }
}

/// An output in the making. It has no name until it is published, so a kill leaves nothing behind.
#[derive(Debug)]
pub struct Draft {
    path: PathBuf,
    /// Takes the content.
    pub file: File,
}

impl Draft {
    /// Begins a file, and so finds out whether it can be written. A link stands for the file that it leads to.
    ///
    /// # Errors
    ///
    /// If the path is a folder or a device, another program holds the file, or its folder cannot be made or
    /// written to.
    pub fn begin(path: &Path) -> io::Result<Self> {
        check_file_name(&path.file_name().unwrap_or_default().to_string_lossy())?;
        let is_file = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                !path.to_string_lossy().ends_with(std::path::is_separator)
            }
            found => found?.is_file(),
        };
        if !is_file {
            return Err(io::Error::other("it is a folder or a device; name a file"));
        }
        let path = if path.is_symlink() { real_path(path)? } else { path.to_owned() };
        check_not_held(&path)?;
        let nearest = folder_of(&path).ancestors().find(|folder| folder.symlink_metadata().is_ok());
        Ok(Self { file: tempfile::tempfile_in(nearest.unwrap_or(Path::new(".")))?, path })
    }

    /// Gives the draft its name, in one move.
    ///
    /// The folder `written` holds an empty file for each output, named after its hash. An earlier file whose hash
    /// is not there is set aside, unless it is empty or the same as the new one. So to lose that folder is safe.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or the earlier one cannot be moved.
    pub fn publish(mut self, written: &Path) -> io::Result<Option<SetAside>> {
        let folder = folder_of(&self.path);
        fs::create_dir_all(folder)?;
        let mut named = temporary_file_in(folder)?;
        self.file.rewind()?;
        io::copy(&mut self.file, named.as_file_mut())?;
        let digest = Digest::of_file(named.path())?;
        let record = |digest: Digest| written.join(digest.to_string());
        let mut aside = None;
        if let Ok(earlier) = fs::metadata(&self.path) {
            named.as_file().set_permissions(earlier.permissions())?;
            let is_ours = Digest::of_file(&self.path).is_ok_and(|old| old == digest || record(old).exists());
            if earlier.len() > 0 && !is_ours {
                let kept = SetAside::new(self.path.clone(), |name| name.symlink_metadata().is_ok());
                rename(&kept.from, &kept.to)?;
                aside = Some(kept);
            }
        }
        persist(named, &self.path)?;
        // Without the record, the next output only sets this one aside.
        let _ = fs::create_dir_all(written).and_then(|()| File::create(record(digest)));
        Ok(aside)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
