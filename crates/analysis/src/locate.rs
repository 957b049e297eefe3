//! Turns the names that users write (`nltk:brown`, `sample:verbs`) into files.

use diathesis_sentence::Language;
use std::path::{Path, PathBuf};

use crate::context::Context;
use crate::error::Result;
use crate::sample;

pub(crate) const VERBNET: &str = "nltk:verbnet3";

/// Corpora that hold more than the English text to count, and the part that is meant.
const PARTS: [(&str, &str); 2] = [("nltk:treebank", "combined"), ("nltk:europarl_raw", "english")];

/// A corpus or file on this machine.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Located {
    /// May be a zip. A plain path is not checked, so it may also be a glob.
    pub path: PathBuf,
    /// The terms of its use, if they are known.
    pub licence: Option<String>,
}

/// A corpus or a parser that is now at hand.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Fetched {
    /// Where it is.
    pub path: PathBuf,
    /// Its terms of use, or its version.
    pub about: String,
}

impl Context {
    /// Finds `nltk:NAME`, `web:NAME`, a `/PART` of either, `sample:PART` or a path, and
    /// [protects](Context::protect) it.
    ///
    /// # Errors
    /// If a named corpus is not at hand and cannot be fetched.
    #[doc(hidden)]
    pub fn locate(&self, name: &str) -> Result<Located> {
        let located = if let Some((_, path)) = self.aliases.iter().find(|(alias, _)| alias == name) {
            Located { path: path.clone(), licence: None }
        } else if let Some(name) = name.strip_prefix("nltk:") {
            let corpus = self.assets().corpus(name)?;
            Located { path: corpus.path, licence: corpus.licence }
        } else if let Some(name) = name.strip_prefix("web:") {
            let corpus = self.assets().web_corpus(name)?;
            Located { path: corpus.path, licence: corpus.licence }
        } else if let Some(part) = name.strip_prefix("sample:") {
            let licence = Some("Synthetic text, under the licence of diathesis".into());
            Located { path: sample::folder(&self.assets().cache)?.join(part), licence }
        } else {
            Located { path: self.base.join(name), licence: None }
        };
        self.protect(&located.path);
        Ok(located)
    }

    /// As [`Context::locate`], but gives only the part of a corpus that holds its text.
    ///
    /// # Errors
    /// If a named corpus is not at hand and cannot be fetched.
    #[doc(hidden)]
    pub fn locate_text(&self, name: &str) -> Result<Located> {
        match PARTS.iter().find(|(whole, _)| *whole == name) {
            Some((whole, part)) => self.locate(&format!("{whole}/{part}")),
            None => self.locate(name),
        }
    }

    /// The name to [fetch](Context::fetch) for a name in a command or pipeline, if it needs any.
    pub fn name_to_fetch(name: &str) -> Option<&str> {
        let is_corpus = name.starts_with("nltk:") || name.starts_with("web:");
        if name.starts_with("verbnet:") { Some(VERBNET) } else { is_corpus.then_some(name) }
    }

    /// Gets `nltk:NAME`, `web:NAME`, `parser:LANGUAGE` or `spacy:MODEL`, unless it is at hand already.
    ///
    /// # Errors
    /// If it cannot be fetched.
    pub fn fetch(&self, name: &str) -> Result<Fetched> {
        if let Some(language) = name.strip_prefix("parser:").or((name == "parser").then_some("en")) {
            let model = self
                .assets()
                .native_model(Language::named(language).map_or(language, |known| known.code()))?;
            return Ok(Fetched { about: model.terms(), path: model.folder });
        }
        if let Some(model) = name.strip_prefix("spacy:") {
            let found = self.assets().spacy(model)?;
            let about = format!("spaCy {} with {model} {}", found.version, found.model_version);
            return Ok(Fetched { path: found.python, about });
        }
        let corpus = match name.strip_prefix("web:") {
            Some(name) => self.assets().web_corpus(name)?,
            None => self.assets().corpus(name.strip_prefix("nltk:").unwrap_or(name))?,
        };
        Ok(Fetched { about: corpus.terms(), path: corpus.path })
    }

    /// Gets `web:NAME` from a local folder, archive or file, in place of its address.
    ///
    /// # Errors
    /// If the name is unknown, or the copy does not have the corpus's hash.
    pub fn fetch_from(&self, name: &str, copy: &Path) -> Result<Fetched> {
        let (name, copy) = (name.strip_prefix("web:").unwrap_or(name), self.base.join(copy));
        let corpus = self.assets().web_corpus_from(name, Some(&copy))?;
        Ok(Fetched { about: corpus.terms(), path: corpus.path })
    }
}
