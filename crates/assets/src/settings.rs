//! Where to look, and where to fetch from.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::events::Observer;
use crate::{AssetError, FetchEvent, WebCorpus, pin};

/// How long a wait lasts before it asks again whether the caller has cancelled.
pub(crate) const CANCEL_INTERVAL: Duration = Duration::from_millis(50);

const INDEX: &str = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/index.xml";
pub(crate) const MODEL_WHEEL: &str = "https://github.com/explosion/spacy-models/releases/download/\
                           en_core_web_sm-3.8.0/en_core_web_sm-3.8.0-py3-none-any.whl";
pub(crate) const MODEL_PACKAGE: &str =
    "https://conda.anaconda.org/conda-forge/noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda";

/// The places that corpora and the parser can come from.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Assets {
    /// The product's own cache.
    pub cache: PathBuf,
    /// Other `nltk_data` folders, in the order in which they are searched.
    pub nltk_folders: Vec<PathBuf>,
    /// The address of NLTK's index, if that route may be used.
    pub index: Option<String>,
    /// The address or path of the English model's wheel, if that route may be used. Another model's has its name
    /// in place of the English one's.
    pub model_wheel: Option<String>,
    /// The only Python to consider, if the user has named one.
    pub python: Option<PathBuf>,
    /// The folders searched for Python and for installers, in the form of `PATH`.
    pub path: OsString,
    /// Whether anything may be fetched or installed.
    pub may_fetch: bool,
    /// The only folder to take spaCy's English model from, if the user has named one.
    pub model: Option<PathBuf>,
    /// Folders that may hold any model's package.
    pub model_folders: Vec<PathBuf>,
    /// The address or path of conda-forge's package of the model, if that route may be used.
    pub model_package: Option<String>,
    /// The wait before a download's second attempt. It doubles with each further one.
    pub retry_delay: Duration,
    /// The corpora that `web:NAME` can name.
    pub web: BTreeMap<String, WebCorpus>,
    /// Folders that may hold a copy of such a corpus, under its name.
    pub corpus_folders: Vec<PathBuf>,
    pub(crate) observer: Observer,
}

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

fn address(name: &str, default: &str) -> Option<String> {
    let address = variable(name).map_or(default.into(), |value| value.to_string_lossy().into_owned());
    (address != "off").then_some(address)
}

impl Assets {
    /// Knows only this cache: no other folder, address or program.
    pub fn new(cache: PathBuf) -> Self {
        Self {
            cache: std::path::absolute(&cache).unwrap_or(cache),
            nltk_folders: Vec::new(),
            index: None,
            model_wheel: None,
            python: None,
            path: OsString::new(),
            may_fetch: true,
            model: None,
            model_folders: Vec::new(),
            model_package: None,
            retry_delay: Duration::from_secs(1),
            web: BTreeMap::new(),
            corpus_folders: Vec::new(),
            observer: Observer::default(),
        }
    }

    /// The settings in `DIATHESIS_CACHE`, `NLTK_DATA`, `DIATHESIS_NLTK_INDEX`, `DIATHESIS_MODEL`,
    /// `DIATHESIS_MODEL_WHEEL`, `DIATHESIS_MODEL_PACKAGE`, `DIATHESIS_PYTHON`, `DIATHESIS_OFFLINE`,
    /// `DIATHESIS_MODELS`, `DIATHESIS_CORPORA` and `PATH`, with their defaults.
    pub fn from_env() -> Self {
        let home = env::home_dir();
        let caches = diathesis_system::cache_folder().unwrap_or_else(|| ".cache".into());
        let cache = variable("DIATHESIS_CACHE").map_or_else(|| caches.join("diathesis"), PathBuf::from);

        let mut folders: Vec<PathBuf> = variable("NLTK_DATA").iter().flat_map(env::split_paths).collect();
        folders.extend(home.map(|home| home.join("nltk_data")));
        for prefix in ["VIRTUAL_ENV", "CONDA_PREFIX"].into_iter().filter_map(variable).map(PathBuf::from) {
            folders.extend(["nltk_data", "share/nltk_data", "lib/nltk_data"].map(|part| prefix.join(part)));
        }
        folders.extend(diathesis_system::shared_data_folders().iter().map(|folder| folder.join("nltk_data")));
        Self {
            nltk_folders: folders.iter().filter_map(|folder| std::path::absolute(folder).ok()).collect(),
            index: address("DIATHESIS_NLTK_INDEX", INDEX),
            model_wheel: address("DIATHESIS_MODEL_WHEEL", MODEL_WHEEL),
            model: variable("DIATHESIS_MODEL").map(PathBuf::from),
            model_folders: variable("DIATHESIS_MODELS").iter().flat_map(env::split_paths).collect(),
            model_package: address("DIATHESIS_MODEL_PACKAGE", MODEL_PACKAGE),
            python: variable("DIATHESIS_PYTHON").map(PathBuf::from),
            path: variable("PATH").unwrap_or_default(),
            may_fetch: variable("DIATHESIS_OFFLINE").is_none_or(|value| value == "0"),
            web: pin::known(),
            corpus_folders: variable("DIATHESIS_CORPORA").iter().flat_map(env::split_paths).collect(),
            ..Self::new(cache)
        }
    }

    /// Gives `on_event` the notes and the progress of every fetch. Without it, nothing is shown.
    pub fn observed_by(mut self, on_event: impl Fn(FetchEvent<'_>) + Send + Sync + 'static) -> Self {
        self.observer.on_event.0 = Some(Arc::new(on_event));
        self
    }

    /// Asks `is_cancelled` before each download or installation, after its note, and several times a second
    /// while it runs. Once it says yes, the call ends with [`AssetError::Cancelled`].
    pub fn cancelled_by(mut self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.observer.is_cancelled.0 = Some(Arc::new(is_cancelled));
        self
    }

    pub(crate) fn report(&self, event: FetchEvent<'_>) {
        if let Some(on_event) = &self.observer.on_event.0 {
            on_event(event);
        }
    }

    pub(crate) fn note(&self, note: &str) {
        self.report(FetchEvent::Note(note));
    }

    pub(crate) fn check_cancelled(&self) -> Result<(), AssetError> {
        match &self.observer.is_cancelled.0 {
            Some(is_cancelled) if is_cancelled() => Err(AssetError::Cancelled),
            _ => Ok(()),
        }
    }

    /// The first of these programs that is on the path.
    pub(crate) fn program(&self, names: &[&str]) -> Option<PathBuf> {
        names.iter().find_map(|name| which::which_in_global(name, Some(&self.path)).ok()?.next())
    }
}
