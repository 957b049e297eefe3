//! Tokenises, tags, parses and lemmatises: English with a built-in transformer, and any language with the weights of
//! one of spaCy's convolutional pipelines.
//!
//! Get a [`Model`] once, and give each thread a [`Parser`]. Each [`Input`] is one sentence, as text or as
//! tokens, and gives one [`Parse`]: a tree of [`Word`]s with the model's labels. A parse does not depend on its
//! batch, on what was parsed before or on the processor.
//!
//! ```
//! use diathesis_parser::{Input, Model, Parser};
//!
//! let parses = Parser::new(&Model::english()?).parse(&[Input::Text("She didn't break it.")]);
//! let verb = parses[0].words().find(|word| word.head.is_none());
//! assert_eq!(verb.map(|word| word.form), Some("break"));
//! # Ok::<(), diathesis_parser::Error>(())
//! ```
//!
//! A [`Labeller`] gives English verbs their FrameNet frames and roles.
//!
//! The crate fetches nothing. It does not cut text into sentences or find named entities.

mod arithmetic;
mod characters;
mod english;
mod error;
mod model;
mod packed;
mod parse;
mod parser;
mod pattern;
mod spacy;
mod token;
mod tokeniser;

pub use arithmetic::Instructions;
pub use english::{Labeller, Passage, Role, Sense, english_states, english_tokens};
pub use error::Error;
pub use model::Model;
pub use parse::{Parse, Word};
pub use parser::{Input, Parser};
pub use spacy::Published;
pub use token::Token;

/// A hash of this crate's source, which holds the built-in model and the hashes of spaCy's, and of everything it
/// depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");
