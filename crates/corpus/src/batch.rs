//! Where readers put sentences. A batch is reused, so reading allocates nothing once it is warm.

use std::fmt;

use diathesis_sentence::{Layer, Metadata, Place, Sentence, WordData};

use crate::limits::SENTENCE_WORDS;
use crate::{Code, Problems};

/// The document that sentences are being read from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Document {
    /// Empty when the file is the document.
    pub id: String,
    pub metadata: Metadata,
    /// Whether its plain text is not English. The metadata then has its language.
    pub is_foreign: bool,
    /// What holds for the open utterance, such as its speaker.
    pub utterance: Metadata,
    /// The attributes of the open `<doc>` and `<text>`, either of which may hold the other.
    pub elements: [Metadata; 2],
    /// What a header says about each speaker, by their ids.
    pub speakers: std::sync::Arc<rustc_hash::FxHashMap<String, Metadata>>,
}

impl From<String> for Document {
    fn from(id: String) -> Self {
        Self { id: diathesis_sentence::composed(id), ..Self::default() }
    }
}

/// Finished sentences, the one being read, and the problems met on the way.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    /// The first `finished` are sentences, and the rest memory to reuse.
    pool: Vec<Sentence>,
    finished: usize,
    /// The sentence being read.
    pub open: Sentence,
    /// Whether the open sentence will be skipped.
    spoilt: bool,
    pub source: u64,
    pub document: Document,
    pub problems: Problems,
    /// Whether plain text keeps the offsets of its words.
    pub has_offsets: bool,
}

impl Batch {
    pub fn new(has_offsets: bool) -> Self {
        Self { has_offsets, ..Self::default() }
    }

    pub fn sentences_from(&mut self, first: usize) -> &mut [Sentence] {
        &mut self.pool[first..self.finished]
    }

    pub fn sentences(&self) -> &[Sentence] {
        &self.pool[..self.finished]
    }

    /// Forgets the sentences and keeps their memory.
    pub fn clear(&mut self) {
        self.finished = 0;
    }

    /// Keeps the sentences whose index `keep` accepts, in order.
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &Sentence) -> bool) {
        let mut kept = 0;
        for index in 0..self.finished {
            if keep(index, &self.pool[index]) {
                self.pool.swap(kept, index);
                kept += 1;
            }
        }
        self.finished = kept;
    }

    /// Keeps the sentences before index `first`, and those from there on that `keep` accepts. It may change them.
    pub fn retain_from(&mut self, first: usize, mut keep: impl FnMut(&mut Sentence) -> bool) {
        let mut kept = first;
        for index in first..self.finished {
            if keep(&mut self.pool[index]) {
                if kept < index {
                    self.pool.swap(kept, index);
                }
                kept += 1;
            }
        }
        self.finished = kept;
    }

    /// Says where the open sentence starts.
    #[inline]
    pub fn place(&mut self, line: u64, column: u64) {
        self.open.place = Place { source: self.source, line, column };
    }

    /// Adds a word to the open sentence.
    #[inline(always)]
    pub fn push(&mut self, word: WordData<'_>) {
        if self.open.len() < SENTENCE_WORDS {
            self.open.push(word);
        } else {
            let line = self.open.place.line;
            self.spoil(
                Code::TooLong,
                line,
                format_args!("a sentence is over the limit of {SENTENCE_WORDS} words"),
            );
        }
    }

    pub fn is_spoilt(&self) -> bool {
        self.spoilt
    }

    /// Marks the open sentence to be skipped. Only its first fault is reported.
    #[cold]
    pub fn spoil(&mut self, code: Code, line: u64, message: fmt::Arguments<'_>) {
        if !std::mem::replace(&mut self.spoilt, true) {
            self.report(code, line, message);
        }
    }

    #[cold]
    pub fn report(&mut self, code: Code, line: u64, message: fmt::Arguments<'_>) {
        self.problems.add(code, self.source, line, message);
    }

    /// Ends the open sentence, and keeps it unless it is empty or spoilt.
    pub fn finish(&mut self, layer: Layer) {
        if layer != Layer::Raw && self.open.len() > 1 && self.open.words().all(|word| word.form() == "_") {
            self.spoil(
                Code::BadRow,
                self.open.place.line,
                format_args!("the words of this sentence are masked as `_`"),
            );
        }
        if !std::mem::take(&mut self.spoilt) && !self.open.is_empty() {
            self.open.layer = layer;
            self.open.document.clear();
            if !self.document.id.is_empty() {
                self.open.document.push_str(&self.document.id);
            }
            self.open.document_metadata.clone_from(&self.document.metadata);
            if self.open.metadata.is_empty() {
                self.open.metadata.clone_from(&self.document.utterance);
            } else if !self.document.utterance.is_empty() {
                self.open.metadata =
                    self.document.utterance.iter().chain(self.open.metadata.iter()).collect();
            }
            if self.finished == self.pool.len() {
                self.pool.push(Sentence::default());
            }
            std::mem::swap(&mut self.open, &mut self.pool[self.finished]);
            self.finished += 1;
        }
        self.open.clear();
    }
}
