//! The select stage: drops text that repeats, and sentences that cannot hold a listed verb.

mod passes;
mod verbs;

use diathesis_artifact::ArtifactError;
use serde::{Deserialize, Serialize};

use crate::{GroupWords, Origin, PackedShard, SentenceShard};
pub use passes::{Repeated, find_repeats};
pub use verbs::VerbFilter;

/// The `[select]` section of a pipeline file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SelectParams {
    /// Whether to drop text that repeats, within a corpus or across corpora.
    pub dedupe: bool,
    /// Whether to drop the sentences that cannot hold a form of a listed verb.
    pub filter: bool,
}

impl Default for SelectParams {
    fn default() -> Self {
        Self { dedupe: true, filter: true }
    }
}

impl PackedShard {
    /// As [`SentenceShard::select`]. It asks the filter once about each distinct word.
    ///
    /// # Errors
    ///
    /// If the shard is damaged.
    pub fn select(&self, repeated: &Repeated, verbs: Option<&VerbFilter>) -> Result<Self, ArtifactError> {
        let is_new = |index| repeated.sentences.binary_search(&index).is_err();
        match verbs {
            Some(verbs) => self.filter(&is_new, Some(&|word| verbs.keeps(word))),
            None => self.filter(&is_new, None),
        }
    }
}

impl SentenceShard {
    /// The words of each group without the repeats. Ask before [`select`](Self::select) drops any sentence.
    ///
    /// `origin` gives the file of a source's key, for the keys `file`, `genre` and `document`.
    pub fn group_words<'a>(
        &'a self,
        repeated: &Repeated,
        keys: &[String],
        origin: impl Fn(u64) -> Origin<'a>,
    ) -> GroupWords {
        let kept = self
            .sentences
            .iter()
            .enumerate()
            .filter(|(index, _)| repeated.sentences.binary_search(index).is_err());
        GroupWords::of(kept.map(|(_, sentence)| sentence), keys, origin)
    }

    /// Drops the repeated sentences, and those that cannot hold one of the verbs.
    pub fn select(&mut self, repeated: &Repeated, verbs: Option<&VerbFilter>) {
        let mut indices = 0..;
        self.sentences.retain(|sentence| {
            indices.next().is_some_and(|index| repeated.sentences.binary_search(&index).is_err())
                && verbs.is_none_or(|verbs| verbs.keeps(sentence))
        });
    }
}
