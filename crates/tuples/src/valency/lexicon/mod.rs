//! What is known of English words beforehand. `xtask/lexicons/valency.py` derives `verbs.txt` and `nouns.txt`.
//!
//! The verbs' frames come from VerbNet, FrameNet's core roles, PropBank's examples and WordNet, and the nouns' classes
//! from WordNet's first senses. `usual.txt`, which has the frames of common senses, is model-written.

mod nouns;
mod verbs;

pub(super) use nouns::{Class, name, noun};
pub use verbs::known_verbs;
pub(super) use verbs::{Frames, Verb, verb};
