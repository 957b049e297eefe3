//! Putting a file in another's place. Windows refuses that while another program has either open.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

/// The waits before further tries, about 2.5 s in all. Virus scanners and indexers open each new file for a moment.
const WAITS_IN_MILLISECONDS: [u64; 8] = [10, 20, 40, 80, 160, 320, 640, 1280];
const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;

/// A temporary file that is to be kept under another name. The umask decides who may read it.
///
/// # Errors
///
/// If the folder cannot be written.
pub fn temporary_file_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

/// Gives a temporary file its name, as [`rename`] does.
///
/// tempfile's own way fails on Windows for a long path, and while anyone reads the file that it replaces.
///
/// # Errors
///
/// As [`rename`]. The temporary file is then removed.
pub fn persist(file: NamedTempFile, to: &Path) -> io::Result<()> {
    let mut path = file.into_temp_path();
    rename(&path, to)?;
    path.disable_cleanup(true);
    Ok(())
}

/// Moves a file or folder, and waits for programs that have it open only for a moment.
///
/// # Errors
///
/// As [`fs::rename`], or if one of the two stays open.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(&[ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION], || fs::rename(from, to))
}

/// Finds out, before any work, whether a program such as Excel keeps a file from being replaced or removed.
///
/// # Errors
///
/// If one does, which happens only on Windows.
#[cfg_attr(unix, expect(unused_variables))]
pub fn check_not_held(path: &Path) -> io::Result<()> {
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        const DELETE: u32 = 0x1_0000;
        match patiently(&[ERROR_SHARING_VIOLATION], || File::options().access_mode(DELETE).open(path)) {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => Err(error),
            _ => Ok(()),
        }
    }
    #[cfg(unix)]
    Ok(())
}

/// Opens or makes a file that is to be locked, and may be written.
///
/// On Windows a file opened to append can be neither locked nor cut short, and a lock keeps others from emptying it.
///
/// # Errors
///
/// If it cannot be opened to read and write.
pub fn open_to_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Tries again while Windows gives one of these errors.
fn patiently<T>(codes: &[i32], attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    let may_pass =
        |error: &io::Error| cfg!(windows) && error.raw_os_error().is_some_and(|code| codes.contains(&code));
    for wait in WAITS_IN_MILLISECONDS {
        match attempt() {
            Err(error) if may_pass(&error) => std::thread::sleep(Duration::from_millis(wait)),
            outcome => return outcome,
        }
    }
    attempt().map_err(|error| match may_pass(&error) {
        true => io::Error::new(
            io::ErrorKind::ResourceBusy,
            "another program has it open, or it is read-only; close it there, and run this again",
        ),
        false => error,
    })
}
