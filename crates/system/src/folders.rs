//! Folders: where caches go, and putting one in another's place.

use std::fs::Metadata;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, io};

use tempfile::TempDir;

/// The variable that says where temporary files go.
pub const TEMPORARY_VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

/// The folders, besides the home, in which people and programs such as NLTK put data for all programs to find.
pub fn shared_data_folders() -> Vec<PathBuf> {
    if cfg!(windows) {
        let drives = [r"C:\", r"D:\", r"E:\"].map(PathBuf::from);
        return env::var_os("APPDATA").map(PathBuf::from).into_iter().chain(drives).collect();
    }
    ["/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"].map(PathBuf::from).into()
}

/// The folder in which programs keep the user's caches.
pub fn cache_folder() -> Option<PathBuf> {
    let named = env::var_os(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" });
    let named = named.map(PathBuf::from).filter(|folder| folder.is_absolute());
    named.or_else(|| Some(env::home_dir()?.join(".cache")))
}

/// A temporary folder that others may need to enter. The umask decides who can.
///
/// # Errors
///
/// If `parent` cannot be written.
pub fn temporary_folder_in(parent: &Path, prefix: &str) -> io::Result<TempDir> {
    let builder = &mut tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(PermissionsExt::from_mode(0o777));
    builder.prefix(prefix).tempdir_in(parent)
}

/// Whether a file is known to have the device and the owners of `other`, and no access list of its own.
///
/// Only Linux shows its access lists so simply.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn has_same_access(path: &Path, file: &Metadata, other: &Metadata) -> bool {
    #[cfg(target_os = "linux")]
    {
        use std::os::unix::fs::MetadataExt;
        (file.dev(), file.uid(), file.gid()) == (other.dev(), other.uid(), other.gid())
            && ["system.posix_acl_access", "system.posix_acl_default"]
                .into_iter()
                .all(|list| rustix::fs::getxattr(path, list, &mut [0_u8; 0]).is_err())
    }
    #[cfg(not(target_os = "linux"))]
    false
}

/// Gives each of two folders the other's name, in one move.
///
/// # Errors
///
/// Where that cannot be done, as on Windows, on NFS or across devices. Both are then as they were.
#[cfg_attr(windows, expect(unused_variables))]
pub fn exchange_folders(one: &Path, other: &Path) -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
    }
    #[cfg(windows)]
    Err(io::ErrorKind::Unsupported.into())
}
