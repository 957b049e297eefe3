//! The stream of sentences that passes between stages.

use diathesis_artifact::{Format, Versioned};
use diathesis_sentence::Sentence;
use serde::{Deserialize, Serialize};

/// The sentences of part of one large file, or of several small ones. It holds no file names.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentenceShard {
    /// The sentences, in reading order within each source.
    pub sentences: Vec<Sentence>,
}

impl Versioned for SentenceShard {
    const FORMAT: Format = Format::new("sentences", 1);
}
