//! Finds the language of each document, and leaves out what is in another.
//!
//! Where a sentence ends depends on the language, so plain text is sampled before it is read.

mod stretches;
mod tally;

use diathesis_sentence::{Language, Layer, Metadata, Sentence, TEXT_LANGUAGE};
use serde::{Deserialize, Serialize};

use crate::batch::{Batch, Document};
pub(crate) use stretches::leave_out_other_languages;
use tally::Tally;
pub(crate) use tally::is_little_word;

/// A long text is sampled in so many places, for so many bytes each.
const PLACES: usize = 12;
const SAMPLED_BYTES: usize = 120;

/// What is known of the language of a corpus.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum TextLanguage {
    /// It is detected for each document, and is this one where there is too little to go by.
    Likely(Language),
    /// Only English is wanted.
    OnlyEnglish,
    /// All of it is in the language with this code.
    Given(String),
}

impl Default for TextLanguage {
    fn default() -> Self {
        Self::Likely(Language::English)
    }
}

impl TextLanguage {
    /// The code of the language of each of a file's documents, which are given as their pieces of text.
    pub(crate) fn of_documents(&self, documents: &[Vec<&str>]) -> Vec<&str> {
        match self {
            Self::Likely(likely) => {
                let samples = Vec::from_iter(documents.iter().map(|pieces| sample(pieces)));
                decide(&samples, Some(*likely))
                    .into_iter()
                    .map(|found| found.unwrap_or(*likely).code())
                    .collect()
            }
            Self::OnlyEnglish => vec![Language::English.code(); documents.len()],
            Self::Given(code) => vec![code; documents.len()],
        }
    }

    /// Names the language of the annotated sentences from `first` on that are known not to be English.
    pub(crate) fn name_in_treebank(&self, batch: &mut Batch, first: usize) {
        let is_unnamed = |sentence: &Sentence| {
            !sentence.is_english() && sentence.layer != Layer::Raw && sentence.language_code() == "other"
        };
        let unnamed =
            Vec::from_iter(batch.sentences()[first..].iter().filter(|sentence| is_unnamed(sentence)));
        if unnamed.is_empty() {
            return;
        }
        let documents = Vec::from_iter(unnamed.chunk_by(|a, b| a.document == b.document));
        let texts = Vec::from_iter(documents.iter().map(|sentences| {
            let spread = sentences.iter().step_by(sentences.len().div_ceil(PLACES));
            Vec::from_iter(spread.map(|sentence| sentence.text()))
        }));
        let codes: Vec<Option<&str>> = match self {
            Self::Given(code) if code != Language::English.code() => vec![Some(code); texts.len()],
            _ => {
                let samples =
                    Vec::from_iter(texts.iter().map(|texts| texts.iter().map(String::as_str).collect()));
                let is_foreign = |language: &Language| *language != Language::English;
                decide(&samples, None)
                    .into_iter()
                    .map(|found| found.filter(is_foreign).map(Language::code))
                    .collect()
            }
        };
        let lengths = Vec::from_iter(documents.iter().map(|sentences| sentences.len()));
        let mut codes =
            codes.into_iter().zip(lengths).flat_map(|(code, length)| std::iter::repeat_n(code, length));
        let mut last = Metadata::default();
        batch.retain_from(first, |sentence| {
            if let Some(code) = is_unnamed(sentence).then(|| codes.next()).flatten().flatten() {
                sentence.set_language(code);
                // Equal metadata is shared.
                if sentence.document_metadata != last {
                    last.clone_from(&sentence.document_metadata);
                }
                sentence.document_metadata.clone_from(&last);
            }
            true
        });
    }
}

impl Document {
    /// Says what language its plain text is in. That overrules what the file itself says.
    pub fn set_language(&mut self, code: &str) {
        self.is_foreign = code != Language::English.code();
        if self.is_foreign {
            self.metadata.insert(TEXT_LANGUAGE, code);
            if self.metadata.get("language").is_some() {
                self.metadata.insert("language", code);
            }
        }
    }
}

/// A document is in the language of its file, unless its own words clearly say otherwise.
fn decide(samples: &[Vec<&str>], likely: Option<Language>) -> Vec<Option<Language>> {
    let tallies = Vec::from_iter(samples.iter().map(|sample| Tally::of(sample.iter().copied())));
    let spread = || samples.iter().step_by(samples.len().div_ceil(PLACES).max(1)).flatten().copied();
    let of_file = tallies.iter().sum::<Tally>().other_than(likely, spread).or(likely);
    let of_document = |(tally, sample): (&Tally, &Vec<&str>)| {
        let own = (samples.len() > 1 && of_file.is_some())
            .then(|| tally.other_than(of_file, || sample.iter().copied()));
        own.flatten().or(of_file)
    };
    tallies.iter().zip(samples).map(of_document).collect()
}

/// All of a short text, or whole words from places throughout a long one. Two places that are plainly English
/// settle a text of a few pages, which keeps a folder of small files quick to read.
fn sample<'a>(pieces: &[&'a str]) -> Vec<&'a str> {
    let length: usize = pieces.iter().map(|piece| piece.len()).sum();
    let is_english = |window: &&str| {
        let tally = Tally::of([*window].into_iter());
        tally.english >= 2 && tally.leader() == Language::English
    };
    let glance = (2 * SAMPLED_BYTES..10_000).contains(&length).then(|| windows(pieces, length.div_ceil(2)));
    match glance.filter(|windows| windows.iter().all(is_english)) {
        Some(windows) => windows,
        None if length <= PLACES * SAMPLED_BYTES => pieces.to_vec(),
        None => windows(pieces, length.div_ceil(PLACES)),
    }
}

/// Whole words from every so many bytes. A short piece, such as a turn of a talk, is taken whole.
fn windows<'a>(pieces: &[&'a str], step: usize) -> Vec<&'a str> {
    let (mut windows, mut passed, mut wanted) = (Vec::new(), 0, 0);
    for piece in pieces {
        while wanted < passed + piece.len() {
            let start =
                piece.ceil_char_boundary((wanted - passed).min(piece.len().saturating_sub(SAMPLED_BYTES)));
            let end = piece.floor_char_boundary(start + SAMPLED_BYTES);
            let is_in_word = |letter: char| !letter.is_whitespace();
            let window = &piece[start..end];
            let window = if start > 0 { window.trim_start_matches(is_in_word) } else { window };
            windows.push(if end < piece.len() { window.trim_end_matches(is_in_word) } else { window });
            wanted += step;
        }
        passed += piece.len();
    }
    windows
}
