//! Finds the punctuation at the start, at the end and inside a stretch of text.

use std::ops::Range;

use crate::pattern::{Alternative, alternatives};

/// The characters below this one each have their own list of alternatives.
const FIRST_RARE: char = '\u{180}';

/// A pattern's alternatives, by the character at which matching starts.
pub(super) struct Affixes {
    alternatives: Vec<Alternative>,
    /// For each common character the alternatives that can match it, and last those for any other.
    candidates: Vec<Vec<usize>>,
}

impl Affixes {
    /// For prefixes and infixes.
    pub fn forwards(pattern: &str) -> Option<Self> {
        Some(Self::new(alternatives(pattern)?, Alternative::may_start_with))
    }

    /// For suffixes.
    pub fn backwards(pattern: &str) -> Option<Self> {
        let alternatives =
            alternatives(pattern).filter(|all| all.iter().all(Alternative::can_match_backwards))?;
        Some(Self::new(alternatives, Alternative::may_end_with))
    }

    fn new(alternatives: Vec<Alternative>, fits: fn(&Alternative, char) -> bool) -> Self {
        let candidates = ('\0'..=FIRST_RARE).map(|character| {
            (0..alternatives.len())
                .filter(|index| character == FIRST_RARE || fits(&alternatives[*index], character))
                .collect()
        });
        Self { candidates: candidates.collect(), alternatives }
    }

    fn candidates(&self, character: Option<char>) -> impl Iterator<Item = &Alternative> {
        let indices =
            character.map_or(&[][..], |character| &self.candidates[character.min(FIRST_RARE) as usize]);
        indices.iter().map(|index| &self.alternatives[*index])
    }

    fn match_from(&self, text: &str, start: usize) -> Option<usize> {
        self.candidates(text[start..].chars().next())
            .find_map(|alternative| alternative.match_from(text, start))
    }

    /// The bytes in the prefix, or 0.
    pub fn prefix(&self, text: &str) -> usize {
        self.match_from(text, 0).unwrap_or(0)
    }

    /// The bytes in the longest suffix, or 0.
    pub fn suffix(&self, text: &str) -> usize {
        let starts = self
            .candidates(text.chars().next_back())
            .filter_map(|alternative| alternative.match_at_end(text));
        starts.min().map_or(0, |start| text.len() - start)
    }

    pub fn infixes(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        text.char_indices().filter_map(move |(start, _)| {
            if start < end {
                return None;
            }
            end = self.match_from(text, start)?;
            Some(start..end)
        })
    }
}
