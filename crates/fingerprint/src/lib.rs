//! Build-time hashes of a crate and its dependencies.
//!
//! A stage's cache key holds the hash of the code behind it, so nobody bumps a version by hand.
//! A crate takes part by naming itself under `links` and calling [`emit`] from its build script.
//! Cargo then hands it the hashes of the crates it depends on, in a checkout and once packaged.
//!
//! The whole of such a build script is:
//!
//! ```no_run
//! fn main() -> std::io::Result<()> {
//!     diathesis_fingerprint::emit()
//! }
//! ```
//!
//! The crate then reads its hash with `env!("DIATHESIS_FINGERPRINT")`. It covers the files under `src`, the
//! locked versions of the libraries that the crate reaches, and the hashes handed to it.

mod libraries;

use std::path::Path;
use std::{env, fs, io};

/// Hashes the crate being built, and exports the result as `DIATHESIS_FINGERPRINT`.
///
/// # Errors
///
/// If `src` or the lock file cannot be read, the lock file is not TOML, or Cargo did not start the caller.
pub fn emit() -> io::Result<()> {
    let mut hasher = blake3::Hasher::new();
    hash_sources(Path::new("src"), &mut hasher)?;
    println!("cargo::rerun-if-changed=src");
    hash_libraries(&mut hasher)?;

    let mut inherited: Vec<_> =
        env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"DEP_DIATHESIS_")).collect();
    inherited.sort();
    for (_, hash) in inherited {
        hasher.update(hash.as_encoded_bytes());
    }

    let hash = hasher.finalize().to_hex();
    println!("cargo::rustc-env=DIATHESIS_FINGERPRINT={hash}");
    println!("cargo::metadata=fingerprint={hash}");
    Ok(())
}

/// Feeds every file under `root` to the hasher, with its relative name. Editors' hidden files are left out.
fn hash_sources(root: &Path, hasher: &mut blake3::Hasher) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            let name = entry.path().strip_prefix(root).unwrap_or(entry.path());
            // With `/` between its parts, so that every system gives the same hash.
            let name = Vec::from_iter(name.iter().map(|part| part.as_encoded_bytes())).join(&b'/');
            hasher.update(blake3::hash(&name).as_bytes());
            hasher.update(blake3::hash(&fs::read(entry.path())?).as_bytes());
        }
    }
    Ok(())
}

/// Feeds the hasher the versions in the nearest lock file: the workspace's, or a packaged crate's own.
fn hash_libraries(hasher: &mut blake3::Hasher) -> io::Result<()> {
    let folder = env::current_dir()?;
    let Some(lock) = folder.ancestors().map(|above| above.join("Cargo.lock")).find(|lock| lock.is_file())
    else {
        return Ok(());
    };
    println!("cargo::rerun-if-changed={}", lock.display());
    let name = env::var("CARGO_PKG_NAME").map_err(io::Error::other)?;
    for library in libraries::reached_from(&name, &fs::read_to_string(&lock)?).map_err(io::Error::other)? {
        hasher.update(blake3::hash(library.as_bytes()).as_bytes());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(files: &[(&str, &str)]) -> blake3::Hash {
        let root = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(root.path().join(name), text).unwrap());
        let mut hasher = blake3::Hasher::new();
        hash_sources(root.path(), &mut hasher).unwrap();
        hasher.finalize()
    }

    #[test]
    fn text_and_names_count_but_not_the_folder_or_hidden_files() {
        let original = hash(&[("lib.rs", "a")]);
        assert_eq!(hash(&[("lib.rs", "a"), (".lib.rs.swp", "b")]), original);
        assert_ne!(hash(&[("lib.rs", "b")]), original);
        assert_ne!(hash(&[("main.rs", "a")]), original);
    }
}
