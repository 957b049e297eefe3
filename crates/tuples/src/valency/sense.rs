//! A token's FrameNet frame and its roles, which a model finds.

use std::ops::Range;

/// What a token means.
#[derive(Debug, Clone, PartialEq)]
pub struct Sense {
    /// Its frame, or [`Sense::OTHER`].
    pub frame: &'static str,
    /// The chance that the frame is right.
    pub confidence: f32,
    /// Its roles, in the sentence's order. They do not overlap.
    pub roles: Vec<RoleSpan>,
}

impl Sense {
    /// Stands for the frame of a verb or a sense that FrameNet lacks. It has no roles.
    pub const OTHER: &str = "other";

    /// The role that a word lies in.
    pub fn role_at(&self, word: usize) -> Option<&'static str> {
        self.roles.iter().find(|role| role.words.contains(&word)).map(|role| role.name)
    }
}

/// The words that have one role.
#[derive(Debug, Clone, PartialEq)]
pub struct RoleSpan {
    /// FrameNet's name for it.
    pub name: &'static str,
    /// Whether it is one of its frame's core roles.
    pub is_core: bool,
    /// Their indices, from 0.
    pub words: Range<usize>,
    /// The chance that frame, name and words are all right.
    pub confidence: f32,
}

/// How much must be known of tokens' senses. Each costs more than the one before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SenseNeed {
    /// Nothing.
    #[default]
    Nothing,
    /// Their frames.
    Frames,
    /// Their frames and roles.
    Roles,
}
