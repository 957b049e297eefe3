//! What a table asks of one word.
//!
//! `key=a,b` asks for one of some values, and `key!=a,b` for none. A key is `form` (in lower case), `lemma`, `upos`,
//! `tag`, `rel`, a feature or a note. A value may start or end in `*`, `_` is no value, and `@v` is what the word
//! `v` has for that key. `before=v`, `after=v` and `is!=v` compare places.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::table::Sets;
use super::tree::{Key, Tree};

/// So few values are quicker to go through than to look up.
const FEW: usize = 6;

pub(super) struct Condition {
    test: Test,
    wanted: bool,
}

/// Other words go by their number in the rule.
enum Test {
    Among(Key, Values),
    Same(Key, usize),
    Place(Ordering, usize),
}

#[derive(Default)]
struct Values {
    few: Vec<String>,
    many: FxHashSet<String>,
    starts: Vec<String>,
    ends: Vec<String>,
}

impl Condition {
    /// `names` are those of the rule's words so far.
    pub fn read(text: &str, sets: &Sets, names: &[&str]) -> Option<Self> {
        let (key, value) = text.split_once('=')?;
        let (key, wanted) = key.strip_suffix('!').map_or((key, true), |key| (key, false));
        let number = |name: &str| names.iter().position(|known| *known == name);
        let test = match (key, value.strip_prefix('@')) {
            ("before", _) => Test::Place(Ordering::Less, number(value)?),
            ("after", _) => Test::Place(Ordering::Greater, number(value)?),
            ("is", _) => Test::Place(Ordering::Equal, number(value)?),
            (_, Some(name)) => Test::Same(Key::named(key), number(name)?),
            (_, None) => Test::Among(Key::named(key), Values::of(sets.expand_all(value.split(','))?)),
        };
        Some(Self { test, wanted })
    }

    /// `found` are the rule's words so far.
    #[inline]
    pub fn holds(&self, tree: &Tree<'_>, word: usize, found: &[usize]) -> bool {
        let word = &tree.words[word];
        self.wanted
            == match &self.test {
                Test::Among(key, values) => values.contains(word.get(key)),
                Test::Same(key, other) => word.get(key) == tree.words[found[*other]].get(key),
                Test::Place(order, other) => word.place.cmp(&tree.words[found[*other]].place) == *order,
            }
    }
}

impl Values {
    fn of(all: Vec<String>) -> Self {
        let mut values = Self::default();
        for value in all {
            match (value.strip_prefix('*'), value.strip_suffix('*')) {
                (Some(end), _) => values.ends.push(end.into()),
                (_, Some(start)) => values.starts.push(start.into()),
                _ => values.few.push(if value == "_" { String::new() } else { value }),
            }
        }
        if values.few.len() > FEW {
            values.many.extend(values.few.drain(..));
        }
        values
    }

    #[inline]
    fn contains(&self, value: &str) -> bool {
        self.few.iter().any(|known| known == value)
            || (!self.many.is_empty() && self.many.contains(value))
            || self.starts.iter().any(|start| value.starts_with(start.as_str()))
            || self.ends.iter().any(|end| value.ends_with(end.as_str()))
    }
}
