//! Finding and fetching corpora and the parser.
//!
//! Everything is looked for on this machine first. What has to be fetched is put together out of
//! sight and then made visible in one step, so an interruption leaves nothing that looks finished.
//!
//! [`Assets`] holds the places to look and the addresses to fetch from. It gives NLTK's corpora, others by
//! address and hash, the parser's model for a language, a Python with spaCy, and any file by its address. Nothing is
//! printed: notes and progress go to a closure, and another can cancel.
//!
//! ```
//! use diathesis_assets::{Assets, FetchEvent};
//!
//! let folder = tempfile::tempdir()?;
//! std::fs::create_dir_all(folder.path().join("nltk_data/corpora/brown/ca01"))?;
//! let mut assets = Assets::new(folder.path().join("cache")).observed_by(|event| {
//!     if let FetchEvent::Note(note) = event {
//!         eprintln!("{note}");
//!     }
//! });
//! assets.nltk_folders.push(folder.path().join("nltk_data"));
//! assert_eq!(assets.corpus("brown")?.terms(), "Licence: Non-commercial use only");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod corpus;
mod download;
mod error;
mod events;
mod hashing;
mod http;
mod install;
mod interpreter;
mod lock;
mod model;
mod package;
mod pin;
mod settings;
mod spacy;
mod staging;
mod web;

pub use corpus::Corpus;
pub use download::Download;
pub use error::AssetError;
pub use events::FetchEvent;
pub use model::{NativeModel, pipeline_in};
pub use pin::WebCorpus;
pub use settings::Assets;
pub use spacy::{MODEL, Spacy};
