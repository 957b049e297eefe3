//! What is known of English words beforehand. `xtask/lexicons/valency.py` derives `verbs.txt` and `nouns.txt`.
//!
//! The verbs' frames come from VerbNet, FrameNet's core roles, PropBank's examples and WordNet, and the nouns' classes
//! from WordNet's first senses. `usual.txt`, which has the frames of common senses, is model-written.

mod nouns;
mod verbs;

pub(super) use nouns::{Class, name, noun};
pub use verbs::known_verbs;
pub(super) use verbs::{Frames, Verb, verb};

/// The lines of one of its files that are no comments, each cut at its first `separator`.
fn lines(text: &'static str, separator: char) -> impl Iterator<Item = (&'static str, &'static str)> {
    text.lines().filter(|line| !line.starts_with('#')).filter_map(move |line| line.split_once(separator))
}
