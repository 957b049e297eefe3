//! Turns the names that users write (`nltk:brown`, `sample:verbs`, `verbnet:run-51.3.2`) into files and lists.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use diathesis_artifact::Digest;
use diathesis_assets::Assets;
use diathesis_engine::{Input, Planning};
use diathesis_lexicon::{VerbList, VerbNet, read_verb_list};

use crate::error::CliError;
use crate::{builtin, terminal};

pub(crate) const VERBNET: &str = "nltk:verbnet3";

/// A corpus or file on this machine.
#[derive(Debug, Clone)]
pub(crate) struct Located {
    /// May be a zip. A plain path is not checked, so it may also be a glob.
    pub(crate) path: PathBuf,
    pub(crate) licence: Option<String>,
}

/// Resolves names.
#[derive(Debug, Clone)]
pub(crate) struct Locator {
    pub(crate) assets: Assets,
    /// Where relative paths start.
    pub(crate) base: PathBuf,
}

impl Locator {
    /// For a command line: paths stay as they are, and what is missing is fetched.
    pub(crate) fn here() -> Self {
        Self::at(Path::new(""))
    }

    /// For a pipeline, whose paths start from `base`.
    pub(crate) fn at(base: &Path) -> Self {
        let mut assets = Assets::from_env();
        assets.tell = terminal::write_note;
        Self { assets, base: base.to_owned() }
    }

    /// For a step's plan, which fetches nothing under `status`.
    pub(crate) fn planning(base: &Path, planning: &Planning<'_>) -> Self {
        let mut locator = Self::at(base);
        locator.assets.may_fetch &= !planning.is_dry();
        locator
    }

    /// `nltk:NAME`, `nltk:NAME/PART`, `sample:PART` or a path.
    pub(crate) fn corpus(&self, name: &str) -> Result<Located, CliError> {
        if let Some(name) = name.strip_prefix("nltk:") {
            let corpus = self.assets.corpus(name)?;
            return Ok(Located { path: corpus.path, licence: corpus.licence });
        }
        let Some(part) = name.strip_prefix("sample:") else {
            return Ok(Located { path: self.base.join(name), licence: None });
        };
        let path = builtin::sample_folder(&self.assets.cache)?.join(part);
        Ok(Located { path, licence: Some("Synthetic text, under the licence of diathesis".into()) })
    }

    /// `builtin`, `builtin:development`, `verbnet:CLASSES` or a file. Notes on how it was read go to standard error, once.
    pub(crate) fn verb_list(&self, name: &str) -> Result<VerbList, CliError> {
        let listed = match name.strip_prefix("verbnet:") {
            Some(classes) => self.verbnet()?.verb_list(classes)?,
            None if name == "builtin" => return Ok(VerbList::builtin()),
            None if name == "builtin:development" => return Ok(VerbList::development()),
            None => read_verb_list(&self.corpus(name)?.path)?,
        };
        static SHOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        if SHOWN.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned()) {
            listed.notes.iter().for_each(|remark| note!("note: {name}: {remark}"));
        }
        Ok(listed.verbs)
    }

    /// The manifest's record of a list. It hashes the verbs, not the way in which they were saved.
    pub(crate) fn verb_list_input(&self, name: &str, verbs: &VerbList) -> Result<Input, CliError> {
        let licence = if name.starts_with("verbnet:") { self.corpus(VERBNET)?.licence } else { None };
        let cells = verbs.verbs().iter().flat_map(|verb| [&verb.lemma, verb.class.as_deref().unwrap_or("")]);
        Ok(Input { name: name.into(), licence, files: [("verbs".into(), Digest::of_parts(cells))].into() })
    }

    pub(crate) fn verbnet(&self) -> Result<VerbNet, CliError> {
        Ok(VerbNet::open(&self.corpus(VERBNET)?.path)?)
    }
}
