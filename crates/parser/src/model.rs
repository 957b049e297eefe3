//! A model, opened once and shared between threads.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::error::Error;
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

    /// Opens the folder that holds the `config.cfg` of `en_core_web_sm`.
    ///
    /// # Errors
    ///
    /// If the folder holds another model or version, or if one of [`Model::files`] cannot be read or does
    /// not have the hash of the published file.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self(Kind::Spacy(Arc::new(spacy::Model::open(folder.as_ref())?))))
    }

    /// The files that [`Model::open`] reads, as paths within the folder.
    pub fn files() -> impl Iterator<Item = &'static str> {
        spacy::Model::files()
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::English(_) => formatter.write_str(english::NAME),
            Kind::Spacy(_) => write!(formatter, "{} {}", spacy::MODEL_NAME, spacy::MODEL_VERSION),
        }
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Model({self})")
    }
}
