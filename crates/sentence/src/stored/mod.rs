//! The layouts in which sentences are stored. Once released, a layout never changes.
//!
//! | Version | Layout | Holds |
//! | --- | --- | --- |
//! | 1 | A list of [`SentenceV1`] | Words, tags, heads and trees |
//! | 2 | [`SentencesV2`] | Also UPOS, FEATS and metadata. Each document and each distinct word is stored once |
//! | 3 | [`SentencesV3`] | Also the origin of each parse |

mod list;
mod packer;
mod v1;

pub use list::{SentenceList, SentencesV2, SentencesV3, Unsound};
pub use packer::Packer;
pub use v1::SentenceV1;
