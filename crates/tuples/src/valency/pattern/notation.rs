//! Reads the notation of patterns.
//!
//! ```text
//! pattern   = all ("|" all)*
//! all       = term+
//! term      = "not" term | "(" pattern ")" | condition | "SUBJ" brackets? | valency | name
//! valency   = "none" | item ("+" item)*
//! item      = "..." | slot brackets? ("?" | "*")?
//! brackets  = "[" condition+ "]"
//! condition = key ("=" | "!=" | "<" | "<=" | ">" | ">=") value ("," value)*
//! ```

use std::cmp::Ordering;

use diathesis_sentence::Tag;
use diathesis_sentence::lemma::standard;

use super::keys::{Kind, OF_ARGUMENT, OF_TOKEN};
use super::test::{Condition, Item, Test, Wanted, spells};
use crate::valency::slot::Slot;

/// The longest pattern, in bytes, once its names are spelt out.
const LONGEST: usize = 20_000;
/// How deep brackets and names may lie within each other.
const DEEPEST: usize = 30;
/// The most slots that a valency may name.
const MOST_ITEMS: usize = 40;
/// The characters that an error shows on each side of its place.
const SHOWN: usize = 70;

/// Each sign, the order that it asks for, whether it allows equals, and whether it negates. Longer signs come first.
const SIGNS: [(&str, Ordering, bool, bool); 7] = [
    ("!=", Ordering::Equal, true, true),
    ("==", Ordering::Equal, true, false),
    ("<=", Ordering::Less, true, false),
    (">=", Ordering::Greater, true, false),
    ("=", Ordering::Equal, true, false),
    ("<", Ordering::Less, false, false),
    (">", Ordering::Greater, false, false),
];

/// A mistake in a pattern. It displays with a caret under its place.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{problem}\n  {shown}\n  {caret:>column$}", caret = "^", column = .column + 1)]
pub struct PatternError {
    problem: String,
    shown: String,
    column: usize,
}

type Read<T> = Result<T, PatternError>;

/// The text with its names spelt out, and its test.
pub(super) fn read(text: &str, named: &dyn Fn(&str) -> Option<String>) -> Read<(String, Test)> {
    Reader { text: text.trim(), at: 0, named, depth: 0, spelt: (String::new(), 0) }.whole()
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    named: &'a dyn Fn(&str) -> Option<String>,
    depth: usize,
    /// The text with its names spelt out, and how far that has come.
    spelt: (String, usize),
}

impl<'a> Reader<'a> {
    fn whole(mut self) -> Read<(String, Test)> {
        self.require_room(self.text.len())?;
        let test = self.alternatives()?;
        if !self.rest().is_empty() {
            return Err(self.error(self.at, "this bracket closes nothing"));
        }
        Ok((self.spelt.0 + &self.text[self.spelt.1..], test))
    }

    fn alternatives(&mut self) -> Read<Test> {
        let mut any = Vec::new();
        while any.is_empty() || self.eat("|") {
            let mut all = vec![self.term()?];
            while !self.rest().is_empty() && !self.rest().starts_with(['|', ')']) {
                let (start, term) = (self.at, self.term()?);
                let is_closed = |test: &Test| matches!(test, Test::Valency { is_open: false, .. });
                if is_closed(&term) && all.iter().any(is_closed) {
                    return Err(self.error(
                        start,
                        "a token has one valency: join slots with +, and alternatives with |",
                    ));
                }
                all.push(term);
            }
            any.push(if all.len() == 1 { all.remove(0) } else { Test::All(all) });
        }
        Ok(if any.len() == 1 { any.remove(0) } else { Test::Any(any) })
    }

    fn term(&mut self) -> Read<Test> {
        let is_open = self.rest().starts_with("...");
        let start = self.at;
        if self.eat("(") {
            let test = self.deeper(Self::alternatives)?;
            return if self.eat(")") {
                Ok(test)
            } else {
                Err(self.error(start, "this bracket is not closed"))
            };
        }
        let word = self.word();
        let is_condition = SIGNS.iter().any(|(sign, ..)| self.text[self.at..].trim_start().starts_with(sign));
        match word.to_lowercase().as_str() {
            _ if is_condition && !word.is_empty() => {
                self.at = start;
                self.condition(false).map(Test::Token)
            }
            "not" => Ok(Test::Not(Box::new(self.deeper(Self::term)?))),
            "none" => Ok(Test::Valency { slots: Vec::new(), items: Vec::new(), is_open: false }),
            "subj" => {
                let subject = Test::Subject(self.brackets()?);
                // A subject is no part of the valency, but may well be written as one.
                Ok(if self.eat("+") { Test::All(vec![subject, self.deeper(Self::term)?]) } else { subject })
            }
            _ if slot(word).is_some() || is_open => {
                self.at = start;
                self.valency()
            }
            "" => {
                Err(self
                    .error(start, "a slot such as NP, or a condition such as passive=true, is missing here"))
            }
            _ => self.name(word, start),
        }
    }

    fn name(&mut self, name: &str, start: usize) -> Read<Test> {
        let Some(text) = (self.named)(name) else {
            let problem = format!(
                "`{name}` is no slot and no named pattern; {}, and a condition is written as in verb={name}",
                slot_names()
            );
            return Err(self.error(start, problem));
        };
        if self.depth >= DEEPEST {
            return Err(self.error(start, format!("`{name}` is defined by itself")));
        }
        let inner = Reader {
            text: text.trim(),
            at: 0,
            named: self.named,
            depth: self.depth + 1,
            spelt: Default::default(),
        };
        let (text, test) = inner.whole()?;
        self.spelt.0 += &self.text[self.spelt.1..start];
        self.spelt.0 += &if name == self.text { text } else { format!("({text})") };
        self.spelt.1 = start + name.len();
        self.require_room(self.spelt.0.len()).map(|()| test)
    }

    fn valency(&mut self) -> Read<Test> {
        let (mut items, mut is_open) = (Vec::<Item>::new(), false);
        loop {
            if self.eat("...") {
                is_open = true;
            } else {
                let (start, word) = (self.at, self.word());
                let unknown = || {
                    self.error(
                        start,
                        format!("a slot is missing here; {}, and +... allows more", slot_names()),
                    )
                };
                let slot = slot(word).ok_or_else(unknown)?;
                let conditions = self.brackets()?;
                let (is_optional, times) =
                    if self.eat("*") { (true, slot.limit()) } else { (self.eat("?"), 1) };
                items.extend(vec![Item { slot, conditions, is_optional }; times]);
                let needed = items.iter().filter(|item| item.slot == slot && !item.is_optional).count();
                if needed > slot.limit() || items.len() > MOST_ITEMS {
                    return Err(
                        self.error(start, "no valency has so many slots: only NP and PP can come twice")
                    );
                }
            }
            if !self.eat("+") {
                items.sort_by_key(|item| item.slot);
                return Ok(Test::Valency {
                    slots: items.iter().map(|item| item.slot).collect(),
                    items,
                    is_open,
                });
            }
        }
    }

    /// The conditions after a slot. `PP(to)` is short for `PP[preposition=to]`.
    fn brackets(&mut self) -> Read<Vec<Condition>> {
        let (start, mut conditions) = (self.at, Vec::new());
        let follows_phrase = self.text[..start].to_ascii_uppercase().ends_with("PP");
        if let Some((preposition, _)) =
            self.text[start..].strip_prefix('(').and_then(|rest| rest.split_once(')'))
        {
            if !follows_phrase {
                return Err(
                    self.error(start, "conditions on a slot stand in square brackets, as in NP[lemma=way]")
                );
            }
            self.at += preposition.len() + 2;
            let wanted =
                preposition.split(',').map(|word| Wanted::Text(vec![word.trim().to_lowercase()])).collect();
            conditions.push(Condition {
                key: 0,
                order: Ordering::Equal,
                is_inclusive: true,
                is_negated: false,
                wanted,
            });
        }
        if self.eat("[") {
            while !self.eat("]") {
                if self.rest().is_empty() {
                    return Err(self.error(start, "this bracket is not closed"));
                }
                conditions.push(self.condition(true)?);
            }
        }
        Ok(conditions)
    }

    fn condition(&mut self, of_argument: bool) -> Read<Condition> {
        let (of_token, of_slot) =
            (OF_TOKEN.iter().map(|key| (key.0, key.1)), OF_ARGUMENT.iter().map(|key| (key.0, key.1)));
        let (keys, place): (Vec<_>, _) = if of_argument {
            (of_slot.collect(), "within a slot's brackets")
        } else {
            (of_token.collect(), "outside a slot's brackets")
        };
        self.rest();
        let (start, name) = (self.at, self.word());
        let Some(key) = keys.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let known = Vec::from_iter(keys.iter().map(|(name, _)| *name)).join(", ");
            let problem =
                if name.is_empty() { "a key is missing here".into() } else { format!("`{name}` is no key") };
            return Err(self.error(start, format!("{problem}; {place}, the keys are {known}")));
        };
        let (kind, after) = (keys[key].1, self.at);
        let Some((_, order, is_inclusive, is_negated)) = SIGNS.into_iter().find(|(sign, ..)| self.eat(sign))
        else {
            return Err(self.error(after, format!("`{name}` needs = and a value")));
        };
        if order.is_ne() && kind != Kind::Number {
            return Err(self.error(after, format!("`{name}` is no number, so it takes only = and !=")));
        }
        let mut wanted = Vec::new();
        while wanted.is_empty() || self.eat(",") {
            wanted.push(self.value(name, kind, of_argument)?);
        }
        Ok(Condition { key, order, is_inclusive, is_negated, wanted })
    }

    fn value(&mut self, key: &str, kind: Kind, of_argument: bool) -> Read<Wanted> {
        let (rest, start) = (self.rest(), self.at);
        let value = if rest.starts_with(QUOTES) {
            let inside = rest.split(QUOTES).nth(1).filter(|_| rest.matches(QUOTES).count() > 1);
            let inside = inside.ok_or_else(|| self.error(start, "this quotation mark is not closed"))?;
            self.at += rest.matches(QUOTES).take(2).map(str::len).sum::<usize>() + inside.len();
            inside
        } else {
            let value = rest.split(|letter: char| letter.is_whitespace() || ",[]|()".contains(letter)).next();
            let value = value.filter(|value| !value.contains(['=', '<', '>'])).unwrap_or_default();
            self.at += value.len();
            value
        };
        let lower = diathesis_sentence::composed(value.to_lowercase());
        let pieces = Vec::from_iter(lower.split('*').map(String::from));
        let (wanted, expected) = match kind {
            _ if value.is_empty() => {
                (None, "a value here; put spaces between conditions, and write !=* for no value".into())
            }
            Kind::Flag => (lower.parse().ok().map(Wanted::Flag), "true or false".into()),
            Kind::Number => {
                let other =
                    slot(value).or((lower == "subj").then_some(Slot::Subject)).filter(|_| of_argument);
                (value.parse().ok().map(Wanted::Number).or(other.map(Wanted::Slot)), "a whole number".into())
            }
            Kind::Text => (Some(Wanted::Text(pieces)), String::new()),
            Kind::Verb if pieces.len() > 1 => (Some(Wanted::Text(pieces)), String::new()),
            Kind::Verb => (Some(Wanted::Text(vec![standard(lower.into()).into_owned()])), String::new()),
            Kind::Tag => {
                let is_tag = pieces.len() > 1 || Tag::from_penn(&value.to_uppercase()).is_some();
                (is_tag.then_some(Wanted::Text(pieces)), "a Penn tag, such as VBG or NN*".into())
            }
            Kind::OneOf(known) => {
                let is_known = known.split(' ').any(|known| spells(known, &pieces));
                (is_known.then_some(Wanted::Text(pieces)), format!("one of {}", known.replace(' ', ", ")))
            }
        };
        wanted.ok_or_else(|| self.error(start, format!("`{key}` takes {expected}")))
    }

    fn deeper(&mut self, read: fn(&mut Self) -> Read<Test>) -> Read<Test> {
        if self.depth >= DEEPEST {
            return Err(
                self.error(self.at, "the pattern is nested too deeply, or a name is defined by itself")
            );
        }
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    fn require_room(&self, length: usize) -> Read<()> {
        if length <= LONGEST {
            Ok(())
        } else {
            Err(self.error(0, format!("a pattern may have {LONGEST} bytes")))
        }
    }

    /// Passes over spaces, and gives what is left.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    /// Passes over this sign, if it comes next.
    fn eat(&mut self, sign: &str) -> bool {
        let rest = self.text[self.at..].trim_start().strip_prefix(sign);
        rest.inspect(|rest| self.at = self.text.len() - rest.len()).is_some()
    }

    fn word(&mut self) -> &'a str {
        let is_inside = |letter: char| letter.is_alphanumeric() || "_-:".contains(letter);
        let word = self.rest().split(|letter| !is_inside(letter)).next().unwrap_or_default();
        self.at += word.len();
        word
    }

    fn error(&self, at: usize, problem: impl Into<String>) -> PatternError {
        let at = self.text.len() - self.text[at..].trim_start().len();
        let before = self.text[..at].chars().count();
        let start = before.saturating_sub(SHOWN);
        let plain = |letter: char| if letter.is_control() { ' ' } else { letter };
        let shown = self.text.chars().skip(start).take(2 * SHOWN).map(plain).collect();
        PatternError { problem: problem.into(), shown, column: before - start }
    }
}

const QUOTES: [char; 3] = ['"', '“', '”'];

fn slot(name: &str) -> Option<Slot> {
    Slot::COMPLEMENTS.into_iter().find(|slot| slot.as_str().eq_ignore_ascii_case(name))
}

fn slot_names() -> String {
    format!("the slots are {}", Slot::COMPLEMENTS.map(Slot::as_str).join(", "))
}
