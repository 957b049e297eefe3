//! The formats, and the options that override their detection.

use std::fmt;

use diathesis_sentence::tagset::Tagset;
use serde::{Deserialize, Serialize};

/// A corpus format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Running text of `word/TAG` or `word_TAG`.
    Tagged,
    /// A word and its tag on each line, as in CoNLL-2000.
    Columns,
    /// Penn Treebank brackets.
    Brackets,
    /// CoNLL-U, or CoNLL-X.
    Conllu,
    /// A word, its tag and its lemma on each line, as CWB and TreeTagger have them.
    Vertical,
    /// The XML of the British National Corpus.
    Bnc,
    /// Plain text.
    Text,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 7] =
        [Self::Tagged, Self::Columns, Self::Brackets, Self::Conllu, Self::Vertical, Self::Bnc, Self::Text];

    /// The name that options and pipeline files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tagged => "tagged",
            Self::Columns => "columns",
            Self::Brackets => "brackets",
            Self::Conllu => "conllu",
            Self::Vertical => "vertical",
            Self::Bnc => "bnc",
            Self::Text => "text",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What the user says about the input. What is not said is detected from each file's content.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overrides {
    /// The format of every file.
    pub format: Option<Format>,
    /// The tagset of every file.
    pub tagset: Option<Tagset>,
}
