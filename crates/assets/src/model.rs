//! Finds a language's model on this machine, or fetches it as one file.

mod folders;
mod unpack;

use std::path::{Path, PathBuf};

use diathesis_parser::{Model, Published};

use crate::settings::{MODEL_PACKAGE, MODEL_WHEEL};
use crate::staging::{Staging, publish};
use crate::{AssetError, Assets, Download};

pub use folders::pipeline_in;

/// The model whose addresses the settings give, and the SHA-256 of its wheel.
const ENGLISH: &str = "en_core_web_sm";
const ENGLISH_WHEEL: &str = "1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85";
/// The largest has 55 MB.
const LARGEST_ARCHIVE: u64 = 96 << 20;

/// One of spaCy's published models, checked and ready to use.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct NativeModel {
    /// The folder that holds its `config.cfg`.
    pub folder: PathBuf,
    /// Its weights and rules.
    pub model: Model,
    published: &'static Published,
}

impl NativeModel {
    fn open(folder: PathBuf, published: &'static Published) -> Result<Self, diathesis_parser::Error> {
        Ok(Self { model: Model::open_published(&folder, published)?, folder, published })
    }

    /// Its name, version and terms, as a line for the user.
    pub fn terms(&self) -> String {
        format!("{}. Licence: {}", self.published, self.published.licence)
    }
}

impl Assets {
    /// Opens the model for a language's code: for English the one in [`Assets::model`] if that is set, else the one
    /// in the cache, one in [`Assets::model_folders`] or installed for a Python, or one that it fetches.
    /// An installed model that is damaged or of another
    /// version is passed over with a note.
    ///
    /// # Errors
    ///
    /// [`AssetError::NoParser`] if the language has none, [`AssetError::BadModel`] if the named or cached model is damaged or another one, and
    /// [`AssetError::NoModel`] if no route gives it. It also fails if the cache cannot be written, or the
    /// caller cancels.
    pub fn native_model(&self, language: &str) -> Result<NativeModel, AssetError> {
        let wanted = Published::of_language(language).ok_or_else(|| AssetError::NoParser(language.into()))?;
        if let Some(named) = self.model.as_ref().filter(|_| wanted.name == ENGLISH) {
            return open_named(named, wanted);
        }
        if let Some(cached) = self.cached_model(wanted)? {
            return Ok(cached);
        }
        let mut tried = Vec::new();
        for folder in folders::installed(self, wanted) {
            match NativeModel::open(folder, wanted) {
                Ok(found) => {
                    tried.iter().for_each(|refusal| self.note(&format!("Passing over a model: {refusal}")));
                    return Ok(found);
                }
                Err(refusal) => tried.push(refusal.to_string()),
            }
        }
        if self.may_fetch {
            tried.iter().for_each(|refusal| self.note(&format!("Passing over a model: {refusal}")));
        }
        if tried.is_empty() {
            tried.push(format!("it is not in {}, nor installed for a Python on PATH", self.cache.display()));
        }
        self.fetch_model(wanted, tried)
    }

    fn model_folder(&self, wanted: &Published) -> PathBuf {
        self.cache.join("models").join(folders::name(wanted))
    }

    fn cached_model(&self, wanted: &'static Published) -> Result<Option<NativeModel>, AssetError> {
        let folder = self.model_folder(wanted);
        let opened = folder.exists().then(|| NativeModel::open(folder.clone(), wanted));
        opened.transpose().map_err(|refusal| AssetError::BadModel {
            problem: refusal.to_string(),
            remedy: format!(
                "Delete {}, and run `diathesis fetch parser:{}`",
                folder.display(),
                wanted.language()
            ),
        })
    }

    fn fetch_model(
        &self,
        wanted: &'static Published,
        mut tried: Vec<String>,
    ) -> Result<NativeModel, AssetError> {
        let failure =
            |tried| AssetError::NoModel { model: wanted.to_string(), language: wanted.language(), tried };
        if !self.may_fetch {
            tried.push("nothing is fetched by `status`, or while DIATHESIS_OFFLINE is set".into());
            return Err(failure(tried));
        }
        let staging = Staging::new(self)?;
        if let Some(fetched_meanwhile) = self.cached_model(wanted)? {
            return Ok(fetched_meanwhile);
        }
        // The files within an archive are always checked. At a default address, so is the whole, if its hash is known.
        let is_english = wanted.name == ENGLISH;
        for (route, address, default, hash) in [
            ("conda package", &self.model_package, MODEL_PACKAGE, Some(wanted.package_hash)),
            ("wheel", &self.model_wheel, MODEL_WHEEL, is_english.then_some(ENGLISH_WHEEL)),
        ] {
            let Some(address) = address.as_ref().filter(|address| is_english || address.contains(ENGLISH))
            else {
                tried.push(format!("its {route}: turned off"));
                continue;
            };
            let (hash, address) =
                (hash.filter(|_| address == default), address.replace(ENGLISH, wanted.name));
            let Published { megabytes, licence, .. } = wanted;
            self.note(&format!(
                "Fetching the parser's model, {wanted} ({megabytes} MB, {licence}), from {address}"
            ));
            match self.unpack_model(wanted, (&address, hash), &staging.path().join(route), &staging) {
                Ok(found) => {
                    publish(&found.folder, &self.model_folder(wanted))?;
                    return Ok(NativeModel { folder: self.model_folder(wanted), ..found });
                }
                Err(AssetError::Cancelled) => return Err(AssetError::Cancelled),
                Err(problem) => {
                    self.note(&format!("That failed: {problem}"));
                    tried.push(format!("its {route}: {problem}"));
                }
            }
        }
        Err(failure(tried))
    }

    /// The model in the archive at an address or path.
    fn unpack_model(
        &self,
        wanted: &'static Published,
        (address, hash): (&str, Option<&str>),
        folder: &Path,
        staging: &Staging,
    ) -> Result<NativeModel, AssetError> {
        let mut archive = PathBuf::from(address.trim_start_matches("file://"));
        if address.starts_with("http://") || address.starts_with("https://") {
            let mut download = Download::new(address).at_most(LARGEST_ARCHIVE);
            if let Some(hash) = hash {
                download = download.sha256(hash);
            }
            archive = folder.with_extension("zip");
            staging.download(self, &download, &archive)?;
        }
        let unusable = |problem| AssetError::BadArchive { path: address.into(), problem };
        unpack::model_files(wanted, &archive, folder).map_err(|error| unusable(error.to_string()))?;
        // The staging folder will be gone when the user reads this.
        let staged = folder.display().to_string();
        NativeModel::open(folder.into(), wanted).map_err(|refusal| {
            unusable(refusal.to_string().replace(&format!("{staged}/"), "").replace(&staged, "it"))
        })
    }
}

fn open_named(named: &Path, wanted: &'static Published) -> Result<NativeModel, AssetError> {
    let opened = match folders::within(named, wanted) {
        Some(folder) => NativeModel::open(folder, wanted).map_err(|refusal| refusal.to_string()),
        None => Err(format!("{} is no folder with a model's config.cfg", named.display())),
    };
    opened.map_err(|problem| AssetError::BadModel {
        problem,
        remedy: format!(
            "Set DIATHESIS_MODEL to the folder of {wanted}, or unset it. \
             To run another spaCy model, use --parser FOLDER or --parser spacy:MODEL"
        ),
    })
}
