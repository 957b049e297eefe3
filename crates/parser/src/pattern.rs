//! The few kinds of regular expression that a model holds.
//!
//! Each is a list of short alternatives, most of them literal, with fixed look-around. Matching them
//! directly takes linear time and no time to compile, where a general engine with look-around backtracks.

use std::iter::Peekable;
use std::str::Chars;

/// A set of characters.
#[derive(Debug, Clone)]
pub(crate) struct Class {
    ascii: u128,
    /// In order, and apart from each other.
    ranges: Vec<(char, char)>,
}

impl Class {
    fn new(mut ranges: Vec<(char, char)>) -> Self {
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let overlaps = next.0 <= kept.1;
            if overlaps {
                kept.1 = kept.1.max(next.1);
            }
            overlaps
        });
        let ascii = ranges.iter().flat_map(|(first, last)| *first..=(*last).min('\x7f'));
        Self { ascii: ascii.fold(0, |bits, character| bits | 1 << u32::from(character)), ranges }
    }

    /// Reads the class in brackets at the start of `source`.
    pub fn parse(source: &str) -> Option<Self> {
        Source(source.chars().peekable()).class()
    }

    pub fn contains(&self, character: char) -> bool {
        if character.is_ascii() {
            return self.ascii >> u32::from(character) & 1 == 1;
        }
        let range = self.ranges.get(self.ranges.partition_point(|(_, last)| *last < character));
        range.is_some_and(|(first, _)| *first <= character)
    }
}

/// One way for a pattern to match. Anchors are left to the caller.
#[derive(Debug, Clone, Default)]
pub(crate) struct Alternative {
    before: Vec<Class>,
    /// One class for each character.
    pub body: Vec<Class>,
    /// Whether the last character may repeat.
    repeats: bool,
    /// A class, and whether the next character must be in it or must not.
    after: Option<(Class, bool)>,
}

impl Alternative {
    /// The end of the match that starts at `start`.
    pub fn match_from(&self, text: &str, start: usize) -> Option<usize> {
        let mut rest = &text[start..];
        if !self.is_preceded(&text[..start]) {
            return None;
        }
        for class in &self.body {
            rest = rest.strip_prefix(|character| class.contains(character))?;
        }
        if let Some(class) = self.body.last().filter(|_| self.repeats) {
            rest = rest.trim_start_matches(|character| class.contains(character));
        }
        self.is_followed(rest).then_some(text.len() - rest.len())
    }

    /// The start of the longest match that ends where `text` does.
    pub fn match_at_end(&self, text: &str) -> Option<usize> {
        let mut rest = strip_classes(text, &self.body)?;
        if let Some(class) = self.body.first().filter(|_| self.repeats) {
            rest = rest.trim_end_matches(|character| class.contains(character));
        }
        (self.is_preceded(rest) && self.is_followed("")).then_some(rest.len())
    }

    /// Every string that the body spells.
    pub fn spellings(&self) -> Vec<String> {
        self.body.iter().fold(vec![String::new()], |starts, class| {
            let characters = || class.ranges.iter().flat_map(|(first, last)| *first..=*last);
            starts.iter().flat_map(|start| characters().map(move |last| format!("{start}{last}"))).collect()
        })
    }

    fn is_preceded(&self, text: &str) -> bool {
        strip_classes(text, &self.before).is_some()
    }

    fn is_followed(&self, text: &str) -> bool {
        let fits = |(class, wanted): &(Class, bool)| text.starts_with(|next| class.contains(next)) == *wanted;
        self.after.as_ref().is_none_or(fits)
    }
}

fn strip_classes<'a>(text: &'a str, classes: &[Class]) -> Option<&'a str> {
    classes.iter().rev().try_fold(text, |text, class| text.strip_suffix(|last| class.contains(last)))
}

/// A pattern's alternatives in the order in which they are tried, with groups and `?` spelled out.
pub(crate) fn alternatives(pattern: &str) -> Option<Vec<Alternative>> {
    let mut source = Source(pattern.chars().peekable());
    let alternatives = source.alternatives()?;
    source.0.next().is_none().then_some(alternatives)
}

struct Source<'a>(Peekable<Chars<'a>>);

impl Source<'_> {
    fn skip(&mut self, expected: char) -> bool {
        self.0.next_if_eq(&expected).is_some()
    }

    fn alternatives(&mut self) -> Option<Vec<Alternative>> {
        let mut alternatives = self.sequence()?;
        while self.skip('|') {
            alternatives.extend(self.sequence()?);
        }
        Some(alternatives)
    }

    fn sequence(&mut self) -> Option<Vec<Alternative>> {
        let mut starts = vec![Alternative::default()];
        while self.0.peek().is_some_and(|next| !"|)".contains(*next)) {
            if self.skip('^') || self.skip('$') {
                continue;
            }
            let mut ends = if self.skip('(') {
                self.group()?
            } else {
                vec![Alternative {
                    body: vec![self.class()?],
                    repeats: self.skip('+'),
                    ..Alternative::default()
                }]
            };
            if self.skip('?') {
                ends.push(Alternative::default());
            }
            let join = |start: &Alternative, end: &Alternative| Alternative {
                before: [&start.before[..], &end.before].concat(),
                body: [&start.body[..], &end.body].concat(),
                repeats: start.repeats || end.repeats,
                after: end.after.clone(),
            };
            starts = starts.iter().flat_map(|start| ends.iter().map(|end| join(start, end))).collect();
        }
        Some(starts)
    }

    fn group(&mut self) -> Option<Vec<Alternative>> {
        let kind = (self.skip('?'), self.skip('<'), self.0.next()?);
        let inner = self.alternatives()?;
        let look_around = match (kind, &inner[..]) {
            _ if !self.skip(')') => return None,
            ((true, false, ':'), _) => return Some(inner),
            ((true, true, '='), [only]) => {
                Alternative { before: only.body.clone(), ..Alternative::default() }
            }
            ((true, false, sign @ ('=' | '!')), [only]) if only.body.len() == 1 => {
                Alternative { after: Some((only.body[0].clone(), sign == '=')), ..Alternative::default() }
            }
            _ => return None,
        };
        Some(vec![look_around])
    }

    /// A class in brackets, or one character.
    fn class(&mut self) -> Option<Class> {
        if !self.skip('[') {
            return self.character().map(|only| Class::new(vec![(only, only)]));
        }
        let mut ranges = Vec::new();
        while !self.skip(']') {
            let first = self.character()?;
            let is_range = self.0.clone().nth(1) != Some(']') && self.skip('-');
            ranges.push((first, if is_range { self.character()? } else { first }));
        }
        Some(Class::new(ranges))
    }

    fn character(&mut self) -> Option<char> {
        if !self.skip('\\') {
            return self.0.next();
        }
        let digits = match self.0.next()? {
            'u' => 4,
            'U' => 8,
            escaped => return (!escaped.is_ascii_alphanumeric()).then_some(escaped),
        };
        char::from_u32((0..digits).try_fold(0, |code, _| Some(code << 4 | self.0.next()?.to_digit(16)?))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(pattern: &str, expect: &[&str]) {
        let spellings: Vec<_> =
            alternatives(pattern).unwrap().iter().flat_map(Alternative::spellings).collect();
        assert_eq!(spellings, expect);
    }

    #[test]
    fn groups_classes_and_options_are_spelled_out() {
        check("^n'?t$", &["n't", "nt"]);
        check(r"a(?:b|\|)|[c-ed\u00e9\]-]", &["ab", "a|", "-", "]", "c", "d", "e", "é"]);
        check(r"(?<=[0-9])\U0001F600(?!x)", &["😀"]);
    }

    #[test]
    fn other_syntax_is_refused() {
        for pattern in [r"\w", "(a)", "(?:a", "a)", "[a", "(?<!a)b", "a(?=bc)"] {
            assert!(alternatives(pattern).is_none(), "{pattern}");
        }
    }
}
