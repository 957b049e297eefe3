//! Parses that were made ahead of time.

use std::path::PathBuf;

use diathesis_sentence::{FrameSentence, Layer, Sentence};
use rustc_hash::FxHashMap;

use crate::AnnotateError;
use crate::error::describe;
use crate::rebuild::blank_copy;

/// Parsed sentences that stand in for a parser, matched by their tokens.
#[derive(Debug)]
pub struct ReadyParses {
    file: PathBuf,
    by_tokens: FxHashMap<Vec<String>, Sentence>,
}

fn tokens(sentence: &Sentence) -> Vec<String> {
    sentence.words().map(|word| word.form().to_owned()).collect()
}

impl ReadyParses {
    /// Keeps the first dependency parse of each run of tokens. The file is only named in errors.
    pub fn new(file: PathBuf, sentences: impl IntoIterator<Item = Sentence>) -> Self {
        let mut by_tokens = FxHashMap::default();
        for sentence in sentences.into_iter().filter(|sentence| sentence.layer == Layer::Dependencies) {
            by_tokens.entry(tokens(&sentence)).or_insert(sentence);
        }
        Self { file, by_tokens }
    }

    /// The instances with their sentences parsed.
    ///
    /// # Errors
    ///
    /// [`AnnotateError::NotReady`] for the first sentence that has no parse here.
    pub fn parse_frames(&self, instances: &[FrameSentence]) -> Result<Vec<FrameSentence>, AnnotateError> {
        let parse = |FrameSentence { sentence, instance }: &FrameSentence| {
            let missing =
                || AnnotateError::NotReady { file: self.file.clone(), sentence: describe(sentence) };
            let mut parsed = blank_copy(sentence, Layer::Dependencies);
            let ready = self.by_tokens.get(&tokens(sentence)).ok_or_else(missing)?;
            parsed.origin = ready.origin;
            ready.words().for_each(|word| parsed.push(word.data()));
            Ok(FrameSentence { sentence: parsed, instance: instance.clone() })
        };
        instances.iter().map(parse).collect()
    }
}
