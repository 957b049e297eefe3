//! The `[annotate]` section of a pipeline.

use std::num::{NonZeroU64, NonZeroUsize};

use diathesis_sentence::{Layer, Sentence};
use serde::{Deserialize, Serialize};

/// Which sentences are parsed, and by what.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AnnotateParams {
    /// Parse tagged corpora too. Plain text is always parsed, and treebanks never are.
    pub parse_tagged: bool,
    /// A CoNLL-U file of ready parses for the frame study, which then needs no parser.
    pub parses: Option<String>,
    /// What replaces the built-in parser: `fast`, the folder of a spaCy pipeline, `spacy:MODEL`, or a shell command
    /// that reads tokens as CoNLL-U and prints CoNLL-U.
    pub command: Option<String>,
    /// The command for plain text, which it reads one sentence a paragraph. By default, `command`.
    pub text_command: Option<String>,
    /// Any name for the version of the command and its model. Changing it sets cached parses aside.
    pub version: Option<String>,
    /// Whether the command answers before its input ends. Unset, this is found by trial.
    pub streaming: Option<bool>,
    /// Seconds that a worker may take to answer its next sentence. By default, 600.
    pub timeout: Option<NonZeroU64>,
    /// The most processes or threads that parse at once. By default, one a thread.
    pub workers: Option<NonZeroUsize>,
}

impl Default for AnnotateParams {
    fn default() -> Self {
        let (parses, command, text_command, version, streaming, timeout, workers) = Default::default();
        Self { parse_tagged: true, parses, command, text_command, version, streaming, timeout, workers }
    }
}

impl AnnotateParams {
    /// Whether a sentence of the verb study goes to the parser.
    pub fn wants(&self, sentence: &Sentence) -> bool {
        !sentence.is_empty()
            && match sentence.layer {
                Layer::Raw => true,
                Layer::Tagged => self.parse_tagged,
                Layer::Dependencies | Layer::Constituents => false,
            }
    }
}
