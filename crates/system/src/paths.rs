//! Paths and the names in them.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{fs, io};

/// What no name may hold on Windows, besides control characters.
const FORBIDDEN: [char; 9] = ['<', '>', ':', '"', '/', '\\', '|', '?', '*'];

/// A path as tables and stored files spell it: with `/` between its parts, which every system accepts.
pub fn slashed(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The absolute path without links and `..`, in the form that people type.
///
/// Windows answers with the prefix `\\?\`, which no typed path starts with, and which patterns and `cmd` refuse.
///
/// # Errors
///
/// If nothing is there.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = fs::canonicalize(path)?;
    Ok(real.to_str().filter(|_| cfg!(windows)).and_then(without_verbatim_prefix).map_or(real, PathBuf::from))
}

fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(share) => Some(format!(r"\\{share}")),
        None => (rest.get(1..3) == Some(r":\")).then(|| rest.to_owned()),
    }
}

/// The way from a folder to a path, both absolute, with `/` between its parts. Another drive has none.
pub fn relative_path(path: &Path, folder: &Path) -> Option<String> {
    let has_same_root = path.is_absolute() && path.components().next() == folder.components().next();
    let way = slashed(pathdiff::diff_paths(path, folder).filter(|_| has_same_root)?);
    Some(if way.is_empty() { ".".into() } else { way })
}

/// The path of an archive's member, as if the archive were a folder. `join` would take `a:b.txt` for a drive's.
pub fn path_within(archive: &Path, member: &str) -> PathBuf {
    let mut path = archive.as_os_str().to_owned();
    path.push(format!("/{member}").replace('/', std::path::MAIN_SEPARATOR_STR));
    path.into()
}

/// The name under which a folder lists a file. Where case does not count, it can differ from the one in `path`.
pub fn listed_name(path: &Path) -> Option<OsString> {
    let typed = path.file_name().filter(|_| path.exists())?;
    let lower = typed.to_string_lossy().to_lowercase();
    let entries = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?.flatten();
    let alike =
        entries.map(|entry| entry.file_name()).filter(|name| name.to_string_lossy().to_lowercase() == lower);
    alike.max_by_key(|name| name == typed)
}

/// The name itself if this system lets a file have it, and otherwise one like it with the same ending.
pub fn allowed_name(name: &str) -> String {
    if cfg!(windows) { allowed_on_windows(name) } else { name.replace(['/', '\0'], "_") }
}

/// Refuses a name that this system lets no file have. Windows would write `a:b.csv` into a hidden part of `a`.
///
/// # Errors
///
/// With a name that would do.
pub fn check_file_name(name: &str) -> io::Result<()> {
    let allowed = allowed_name(name);
    if allowed == name {
        return Ok(());
    }
    let problem = format!("no file on this system can be called `{name}`, though `{allowed}` would do");
    Err(io::Error::new(io::ErrorKind::InvalidFilename, problem))
}

fn allowed_on_windows(name: &str) -> String {
    let mut name = name.replace(|letter: char| letter < ' ' || FORBIDDEN.contains(&letter), "_");
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT")).map(str::as_bytes);
    if ["CON", "PRN", "AUX", "NUL"].contains(&&*stem) || matches!(port, Some([b'1'..=b'9'])) {
        name.insert(0, '_');
    }
    if name.ends_with(['.', ' ']) {
        name.push('_');
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drives_and_shares_lose_the_verbatim_prefix_and_volumes_keep_it() {
        assert_eq!(without_verbatim_prefix(r"\\?\C:\study").as_deref(), Some(r"C:\study"));
        assert_eq!(without_verbatim_prefix(r"\\?\UNC\lab\data\a").as_deref(), Some(r"\\lab\data\a"));
        assert_eq!(without_verbatim_prefix(r"\\?\Volume{1}\study"), None);
    }

    #[test]
    fn windows_forbids_some_marks_devices_and_endings() {
        let names = ["10:30?.pdf", "aux.csv", "Com1", "notes.", "company.csv", "com10.txt", "café 1.txt"];
        let allowed =
            ["10_30_.pdf", "_aux.csv", "_Com1", "notes._", "company.csv", "com10.txt", "café 1.txt"];
        assert_eq!(names.map(allowed_on_windows), allowed);
    }
}
