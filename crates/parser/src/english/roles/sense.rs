//! What a labeller is asked, and what it answers.

use std::ops::Range;

/// One sentence, with the verbs to label.
#[derive(Debug, Clone, Default)]
pub struct Passage<'a> {
    /// Its tokens.
    pub forms: Vec<&'a str>,
    /// Each verb's position from 0, and its lemma in lower case and without a particle.
    pub verbs: Vec<(usize, &'a str)>,
}

/// What a verb token means.
#[derive(Debug, Clone, PartialEq)]
pub struct Sense {
    /// Its FrameNet frame. There is none if FrameNet lacks the verb, or this sense of it.
    pub frame: Option<&'static str>,
    /// The chance that this is right. It is 1 if FrameNet lacks the verb.
    pub confidence: f32,
    /// In the order of the text. They overlap neither each other nor the verb.
    pub roles: Vec<Role>,
}

/// A frame element.
#[derive(Debug, Clone, PartialEq)]
pub struct Role {
    /// Its name in the frame, such as `Donor`.
    pub name: &'static str,
    /// The positions of its words, with any preposition.
    pub words: Range<usize>,
    /// The chance that the frame, the name and the words are all right.
    pub confidence: f32,
}
