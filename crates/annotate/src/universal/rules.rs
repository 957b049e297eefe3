//! Rules that rewrite a tree. Each in turn is tried on every word, from the first to the last.
//!
//! ```text
//! rel=obj; v=head upos=VERB; no v.child rel=nsubj -> rel=nsubj v.Voice=Act
//! ```
//!
//! The first clause has [conditions](super::conditions) on the word, which is called `x`. Each further one names a
//! word that a step leads to, or says that there is `no` such word. The steps are `head`, `child`, `prev` and `next`.
//! Steps and actions start from `x` unless they name another word. These are the actions:
//!
//! | Action | Does |
//! | --- | --- |
//! | `key=value`, `key=@v.key` | Sets a value, or copies one |
//! | `head=v` | Attaches the word to another |
//! | `lift` | Puts it in its head's place, with all the dependents of that |
//! | `split=a,b` | Takes the longest of some clitics off its end |
//! | `mend` | Gives a verb a lemma that its form allows |

use super::conditions::Condition;
use super::table::{Sets, each_line};
use super::tree::{Key, Tree};

/// No more of a word's dependents are tried, which keeps the time linear.
const MOST_CHILDREN: usize = 40;

pub(super) struct Rule {
    conditions: Vec<Condition>,
    clauses: Vec<Clause>,
    /// Each with the number of its word.
    actions: Vec<(usize, Action)>,
}

struct Clause {
    from: usize,
    step: Step,
    conditions: Vec<Condition>,
    is_wanted: bool,
}

#[derive(Clone, Copy)]
enum Step {
    Head,
    Child,
    Neighbour(isize),
}

enum Action {
    Set(Key, String),
    Copy(Key, usize, Key),
    Attach(usize),
    Lift,
    /// The longest first.
    Split(Vec<String>),
    Mend,
}

pub(super) fn read(table: &str) -> Result<Vec<Rule>, String> {
    let mut rules = Vec::new();
    each_line(table, |line, sets| Rule::read(line, sets).map(|rule| rules.push(rule)))?;
    Ok(rules)
}

impl Rule {
    fn read(line: &str, sets: &Sets) -> Option<Self> {
        let (pattern, actions) = line.split_once(" -> ")?;
        let (mut parts, mut names, mut clauses) =
            (pattern.split(';').map(str::split_whitespace), vec!["x"], Vec::new());
        let conditions =
            parts.next()?.map(|text| Condition::read(text, sets, &names)).collect::<Option<_>>()?;
        for mut words in parts {
            let (name, path) = match words.next()? {
                "no" => (None, words.next()?),
                named => named.split_once('=').map(|(name, path)| (Some(name), path))?,
            };
            let (from, step) = word_and_rest(path, &names)?;
            let step = match step {
                "head" => Step::Head,
                "child" => Step::Child,
                "prev" => Step::Neighbour(-1),
                "next" => Step::Neighbour(1),
                _ => return None,
            };
            let conditions = words.map(|text| Condition::read(text, sets, &names)).collect::<Option<_>>()?;
            clauses.push(Clause { from, step, conditions, is_wanted: name.is_some() });
            names.extend(name);
        }
        let actions =
            actions.split_whitespace().map(|text| Action::read(text, sets, &names)).collect::<Option<_>>()?;
        Some(Self { conditions, clauses, actions })
    }

    /// `mended` gives a verb's lemma.
    pub fn apply<'a>(&'a self, tree: &mut Tree<'a>, mended: &dyn Fn(&Tree<'a>, usize) -> String) {
        let mut found = Vec::new();
        for word in 0..tree.words.len() {
            if !self.conditions.iter().all(|condition| condition.holds(tree, word, &[word])) {
                continue;
            }
            found.clear();
            found.push(word);
            if !matches(&self.clauses, tree, &mut found) {
                continue;
            }
            for (word, action) in self.actions.iter().map(|(number, action)| (found[*number], action)) {
                match action {
                    Action::Set(key, value) => tree.words[word].set(key, value.into()),
                    Action::Copy(key, other, other_key) => {
                        let value = tree.words[found[*other]].get(other_key).to_owned();
                        tree.words[word].set(key, value.into());
                    }
                    Action::Attach(head) => tree.attach(word, Some(found[*head])),
                    Action::Lift => tree.lift(word),
                    Action::Split(clitics) => {
                        let clitic =
                            clitics.iter().find(|clitic| tree.words[word].get(&Key::Form).ends_with(*clitic));
                        clitic.into_iter().for_each(|clitic| tree.split(word, clitic));
                    }
                    Action::Mend => {
                        let lemma = mended(tree, word);
                        tree.words[word].set(&Key::Lemma, lemma.into());
                    }
                }
            }
        }
    }
}

/// Whether the clauses hold. If so, their words have been added to those `found`.
fn matches(clauses: &[Clause], tree: &Tree<'_>, found: &mut Vec<usize>) -> bool {
    let Some((clause, later)) = clauses.split_first() else { return true };
    let from = found[clause.from];
    let (one, several) = match clause.step {
        Step::Head => (tree.words[from].head, &[][..]),
        Step::Child => (None, &tree.words[from].children[..]),
        Step::Neighbour(offset) => (tree.neighbour(from, offset), &[][..]),
    };
    for word in one.into_iter().chain(several.iter().copied().take(MOST_CHILDREN)) {
        if clause.conditions.iter().all(|condition| condition.holds(tree, word, found)) {
            found.push(word);
            if clause.is_wanted && matches(later, tree, found) {
                return true;
            }
            found.pop();
            if !clause.is_wanted {
                return false;
            }
        }
    }
    !clause.is_wanted && matches(later, tree, found)
}

impl Action {
    fn read(text: &str, sets: &Sets, names: &[&str]) -> Option<(usize, Self)> {
        let (target, value) =
            text.split_once('=').map_or((text, None), |(target, value)| (target, Some(value)));
        let (word, key) = word_and_rest(target, names)?;
        let action = match (key, value) {
            ("lift", None) => Self::Lift,
            ("mend", None) => Self::Mend,
            ("head", Some(head)) => Self::Attach(names.iter().position(|name| *name == head)?),
            ("split", Some(clitics)) => {
                let mut clitics = sets.expand_all(clitics.split(','))?;
                clitics.sort_by_key(|clitic| std::cmp::Reverse(clitic.len()));
                Self::Split(clitics)
            }
            (key, value) => match value?.strip_prefix('@') {
                Some(path) => {
                    let (other, other_key) = word_and_rest(path, names)?;
                    Self::Copy(Key::named(key), other, Key::named(other_key))
                }
                None => {
                    Self::Set(Key::named(key), value.filter(|value| *value != "_").unwrap_or_default().into())
                }
            },
        };
        Some((word, action))
    }
}

/// Reads `v.rest` or `rest`.
fn word_and_rest<'a>(path: &'a str, names: &[&str]) -> Option<(usize, &'a str)> {
    let (name, rest) = path.split_once('.').unwrap_or(("x", path));
    Some((names.iter().position(|known| *known == name)?, rest))
}
