//! The files of a corpus.

use diathesis_documents::{Skipped, Source};
use serde::{Deserialize, Serialize};

/// The files that some inputs stand for.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Catalogue {
    /// The files to read, in the order of the inputs and then of their names.
    pub sources: Vec<Source>,
    /// The files that are not text to count.
    pub skipped: Vec<Skipped>,
}

impl Catalogue {
    /// The name of the source with this key.
    pub fn name(&self, key: u64) -> &str {
        let has_key = |source: &&Source| source.key == key;
        let source =
            self.sources.get(key as usize).filter(has_key).or_else(|| self.sources.iter().find(has_key));
        source.map_or("", |source| &source.name)
    }

    /// A copy that stays the same when the files move, and whose sources cannot be opened.
    pub fn without_paths(&self) -> Self {
        let mut copy = self.clone();
        copy.sources.iter_mut().for_each(Source::forget_path);
        copy
    }
}
