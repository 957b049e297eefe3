//! What a scan found, apart from the sentences.

use diathesis_artifact::{ArtifactError, Stored, Versioned};
use diathesis_documents::{Reason, Refusal};
use diathesis_sentence::tagset::Tagset;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{Format, Problems, Source};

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
    /// Its key.
    pub source: u64,
    /// Its format, if it was read.
    pub format: Option<Format>,
    /// Its tagset, if it has tags.
    pub tagset: Option<Tagset>,
    /// Why it was not read.
    pub unread: Option<Refusal>,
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
            source: self.source,
            ..part
        };
    }
}

impl Versioned for Reading {
    const FORMAT: diathesis_artifact::Format = diathesis_artifact::Format::new("corpus-reading", 2);

    fn from_stored(stored: Stored<'_>) -> Result<Self, ArtifactError> {
        type FileV1 = (u64, Option<Format>, Option<Tagset>, Option<String>, u64, u64, u64);
        let file = |(source, format, tagset, unread, sentences, words, repeated_words): FileV1| {
            let unread = unread.map(|message| Reason::Unrecorded.refusal(message));
            FileReading { source, format, tagset, unread, sentences, words, repeated_words }
        };
        let typed = |(files, problems): (Vec<FileV1>, Problems)| Self {
            files: files.into_iter().map(file).collect(),
            problems,
        };
        stored.first().then(typed).finish()
    }
}

impl Reading {
    /// The reading of `sources` before any of them is opened.
    pub(crate) fn blank(sources: &[Source]) -> Self {
        let files = sources.iter().map(|source| FileReading { source: source.key, ..FileReading::default() });
        Self { files: files.collect(), problems: Problems::default() }
    }

    /// The reading of `sources`, from those `parts` that read some of them, however they were divided.
    pub fn gather(sources: &[Source], parts: &[Self]) -> Self {
        let mut whole = Self::blank(sources);
        let indices: FxHashMap<u64, usize> = sources.iter().map(|source| source.key).zip(0..).collect();
        let relevant =
            parts.iter().filter(|part| part.files.iter().all(|file| indices.contains_key(&file.source)));
        for file in relevant.clone().flat_map(|part| &part.files) {
            whole.files[indices[&file.source]] = file.clone();
        }
        whole.problems = Problems::by_source(relevant.map(|part| &part.problems));
        whole
    }

    /// The sum of some count over all files.
    pub fn total(&self, count: impl Fn(&FileReading) -> u64) -> u64 {
        self.files.iter().map(count).sum()
    }
}
