//! The few kinds of regular expression that a model holds.
//!
//! Each is a list of short alternatives, most of them literal, with fixed look-around. Matching them
//! directly takes linear time and no time to compile, where a general engine with look-around backtracks.

use std::iter::Peekable;
use std::str::Chars;
use std::sync::Arc;

use crate::characters::is_letter;

/// A pattern that spells out to more alternatives than this, or nests deeper, is refused.
const MOST_ALTERNATIVES: usize = 10_000;
const DEEPEST: usize = 16;

/// A set of characters.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Class {
    ascii: u128,
    /// In order, and apart from each other.
    ranges: Arc<[(char, char)]>,
    /// Whether it holds all other letters and digits too.
    has_words: bool,
    /// Whether it holds just what the last two fields leave out.
    is_negated: bool,
}

impl Class {
    fn new(mut ranges: Vec<(char, char)>, has_words: bool, is_negated: bool) -> Self {
        if has_words {
            ranges.extend([('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')]);
        }
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let overlaps = next.0 <= kept.1;
            if overlaps {
                kept.1 = kept.1.max(next.1);
            }
            overlaps
        });
        let ascii = ranges.iter().flat_map(|(first, last)| *first..=(*last).min('\x7f'));
        let ascii: u128 = ascii.fold(0, |bits, character| bits | 1 << u32::from(character));
        Self { ascii: if is_negated { !ascii } else { ascii }, ranges: ranges.into(), has_words, is_negated }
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
        let is_listed = range.is_some_and(|(first, _)| *first <= character)
            || (self.has_words && (is_letter(character) || character.is_numeric()));
        is_listed != self.is_negated
    }

    /// Its characters, if they are few.
    fn members(&self) -> Option<Vec<char>> {
        let members = Vec::from_iter(self.ranges.iter().flat_map(|(first, last)| *first..=*last).take(17));
        (members.len() < 17 && !self.has_words && !self.is_negated).then_some(members)
    }
}

/// A character of a class, and whether more may follow. A run is never given back in part.
type Step = (Class, bool);

/// One way for a pattern to match. Anchors are left to the caller.
#[derive(Debug, Clone, Default)]
pub(crate) struct Alternative {
    before: Vec<Class>,
    body: Vec<Step>,
    /// What may follow the body any number of times.
    tail: Vec<Step>,
    /// A class, and whether the next character must be in it or must not.
    after: Option<(Class, bool)>,
}

impl Alternative {
    /// The end of the match that starts at `start`.
    pub fn match_from(&self, text: &str, start: usize) -> Option<usize> {
        if !self.is_preceded(&text[..start]) {
            return None;
        }
        let mut rest = after_steps(&text[start..], &self.body)?;
        while let Some(less) = after_steps(rest, &self.tail).filter(|less| less.len() < rest.len()) {
            rest = less;
        }
        self.is_followed(rest).then_some(text.len() - rest.len())
    }

    /// The start of the longest match that ends where `text` does.
    pub fn match_at_end(&self, text: &str) -> Option<usize> {
        let (mut rest, mut repeats) = (text, false);
        for (place, (class, may_repeat)) in self.body.iter().enumerate().rev() {
            rest = rest.strip_suffix(|last| class.contains(last))?;
            repeats |= may_repeat;
            // In `\.\.+` the run must leave a stop for the step before it.
            if repeats && self.body[..place].last().is_none_or(|(earlier, _)| earlier != class) {
                (rest, repeats) = (rest.trim_end_matches(|character| class.contains(character)), false);
            }
        }
        (self.is_preceded(rest) && self.is_followed("")).then_some(rest.len())
    }

    pub fn can_match_backwards(&self) -> bool {
        self.tail.is_empty() && !self.body.is_empty()
    }

    pub fn may_start_with(&self, character: char) -> bool {
        self.body.first().is_none_or(|(class, _)| class.contains(character))
    }

    pub fn may_end_with(&self, character: char) -> bool {
        self.body.last().is_none_or(|(class, _)| class.contains(character))
    }

    /// A few characters that are no letters, one of which is in every match.
    pub fn needed_marks(&self) -> Option<Vec<char>> {
        let are_marks = |members: &Vec<char>| !members.iter().any(|mark| mark.is_alphabetic());
        self.body.iter().find_map(|(class, _)| class.members().filter(are_marks))
    }

    /// Every string that it spells, if they are few.
    pub fn spellings(&self) -> Option<Vec<String>> {
        self.body.iter().try_fold(vec![String::new()], |starts, (class, repeats)| {
            let members = class.members().filter(|_| !repeats && starts.len() < MOST_ALTERNATIVES)?;
            Some(
                starts
                    .iter()
                    .flat_map(|start| members.iter().map(move |last| format!("{start}{last}")))
                    .collect(),
            )
        })
    }

    fn is_preceded(&self, text: &str) -> bool {
        self.before
            .iter()
            .rev()
            .try_fold(text, |text, class| text.strip_suffix(|last| class.contains(last)))
            .is_some()
    }

    fn is_followed(&self, text: &str) -> bool {
        let fits = |(class, wanted): &(Class, bool)| text.starts_with(|next| class.contains(next)) == *wanted;
        self.after.as_ref().is_none_or(fits)
    }

    /// This and then another, unless a run would have to give characters back.
    fn then(&self, next: &Self) -> Option<Self> {
        let is_greedy =
            |((run, repeats), (class, _)): (&Step, &Step)| *repeats && run.ascii & class.ascii != 0;
        let is_closed = !self.tail.is_empty() || self.after.is_some();
        if self.body.last().zip(next.body.first()).is_some_and(is_greedy)
            || (is_closed && !next.body.is_empty())
        {
            return None;
        }
        Some(Self {
            before: [&self.before[..], &next.before].concat(),
            body: [&self.body[..], &next.body].concat(),
            tail: [&self.tail[..], &next.tail].concat(),
            after: next.after.clone().or_else(|| self.after.clone()),
        })
    }
}

fn after_steps<'a>(text: &'a str, steps: &[Step]) -> Option<&'a str> {
    steps.iter().try_fold(text, |text, (class, repeats)| {
        let rest = text.strip_prefix(|first| class.contains(first))?;
        Some(if *repeats { rest.trim_start_matches(|next| class.contains(next)) } else { rest })
    })
}

/// A pattern's alternatives in the order in which they are tried, with groups and `?` spelled out.
pub(crate) fn alternatives(pattern: &str) -> Option<Vec<Alternative>> {
    let mut source = Source(pattern.chars().peekable());
    let alternatives = source.alternatives(DEEPEST)?;
    source.0.next().is_none().then_some(alternatives)
}

struct Source<'a>(Peekable<Chars<'a>>);

impl Source<'_> {
    fn skip(&mut self, expected: char) -> bool {
        self.0.next_if_eq(&expected).is_some()
    }

    fn alternatives(&mut self, depth: usize) -> Option<Vec<Alternative>> {
        let mut alternatives = self.sequence(depth)?;
        while self.skip('|') && alternatives.len() < MOST_ALTERNATIVES {
            alternatives.extend(self.sequence(depth)?);
        }
        (alternatives.len() < MOST_ALTERNATIVES).then_some(alternatives)
    }

    fn sequence(&mut self, depth: usize) -> Option<Vec<Alternative>> {
        let mut starts = vec![Alternative::default()];
        while self.0.peek().is_some_and(|next| !"|)".contains(*next)) {
            if self.skip('^') || self.skip('$') {
                continue;
            }
            let mut ends = if self.skip('(') { self.group(depth.checked_sub(1)?)? } else { self.repeated()? };
            if self.skip('?') {
                ends.push(Alternative::default());
            }
            if starts.len() * ends.len() > MOST_ALTERNATIVES {
                return None;
            }
            starts = starts
                .iter()
                .flat_map(|start| ends.iter().map(|end| start.then(end)))
                .collect::<Option<_>>()?;
        }
        Some(starts)
    }

    /// A class with its count: `+`, `*` or `{1,3}`.
    fn repeated(&mut self) -> Option<Vec<Alternative>> {
        let class = self.class()?;
        let times = |count, repeats| Alternative {
            body: vec![(class.clone(), repeats); count],
            ..Default::default()
        };
        Some(match self.0.next_if(|next| "+*{".contains(*next)) {
            None => vec![times(1, false)],
            Some('+') => vec![times(1, true)],
            Some('*') => vec![times(1, true), times(0, false)],
            Some(_) => {
                let counts: String = self.0.by_ref().take_while(|next| *next != '}').collect();
                let (least, most) = counts.split_once(',').unwrap_or((&counts, &counts));
                let counts = least.parse::<u8>().ok()?..=most.parse().ok()?;
                counts.rev().map(|count| times(count.into(), false)).collect()
            }
        })
    }

    fn group(&mut self, depth: usize) -> Option<Vec<Alternative>> {
        let kind = if self.skip('?') { (self.skip('<'), self.0.next()?) } else { (false, ':') };
        let inner = self.alternatives(depth)?;
        if !self.skip(')') {
            return None;
        }
        let classes = |only: &Alternative| Vec::from_iter(only.body.iter().map(|(class, _)| class.clone()));
        let mut whole = Alternative::default();
        match (kind, &inner[..]) {
            ((false, ':'), [only]) if self.skip('*') => whole.tail = only.body.clone(),
            ((false, ':'), _) => return Some(inner),
            ((true, '='), [only]) => whole.before = classes(only),
            ((false, sign @ ('=' | '!')), [only]) if only.body.len() == 1 => {
                whole.after = Some((classes(only).pop()?, sign == '='));
            }
            _ => return None,
        }
        Some(vec![whole])
    }

    /// A class in brackets, `\w`, or one character.
    fn class(&mut self) -> Option<Class> {
        if self.skip_words() {
            return Some(Class::new(Vec::new(), true, false));
        }
        if !self.skip('[') {
            let is_plain = !".+*?".contains(*self.0.peek()?);
            return self
                .character()
                .filter(|_| is_plain)
                .map(|only| Class::new(vec![(only, only)], false, false));
        }
        let (mut ranges, mut has_words, is_negated) = (Vec::new(), false, self.skip('^'));
        while !self.skip(']') {
            if self.skip_words() {
                has_words = true;
                continue;
            }
            let first = self.character()?;
            let is_range = self.0.clone().nth(1) != Some(']') && self.skip('-');
            ranges.push((first, if is_range { self.character()? } else { first }));
        }
        Some(Class::new(ranges, has_words, is_negated))
    }

    fn skip_words(&mut self) -> bool {
        self.0.clone().take(2).eq(['\\', 'w']) && self.0.nth(1).is_some()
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
            alternatives(pattern).unwrap().iter().flat_map(|one| one.spellings().unwrap()).collect();
        assert_eq!(spellings, expect);
    }

    #[test]
    fn groups_classes_and_options_are_spelled_out() {
        check("^n'?t$", &["n't", "nt"]);
        check(r"a(?:b|\|)|[c-ed\u00e9\]-]", &["ab", "a|", "-", "]", "c", "d", "e", "é"]);
        check(r"(?<=[0-9])\U0001F600(?!x)", &["😀"]);
    }

    #[test]
    fn runs_counts_and_negated_classes_match() {
        for (pattern, text, end) in [
            (r"(\w+-\w+(-\w+)*)", "dá-se-lhe!", Some(10)),
            (r"^\w{1,3}\$", "US$5", Some(3)),
            (r"^\w{1,3}\$", "ABCD$", None),
            ("[0-9]+°", "30°C", Some(4)),
            ("[^sé]a*", "öaa", Some(4)),
            ("[^sé]a*", "éaa", None),
        ] {
            let found = alternatives(pattern).unwrap().iter().find_map(|one| one.match_from(text, 0));
            assert_eq!(found, end, "{pattern} {text}");
        }
    }

    #[test]
    fn other_syntax_is_refused() {
        for pattern in [r"\s", "a.", "(?:a", "a)", "[a", "(?<!a)b", "a(?=bc)", "[a-z]+s", "(ab)+"] {
            assert!(alternatives(pattern).is_none(), "{pattern}");
        }
    }
}
