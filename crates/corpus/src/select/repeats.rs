//! Finds text that repeats.
//!
//! Sentences are compared by their letters and digits in lower case, so tokenisation, tags and
//! punctuation do not matter. Short sentences recur by chance (*Thank you*), so they count as
//! repeats only in an unbroken run of known sentences that holds a long one, or that is a whole chunk.

use diathesis_sentence::Sentence;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A sentence with this many bytes of letters and digits, some nine words, is long.
const LONG: usize = 40;

/// The fingerprints of the sentences of one chunk: a small file, or about a megabyte of a large one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Prints {
    /// The key of the file.
    pub source: u64,
    /// Each sentence's hash, whose lowest bit says whether it is long.
    hashes: Vec<u64>,
    words: Vec<u16>,
}

impl Prints {
    /// The fingerprints of chunks that stand one after another and have these numbers of sentences.
    pub(crate) fn of_chunks(mut sentences: &[Sentence], lengths: impl Iterator<Item = usize>) -> Vec<Self> {
        lengths.map(|length| Self::of(sentences.split_off(..length).unwrap_or_default())).collect()
    }

    /// The fingerprints of consecutive sentences of one file.
    pub fn of(sentences: &[Sentence]) -> Self {
        let mut letters = Vec::new();
        let hash = |sentence: &Sentence| {
            letters.clear();
            sentence.words().for_each(|word| add_letters(word.form(), &mut letters));
            xxh3_64(&letters) << 1 | u64::from(letters.len() >= LONG)
        };
        Self {
            source: sentences.first().map_or(0, |sentence| sentence.place.source),
            hashes: sentences.iter().map(hash).collect(),
            words: sentences
                .iter()
                .map(|sentence| u16::try_from(sentence.len()).unwrap_or(u16::MAX))
                .collect(),
        }
    }

    /// The number of sentences.
    pub fn sentences(&self) -> usize {
        self.hashes.len()
    }

    /// The words of the sentences at these indices.
    pub fn words_at(&self, indices: &[usize]) -> u64 {
        indices.iter().filter_map(|&index| self.words.get(index)).map(|&words| u64::from(words)).sum()
    }
}

/// The text seen so far. It takes 10 to 20 bytes for each distinct sentence.
#[derive(Debug, Default)]
pub(crate) struct Repeats {
    sentences: FxHashSet<u64>,
    chunks: FxHashSet<u64>,
}

impl Repeats {
    /// The indices, in order, of the sentences that repeat earlier text. All of them then count as seen.
    pub fn find(&mut self, prints: &Prints) -> Vec<usize> {
        let whole = prints.hashes.iter().fold(0, |seed, hash| xxh3_64_with_seed(&hash.to_le_bytes(), seed));
        if !self.chunks.insert(whole) {
            return (0..prints.sentences()).collect();
        }
        let known: Vec<(usize, bool)> =
            prints.hashes.iter().map(|&hash| !self.sentences.insert(hash)).enumerate().collect();
        let is_long = |&(index, _): &(usize, bool)| prints.hashes[index] & 1 == 1;
        let runs = known.split(|&(_, known)| !known).filter(|run| run.iter().any(is_long));
        runs.flatten().map(|&(index, _)| index).collect()
    }
}

#[inline]
fn add_letters(form: &str, letters: &mut Vec<u8>) {
    // `-LRB-` and its kin are brackets.
    if let [b'-', b'L' | b'R', _, b'B', b'-'] = form.as_bytes() {
        return;
    }
    for character in form.chars().filter(|character| character.is_alphanumeric()) {
        if character.is_ascii() {
            letters.push(character.to_ascii_lowercase() as u8);
        } else {
            letters.extend(character.to_lowercase().collect::<String>().bytes());
        }
    }
}
