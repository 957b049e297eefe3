//! Gives sentences their parses: the annotate stage.
//!
//! A [`Pool`] turns each sentence into the text that a parser is sent, looks that text up in a cache
//! on disk, and parses only what is missing. The cache holds what the parser said, not our reading of
//! it. Behind the pool is one trait with two implementations: the native parsers, which run in this
//! process, and worker processes, which run spaCy or any command that prints CoNLL-U. Each language
//! has its own parser, and what spaCy's models say of other languages than English is brought to plain UD.
//!
//! Nothing is printed. Progress and notes go to closures, and another can cancel.
//!
//! ```
//! use diathesis_annotate::{AnnotateParams, Pool};
//! use diathesis_assets::Assets;
//! use diathesis_sentence::{Layer, Sentence, WordData};
//!
//! let mut sentence = Sentence::new(Layer::Raw);
//! sentence.push(WordData { form: "Run", ..WordData::default() });
//!
//! // With no command, the built-in parser would run.
//! let command = r"printf '1\tRun\trun\tVERB\tVB\t_\t0\troot\t_\t_\n\n'";
//! let params = AnnotateParams { command: Some(command.into()), ..AnnotateParams::default() };
//! let cache = tempfile::tempdir()?;
//! let parsed = Pool::with_assets(params, Assets::new(cache.path().into())).parse(&[sentence])?;
//! assert_eq!(parsed[0].word(0).and_then(|word| word.lemma()), Some("run"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

mod answer;
mod batches;
mod cache;
mod choice;
mod claims;
mod contractions;
mod error;
mod labels;
mod native;
mod observer;
mod params;
mod parser;
mod pool;
mod processes;
mod program;
mod ready;
mod rebuild;
mod request;
mod slots;
mod universal;
mod worker;

pub use error::AnnotateError;
pub use observer::Progress;
pub use params::AnnotateParams;
pub use pool::Pool;
pub use ready::ReadyParses;
