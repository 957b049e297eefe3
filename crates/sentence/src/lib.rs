//! The sentence record that every reader fills and every rule reads.
//!
//! A [`Sentence`] holds its words with their [`Tag`]s, lemmas, heads and [`Morphology`], its place in the corpus,
//! and the [`Metadata`] of its document. Its [`Layer`] says how much of that the corpus gave. [`tagset`] maps other
//! tagsets to Penn tags, [`lemma`] finds the lemmas that a corpus lacks, and [`stored`] has the layouts on disk.
//! This crate opens no files.
//!
//! ```
//! use diathesis_sentence::{Layer, Sentence, Tag, WordData};
//!
//! let mut sentence = Sentence::new(Layer::Tagged);
//! for (form, tag) in [("Ice", Tag::Nn), ("melts", Tag::Vbz)] {
//!     sentence.push(WordData { form, tag, ..WordData::default() });
//! }
//! assert_eq!(sentence.text(), "Ice melts");
//! assert_eq!(sentence.word(1).map(|word| word.tag()), Some(Tag::Vbz));
//! ```

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

pub mod conllu;
mod frame;
mod language;
pub mod lemma;
mod metadata;
mod morphology;
mod origin;
mod record;
mod relation;
mod remembered;
mod spelled;
pub mod stored;
mod tag;
pub mod tagset;

pub use frame::{Element, FrameInstance, FrameSentence, WordRange};
pub use language::{Language, TEXT_LANGUAGE};
pub use metadata::{KEY_SEPARATOR, Metadata, STRETCH, composed};
pub use morphology::{Morphology, Upos};
pub use origin::Origin;
pub use record::{Constituent, Layer, Marks, Place, Sentence, Word, WordData};
pub use relation::Relation;
pub use remembered::Remembered;
pub use tag::Tag;
