//! A model, opened once and shared between threads.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::error::Error;
use crate::spacy::Published;
use crate::{english, spacy};

/// The weights and rules of a parser. Clones share them.
#[derive(Clone)]
pub struct Model(pub(crate) Kind);

#[derive(Clone)]
pub(crate) enum Kind {
    English(&'static english::Model),
    Spacy(Arc<spacy::Model>),
}

impl Model {
    /// The built-in model of English.
    ///
    /// # Errors
    ///
    /// If the program was built from damaged files.
    pub fn english() -> Result<Self, Error> {
        Ok(Self(Kind::English(english::Model::built_in().ok_or(Error::BuiltIn)?)))
    }

    /// Opens the folder that holds the `config.cfg` of a spaCy pipeline.
    ///
    /// # Errors
    ///
    /// If a file cannot be read or is damaged, or if a part of the pipeline is of another architecture.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self(Kind::Spacy(Arc::new(spacy::Model::open(folder.as_ref(), None)?))))
    }

    /// Opens a folder that must hold this published model.
    ///
    /// # Errors
    ///
    /// If it holds another model or version, or if a file cannot be read or does not have its published hash.
    pub fn open_published(folder: impl AsRef<Path>, published: &Published) -> Result<Self, Error> {
        Ok(Self(Kind::Spacy(Arc::new(spacy::Model::open(folder.as_ref(), Some(published))?))))
    }

    /// The code of the language of the pipeline in a folder, which is not opened.
    ///
    /// # Errors
    ///
    /// If its `meta.json` cannot be read.
    pub fn language_in(folder: impl AsRef<Path>) -> Result<String, Error> {
        spacy::language_of(folder.as_ref())
    }

    /// The code of its language.
    pub fn language(&self) -> &str {
        self.pipeline().map_or("en", |model| &model.language)
    }

    /// A hash of the files that it was opened from. The built-in model's is empty.
    pub fn digest(&self) -> &str {
        self.pipeline().map_or("", |model| &model.digest)
    }

    /// A word's place among those that have a static vector, where common words come first.
    pub fn rank(&self, word: &str) -> Option<u32> {
        self.pipeline()?.rank(word)
    }

    fn pipeline(&self) -> Option<&spacy::Model> {
        if let Kind::Spacy(model) = &self.0 { Some(model) } else { None }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.pipeline().map_or(english::NAME, |model| &model.name))
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Model({self})")
    }
}
