//! Finds the stretches that stay whole although they hold a hyphen or an apostrophe.

use crate::pattern::{Alternative, alternatives};

pub(super) struct Wholes {
    alternatives: Vec<Alternative>,
    ignores_case: bool,
    /// Marks of which a match must hold one, if there are such. Most words then need not be tried.
    marks: Option<Vec<char>>,
}

impl Wholes {
    pub fn new(pattern: &str) -> Option<Self> {
        let without_case = pattern.strip_prefix("(?iu)").or_else(|| pattern.strip_prefix("(?i)"));
        let alternatives = alternatives(without_case.unwrap_or(pattern))?;
        let marks =
            alternatives.iter().map(Alternative::needed_marks).collect::<Option<Vec<_>>>().map(|marks| {
                let mut marks = marks.concat();
                marks.sort_unstable();
                marks.dedup();
                marks
            });
        Some(Self { alternatives, ignores_case: without_case.is_some(), marks })
    }

    pub fn matches(&self, text: &str) -> bool {
        if self.marks.as_ref().is_some_and(|marks| !text.contains(&marks[..])) {
            return false;
        }
        let fits =
            |text: &str| self.alternatives.iter().any(|one| one.match_from(text, 0) == Some(text.len()));
        if !self.ignores_case {
            return fits(text);
        }
        // The patterns are in lower case, but for the capital of a name.
        let lower = text.to_lowercase();
        let (first, rest) = lower.split_at(lower.chars().next().map_or(0, char::len_utf8));
        fits(&lower) || fits(&(first.to_uppercase() + rest))
    }
}
