//! Why an asset could not be had.

use std::io;
use std::path::{Path, PathBuf};

/// An error in finding or fetching a corpus or the parser.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AssetError {
    /// The text after `nltk:` cannot be a name.
    #[error("`nltk:{0}` is no corpus name: write nltk:brown, or nltk:treebank/combined for a part")]
    BadName(String),
    /// NLTK has no such corpus, or the corpus has no such part.
    #[error("there is no nltk:{name}{}", .nearest.as_ref().map(|n| format!("; did you mean nltk:{n}?")).unwrap_or_default())]
    Unknown {
        /// The name asked for.
        name: String,
        /// A name that is spelled much like it.
        nearest: Option<String>,
    },
    /// No route gave the corpus.
    #[error(
        "cannot get nltk:{name}{}\nTo get it, do one of these:\n  \
         with a network, run `diathesis fetch nltk:{name}` or `python -m nltk.downloader {name}`\n  \
         set NLTK_DATA to a folder that holds corpora/{name} or corpora/{name}.zip\n  \
         where only package mirrors can be reached, put micromamba, mamba or conda on PATH",
        listed(.tried)
    )]
    NoCorpus {
        /// The corpus.
        name: String,
        /// What became of each route.
        tried: Vec<String>,
    },
    /// The text after `spacy:` cannot be a name.
    #[error("`spacy:{0}` names no model's package: write spacy:en_core_web_trf, for example")]
    BadSpacyName(String),
    /// A file or folder could not be read or written.
    #[error("{}: {source}", .path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// A file could not be downloaded.
    #[error("{address}: {problem}")]
    #[non_exhaustive]
    Download {
        /// Where it should have come from.
        address: String,
        /// What became of the last attempt.
        problem: String,
        /// Whether the server was there, so that a later attempt may well work.
        passing: bool,
    },
    /// An archive could not be unpacked.
    #[error("{}: {problem}", .path.display())]
    #[non_exhaustive]
    BadArchive {
        /// The archive.
        path: PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// The caller cancelled.
    #[error("fetching was cancelled")]
    Cancelled,
    /// No model is known for a language.
    #[error(
        "there is no parser for the language `{0}`; there are for en, de, es, fr, it, nl, pt and sv\n\
         Name one with --parser, or give the text as CoNLL-U"
    )]
    NoParser(String),
    /// No route gave a language's model.
    #[error(
        "this text needs a parser, and its model, {model}, is not to be had{}\nTo get one, do one of these:\n  \
         with a network, run `diathesis fetch parser:{language}`\n  \
         set DIATHESIS_MODELS to a folder that holds a copy of the model\n  \
         leave the text out with --where language!={language}\n  \
         name another parser with --parser, or with `command` in [annotate]",
        listed(.tried)
    )]
    #[non_exhaustive]
    NoModel {
        /// Its name and version.
        model: String,
        /// The code of its language.
        language: &'static str,
        /// What became of each route.
        tried: Vec<String>,
    },
    /// The model that was named or cached is damaged, or is another one.
    #[error("{problem}\n{remedy}")]
    #[non_exhaustive]
    BadModel {
        /// What was found, and where.
        problem: String,
        /// What the user can do.
        remedy: String,
    },
    /// No Python has both spaCy and the model that was named.
    #[error("no Python here has spaCy with the model {model}\n{}", how_to_install(.model, .python.as_deref()))]
    #[non_exhaustive]
    NoSpacy {
        /// The model's package.
        model: String,
        /// A Python that has spaCy.
        python: Option<PathBuf>,
    },
    /// A corpus from the web is unknown, cannot be had, or is not the one that was named.
    #[error("cannot get web:{name}: {problem}")]
    #[non_exhaustive]
    Web {
        /// The corpus.
        name: String,
        /// What went wrong, and the remedy.
        problem: String,
    },
}

impl AssetError {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |source| Self::File { path: path.to_owned(), source }
    }

    pub(crate) fn unknown(name: &str, known: impl Iterator<Item = String>) -> Self {
        let scored = known.map(|other| (strsim::damerau_levenshtein(&name.to_lowercase(), &other), other));
        let nearest = scored.min().filter(|(distance, _)| *distance <= 2.max(name.len() / 2));
        Self::Unknown { name: name.into(), nearest: nearest.map(|(_, other)| other) }
    }
}

fn how_to_install(model: &str, python: Option<&Path>) -> String {
    let python = python.map_or("pip install spacy && python".into(), |python| python.display().to_string());
    format!("Run `{python} -m spacy download {model}`, or set DIATHESIS_PYTHON to a Python that has both")
}

fn listed(tried: &[String]) -> String {
    tried.iter().map(|route| format!("\n  - {}", route.replace('\n', "\n      "))).collect()
}
