//! Resolves `web:NAME`: in the cache, then from a local copy, then from its address.

mod unpack;

use std::fs;
use std::path::{Path, PathBuf};

use md5::{Digest, Md5};

use crate::hashing::hexadecimal;
use crate::pin::{Choice, content_hash, stamp};
use crate::staging::{Staging, publish};
use crate::{AssetError, Assets, Corpus, Download, WebCorpus};

/// A corpus, and its place in the cache.
struct Wanted<'a> {
    name: &'a str,
    corpus: &'a WebCorpus,
    choice: Choice,
    /// Holds the corpus as `files/`, and the stamp that it had when it was last hashed.
    place: PathBuf,
}

impl Wanted<'_> {
    fn refusal(&self, problem: impl Into<String>) -> AssetError {
        AssetError::Web { name: self.name.into(), problem: problem.into() }
    }

    /// The corpus in the cache, unless it is missing or has been changed there.
    fn cached(&self) -> Option<Corpus> {
        let (path, noted) = (self.place.join("files"), self.place.join("stamp"));
        let now = stamp(&path).ok()?;
        if fs::read_to_string(&noted).ok().as_ref() != Some(&now) {
            content_hash(&path).ok().filter(|(hash, _)| hash.eq_ignore_ascii_case(&self.corpus.sha256))?;
            // A cache that cannot be written is only slower.
            let _ = fs::write(noted, now);
        }
        Some(Corpus { path, licence: self.corpus.terms.clone() })
    }

    /// The last part of the address, which is the name of a corpus that is one file.
    fn file_name(&self) -> &str {
        let path = self.corpus.address.split(['?', '#']).next().unwrap_or_default();
        path.rsplit('/').next().filter(|name| !name.is_empty() && !name.starts_with('.')).unwrap_or(self.name)
    }
}

impl Assets {
    /// Finds or fetches one of [`Assets::web`]. `NAME/PART` is a folder or file within it. A copy in one of
    /// [`Assets::corpus_folders`] stands in for the download.
    ///
    /// # Errors
    ///
    /// If the name is unknown, if the corpus cannot be had or is not the one with its hash, if the cache cannot
    /// be written, or if the caller cancels.
    pub fn web_corpus(&self, name: &str) -> Result<Corpus, AssetError> {
        self.web_corpus_from(name, None)
    }

    /// As [`Assets::web_corpus`], with a folder, archive or file to stand in for the download.
    ///
    /// # Errors
    ///
    /// As [`Assets::web_corpus`].
    pub fn web_corpus_from(&self, name: &str, copy: Option<&Path>) -> Result<Corpus, AssetError> {
        let (name, part) = name.split_once('/').unwrap_or((name, ""));
        let wanted = self.wanted(name)?;
        let whole = wanted.cached().map_or_else(|| self.fetch_web(&wanted, copy), Ok)?;
        if part.is_empty() {
            return Ok(whole);
        }
        let path = whole.path.join(part.trim_start_matches('/'));
        match path.exists() && !part.split(std::path::is_separator).any(|piece| piece == "..") {
            true => Ok(Corpus { path, ..whole }),
            false => Err(wanted.refusal(format!("it has no part `{part}`; see {}", whole.path.display()))),
        }
    }

    fn wanted<'a>(&'a self, name: &'a str) -> Result<Wanted<'a>, AssetError> {
        let refusal = |problem| AssetError::Web { name: name.into(), problem };
        let corpus = self.web.get(name).ok_or_else(|| {
            let known = self.web.keys().cloned().collect::<Vec<_>>().join(", ");
            refusal(format!("it is none of {known}. A pipeline can define it in a section [web.{name}]"))
        })?;
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
            return Err(refusal("a name may hold letters, digits, - and _".into()));
        }
        let choice = corpus.choice().map_err(refusal)?;
        // The patterns are part of the place, or a change to them alone would pass unseen.
        let pin = format!("{:?}", (corpus.sha256.to_lowercase(), &corpus.files, &corpus.exclude));
        let place = self.cache.join("web").join(format!("{name}-{}", &hexadecimal(&Md5::digest(pin))[..12]));
        Ok(Wanted { name, corpus, choice, place })
    }

    fn local_copy(&self, wanted: &Wanted<'_>) -> Option<PathBuf> {
        let endings = [""].into_iter().chain(unpack::ARCHIVES);
        let names: Vec<_> = endings.map(|ending| format!("{}{ending}", wanted.name)).collect();
        let mut paths =
            self.corpus_folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
        paths.find(|path| path.exists())
    }

    fn fetch_web(&self, wanted: &Wanted<'_>, copy: Option<&Path>) -> Result<Corpus, AssetError> {
        let Wanted { name, corpus, place, .. } = wanted;
        let copy = copy.map(PathBuf::from).or_else(|| self.local_copy(wanted));
        let unreachable = |problem: String| {
            wanted.refusal(format!(
                "{problem}\nTo get it, do one of these:\n  \
                 run this again with a network\n  \
                 copy {} here, and put it in a folder that DIATHESIS_CORPORA names: unpacked as {name}/, \
                 or as {name}.zip or {name}.tar.gz",
                corpus.address
            ))
        };
        if copy.is_none() && !self.may_fetch {
            return Err(unreachable(
                "nothing is fetched by `status`, or while DIATHESIS_OFFLINE is set".into(),
            ));
        }
        let staging = Staging::new(self)?;
        if let Some(fetched_meanwhile) = wanted.cached() {
            return Ok(fetched_meanwhile);
        }
        if place.exists() {
            self.note(&format!("{} has been changed, and will be replaced", place.display()));
        }
        let origin = copy.as_ref().map_or(corpus.address.clone(), |copy| copy.display().to_string());
        let terms = corpus.terms.as_deref().unwrap_or("none stated");
        let doing = if copy.is_some() { "Copying" } else { "Fetching" };
        self.note(&format!("{doing} web:{name} from {origin}. Licence: {terms}"));
        let source = copy.clone().unwrap_or_else(|| staging.path().join("download"));
        if copy.is_none() {
            staging.download(self, &Download::new(&corpus.address), &source).map_err(
                |error| match error {
                    AssetError::Download { .. } => unreachable(error.to_string()),
                    error => error,
                },
            )?;
        }
        let staged = staging.path().join("corpus");
        self.unpack_checked(wanted, &source, &origin, &staged)?;
        if place.exists() {
            diathesis_system::rename(place, &staging.path().join("changed"))
                .map_err(AssetError::at(place))?;
        }
        publish(&staged, place)?;
        wanted
            .cached()
            .ok_or_else(|| wanted.refusal(format!("{} changed as it was written", place.display())))
    }

    fn unpack_checked(
        &self,
        wanted: &Wanted<'_>,
        source: &Path,
        origin: &str,
        staged: &Path,
    ) -> Result<(), AssetError> {
        let (files, is_cancelled) = (staged.join("files"), || self.check_cancelled().is_err());
        let unpacked =
            unpack::chosen_files(source, wanted.file_name(), &wanted.choice, &files, &is_cancelled);
        self.check_cancelled()?;
        unpacked.map_err(|error| wanted.refusal(format!("{origin}: {error}")))?;
        let (hash, count) = content_hash(&files).map_err(AssetError::at(&files))?;
        let found = format!("the {count} chosen from {origin} have sha256 = \"{hash}\"");
        match wanted.corpus.sha256.as_str() {
            _ if count == 0 => Err(wanted.refusal(format!(
                "{origin} has no file that matches {:?}. Names start within a folder that is given, or \
                 within an archive's one top folder",
                wanted.corpus.files
            ))),
            "" => Err(wanted.refusal(format!("its files need a hash; {found}. Add that to its section"))),
            expected if !expected.eq_ignore_ascii_case(&hash) => Err(wanted.refusal(format!(
                "its files should have the hash {expected}, but {found}. Some are missing, added or changed, \
                 as when git converts line ends. Nothing was kept"
            ))),
            _ => stamp(&files)
                .and_then(|now| fs::write(staged.join("stamp"), now))
                .map_err(AssetError::at(staged)),
        }
    }
}
