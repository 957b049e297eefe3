//! Sentences annotated with frames.

use serde::{Deserialize, Serialize};

use crate::Sentence;

/// A run of words, by their indices from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WordRange {
    /// The first word.
    pub start: u32,
    /// One past the last word.
    pub end: u32,
}

/// An overt frame element: gold annotation, which never reaches a learner's features.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Element {
    /// The role, such as `Agent`.
    pub role: String,
    /// The words that the label touches.
    pub words: WordRange,
    /// The grammatical function with the identical span, or `-`.
    pub function: String,
    /// The phrase type with the identical span, or `-`.
    pub phrase_type: String,
}

/// One annotation set of a verb.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameInstance {
    /// The id of the annotation set.
    pub id: u64,
    /// The frame.
    pub frame: String,
    /// The lexical unit, without its `.v`.
    pub verb: String,
    /// The target, in one piece or several.
    pub target: Vec<WordRange>,
    /// The overt first-layer elements, in sentence order.
    pub elements: Vec<Element>,
}

/// An instance with its sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FrameSentence {
    /// FrameNet's own tokens, which do not depend on the elements; parsed after the annotate stage.
    pub sentence: Sentence,
    /// The annotation.
    pub instance: FrameInstance,
}
