//! What is known of English words beforehand. `xtask/lexicons/valency.py` derives `verbs.txt` and `nouns.txt`.

mod nouns;
mod verbs;

pub(super) use nouns::{Class, name, noun};
pub use verbs::known_verbs;
pub(super) use verbs::{Frames, Verb, verb};
