//! Where sentences come from: a corpus's files, or the shards that a pipeline has stored.

use diathesis_corpus::Origin;
use diathesis_features::verbs::{Counter, Group};
use diathesis_sentence::Sentence;

use crate::error::Result;
use crate::options::Counting;

/// Adds what was made of some sentences to the result.
pub type Merge<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;

/// Tagged or parsed sentences that can be read in a fixed order.
pub trait Text: Sync {
    /// The verbs and tokens that these options choose here. No pattern moves a draw, since a pipeline has one for all
    /// its tables.
    ///
    /// # Errors
    /// If the verb list cannot be read, or the tokens cannot be drawn.
    fn counter(&mut self, counting: &Counting) -> Result<Counter>;

    /// From now on, sentences carry a key of their file's content, on which tokens' ids rest.
    ///
    /// # Errors
    /// If a file cannot be read.
    fn key_by_content(&mut self) -> Result<()>;

    /// The file that has this key.
    fn origin(&self, source: u64) -> Origin<'_>;

    /// Gives runs of sentences to `work` in parallel, and calls its results in reading order. Unless `every_sentence`
    /// is wanted, it may pass over those that hold none of the counter's verbs.
    ///
    /// # Errors
    /// If the text cannot be read or parsed, or a result fails.
    fn scan<'a>(
        &self,
        counter: &Counter,
        every_sentence: bool,
        work: &(dyn Fn(&[Sentence]) -> Merge<'a> + Sync),
    ) -> Result<Vec<Group>>;

    /// What is known of it. Its formats are known only after a scan.
    fn about(&self) -> About;

    /// Whether the last scan counted the words of English sentences that it did not hand over.
    fn has_skipped_english(&self) -> bool {
        false
    }
}

/// What a question may need to know of a [`Text`].
#[derive(Debug, Clone, Default)]
pub struct About {
    /// Its inputs, as they were named.
    pub names: Vec<String>,
    /// How many files it has.
    pub files: usize,
    /// Their size, if it is known.
    pub bytes: Option<u64>,
    /// The formats of its files.
    pub formats: Vec<&'static str>,
    /// Whether a scan can give the sentences without a listed verb.
    pub has_every_verb: bool,
    /// Whether no part of its files is filtered out or dropped as a repeat.
    pub is_whole: bool,
}
