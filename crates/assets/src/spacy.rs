//! Finds a Python with spaCy.

use std::path::{Path, PathBuf};

use crate::interpreter::Interpreter;
use crate::{AssetError, Assets};

/// The package of spaCy's small English model.
pub const MODEL: &str = "en_core_web_sm";

/// A Python that has spaCy and a model.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spacy {
    /// The interpreter, as an absolute path.
    pub python: PathBuf,
    /// The version of spaCy.
    pub version: String,
    /// The model's package.
    pub model: String,
    /// The version of the model.
    pub model_version: String,
}

impl Assets {
    /// Finds a Python that has spaCy and a model, without importing either.
    ///
    /// # Errors
    ///
    /// If `model` cannot name a package, or no Python has both.
    pub fn spacy(&self, model: &str) -> Result<Spacy, AssetError> {
        if model.is_empty() || !model.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Err(AssetError::BadSpacyName(model.into()));
        }
        let pythons = self.pythons();
        pythons.iter().find_map(|python| inspect(python, model)).ok_or_else(|| {
            let with_spacy = pythons.iter().find_map(|python| inspect(python, "spacy"));
            AssetError::NoSpacy { model: model.into(), python: with_spacy.map(|found| found.python) }
        })
    }
}

fn inspect(python: &Path, model: &str) -> Option<Spacy> {
    let interpreter = Interpreter::ask(python)?;
    // The bridge needs spaCy 3.
    let version = interpreter.version_of("spacy").filter(|version| !version.starts_with("2."))?;
    let model_version = interpreter.version_of(model)?;
    Some(Spacy { python: interpreter.executable, version, model: model.into(), model_version })
}
