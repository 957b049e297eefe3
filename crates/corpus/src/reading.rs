//! What a scan found, apart from the sentences.

use diathesis_sentence::tagset::Tagset;
use serde::{Deserialize, Serialize};

use crate::{Format, Problems};

/// What was read, file by file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// One entry for each source, in the order of the sources.
    pub files: Vec<FileReading>,
    /// The faults of all files.
    pub problems: Problems,
}

/// What was read from one file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileReading {
    /// Its format, if it was read.
    pub format: Option<Format>,
    /// Its tagset, if it has tags.
    pub tagset: Option<Tagset>,
    /// Why it was not read.
    pub unread: Option<String>,
    /// Its sentences, without the damaged ones.
    pub sentences: u64,
    /// The words of those sentences, punctuation tokens included.
    pub words: u64,
    /// How many of those words were dropped as repeats.
    pub repeated_words: u64,
}

impl FileReading {
    /// The words that count towards frequencies: all but the repeats.
    pub fn kept_words(&self) -> u64 {
        self.words - self.repeated_words
    }

    pub(crate) fn add(&mut self, part: Self) {
        *self = Self {
            sentences: self.sentences + part.sentences,
            words: self.words + part.words,
            repeated_words: self.repeated_words + part.repeated_words,
            ..part
        };
    }
}

impl Reading {
    /// The sum of some count over all files.
    pub fn total(&self, count: impl Fn(&FileReading) -> u64) -> u64 {
        self.files.iter().map(count).sum()
    }
}
