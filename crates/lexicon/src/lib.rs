//! Verb lists and VerbNet classes.
//!
//! A saved list is read in three steps: bytes to a grid of cells, the grid to the columns that hold
//! verbs and classes, and each cell to a lemma. Every guess and every skipped row is a [`Note`].
//! [`VerbNet`] makes lists from classes, and the list of the published study is built in.
//!
//! ```
//! let verbs = diathesis_lexicon::VerbList::builtin();
//! assert!(verbs.lemmas().any(|lemma| lemma == "melt"));
//! ```

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

mod entry;
mod error;
mod grid;
mod layout;
mod list;
mod note;
mod read;
mod verbnet;

pub use error::LexiconError;
pub use grid::decode;
pub use list::{Verb, VerbList};
pub use note::Note;
pub use read::{Listed, read_verb_list, read_verb_list_as_typed};
pub use verbnet::{VerbNet, VerbNetClass, VerbNetFrame};
