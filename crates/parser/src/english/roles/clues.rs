//! What the parse says about a verb, about the words that may head its roles, and about where their spans may end.
//!
//! A clue is a line of text, and those that training met often enough have a vector. `xtask/training/roles/clues.py`
//! must find the same.

use std::fmt::{Arguments, Write};
use std::iter::successors;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::parse::{Parse, Word};

/// No role's head is further from its verb than this, nor any of its words from the head.
const REACH: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The next position on this side, which may lie outside the sentence.
    pub fn beyond(self, word: usize) -> usize {
        word.wrapping_add_signed(self.sign())
    }

    fn sign(self) -> isize {
        if self == Self::Left { -1 } else { 1 }
    }
}

/// How the other words of a unit, as in *give up*, are tied to the verb.
#[derive(Clone, Copy)]
pub(super) enum Tie {
    Alone,
    Particle,
    Next,
    Below,
    Near,
}

/// The clues that have a vector, with its row.
pub(super) struct Vocabulary(FxHashMap<&'static str, usize>);

impl Vocabulary {
    pub fn new(lines: &'static str) -> Self {
        Self(lines.lines().zip(0..).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// Gathers the rows of the clues that are known.
pub(super) struct Clues<'a> {
    vocabulary: &'a Vocabulary,
    text: String,
    pub rows: Vec<usize>,
}

impl<'a> Clues<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, text: String::new(), rows: Vec::new() }
    }

    fn find(&mut self, clue: Arguments<'_>) -> Option<usize> {
        self.text.clear();
        self.text.write_fmt(clue).ok()?;
        self.vocabulary.0.get(self.text.as_str()).copied()
    }

    fn add(&mut self, clue: Arguments<'_>) {
        let row = self.find(clue);
        self.rows.extend(row);
    }
}

pub(super) struct Tree<'a> {
    pub words: Vec<Word<'a>>,
    lower: Vec<String>,
    below: Vec<Vec<usize>>,
    /// For each side, where each word's phrase ends.
    edges: [Vec<usize>; 2],
}

impl<'a> Tree<'a> {
    pub fn new(parse: &'a Parse) -> Self {
        let words: Vec<_> = parse.words().collect();
        let lower = words.iter().map(|word| word.form.to_lowercase().replace('’', "'")).collect();
        let mut below = vec![Vec::new(); words.len()];
        for (at, word) in words.iter().enumerate() {
            word.head.inspect(|&head| below[head].push(at));
        }
        // Arcs do not cross, so a phrase ends where its outermost dependent's does.
        let (mut left, mut right) = (Vec::from_iter(0..words.len()), Vec::from_iter(0..words.len()));
        for (at, below) in below.iter().enumerate() {
            left[at] = below.first().map_or(at, |&first| left[first].min(at));
        }
        for (at, below) in below.iter().enumerate().rev() {
            right[at] = below.last().map_or(at, |&last| right[last].max(at));
        }
        Self { words, lower, below, edges: [left, right] }
    }

    fn holds(&self, head: usize, word: usize) -> bool {
        (self.edges[0][head]..=self.edges[1][head]).contains(&word)
    }

    fn relation(&self, word: usize) -> &'a str {
        self.words[word].relation
    }

    fn dependent(&self, head: usize, starts: &[&str]) -> Option<usize> {
        self.below[head]
            .iter()
            .copied()
            .find(|&at| starts.iter().any(|start| self.relation(at).starts_with(start)))
    }

    pub fn dependents(&self, head: usize, relations: &[&str]) -> impl Iterator<Item = usize> {
        self.below[head].iter().copied().filter(|&at| relations.contains(&self.relation(at)))
    }

    fn marker(&self, head: usize) -> &str {
        self.dependent(head, &["case", "mark"]).map_or("", |at| &self.lower[at])
    }

    fn voice(&self, verb: usize) -> &'static str {
        let is_perfect =
            self.dependent(verb, &["aux"]).is_some() && self.dependent(verb, &["aux:pass"]).is_none();
        if self.words[verb].xpos == "VBN" && !is_perfect { "passive" } else { "active" }
    }

    /// The words whose arcs lead up from one word, until they reach a phrase that holds the other.
    fn way(&self, from: usize, other: usize) -> impl Iterator<Item = usize> + Clone {
        successors(Some(from), |&at| self.words[at].head).take_while(move |&at| !self.holds(at, other))
    }

    fn around(&self, word: usize) -> Range<usize> {
        word.saturating_sub(REACH)..self.words.len().min(word + REACH + 1)
    }

    fn place(&self, verb: usize, word: usize, clues: &mut Clues<'_>) -> Option<usize> {
        let (up, mut down) = (self.way(verb, word), self.way(word, verb));
        let (ups, downs) = (up.clone().count().min(4), down.clone().count().min(4));
        let relation = self.relation(down.next().or_else(|| up.last())?);
        let distance = (word.cast_signed() - verb.cast_signed()).clamp(-3, 3);
        clues.find(format_args!("place {ups} {downs} {relation} {distance}"))
    }

    /// The verb, and the words in places where words have headed roles.
    pub fn heads(&self, verb: usize, clues: &mut Clues<'_>) -> Vec<usize> {
        self.around(verb).filter(|&at| at == verb || self.place(verb, at, clues).is_some()).collect()
    }

    pub fn of_verb(&self, verb: usize, lemma: &str, clues: &mut Clues<'_>) {
        let voice = self.voice(verb);
        clues.add(format_args!("verb {} {voice}", self.words[verb].xpos));
        clues.add(format_args!("verb as {}", self.relation(verb)));
        clues.add(format_args!("lemma {lemma}"));
        clues.add(format_args!("lemma {lemma} {voice}"));
        for &at in &self.below[verb] {
            let (relation, marker) = (self.relation(at), self.marker(at));
            clues.add(format_args!("has {relation} {marker}"));
            match relation {
                "compound:prt" => clues.add(format_args!("lemma {lemma} particle {}", self.lower[at])),
                "obj" | "iobj" | "obl" | "ccomp" | "xcomp" => {
                    clues.add(format_args!("lemma {lemma} has {relation} {marker}"));
                }
                _ => {}
            }
        }
    }

    pub fn of_head(&self, verb: usize, at: usize, clues: &mut Clues<'_>) {
        let (relation, marker, voice) = (self.relation(at), self.marker(at), self.voice(verb));
        let ways = [self.way(verb, at), self.way(at, verb)];
        let subjects = ways[0].clone().filter(|&it| self.dependent(it, &["nsubj"]).is_some()).count();
        let [up, down] = ways.map(|way| Vec::from_iter(way.map(|it| self.relation(it))));
        let (ups, downs, before) = (up.join(" "), down.join(" "), u8::from(at < verb));
        let place = self.place(verb, at, clues);
        clues.rows.extend(place);
        clues.add(format_args!("path {ups} / {downs}"));
        clues.add(format_args!("path {ups} / {downs} / {voice} {before}"));
        clues.add(format_args!("up {ups}"));
        clues.add(format_args!("down {downs} / {} {}", up.len().min(2), subjects.min(2)));
        clues.add(format_args!("marker {marker}"));
        clues.add(format_args!(
            "marker {marker} {relation} {} {} {voice}",
            up.len().min(1),
            down.len().min(2)
        ));
        clues.add(format_args!("tag {}", self.words[at].xpos));
        clues.add(format_args!("word {}", self.lower[at]));
        clues.add(format_args!("distance {} {before}", usize::BITS - at.abs_diff(verb).leading_zeros()));
    }

    /// Where a role may end on one side, from its head outwards.
    pub fn ends(&self, verb: usize, head: usize, side: Side) -> impl Iterator<Item = usize> {
        let around = self.around(head);
        successors(Some(head), move |&at| Some(side.beyond(at)))
            .take_while(move |at| around.contains(at) && *at != verb)
    }

    /// The head's dependent that holds a word.
    fn branch(&self, head: usize, word: usize) -> Option<usize> {
        let below = &self.below[head];
        below
            .get(below.partition_point(|&at| self.edges[1][at] < word))
            .copied()
            .filter(|&at| self.holds(at, word))
    }

    /// The relation of the widest phrase that has a word as its edge.
    fn widest(&self, word: usize, edges: &[usize]) -> &'a str {
        let phrases = successors(Some(word), |&at| self.words[at].head).take_while(|&at| edges[at] == word);
        phrases.last().map_or("none", |at| self.relation(at))
    }

    pub fn of_end(&self, verb: usize, head: usize, side: Side, last: usize, clues: &mut Clues<'_>) {
        let (beyond, sign) = (side.beyond(last), side.sign());
        let (edges, opposite) = (&self.edges[side as usize], &self.edges[1 - side as usize]);
        let (inner, outer) = (self.branch(head, last), self.branch(head, beyond));
        let inside = if last == head { "head" } else { inner.map_or("out", |at| self.relation(at)) };
        let outside = outer.map_or("out", |at| if outer == inner { "same" } else { self.relation(at) });
        let to_verb = match outer {
            _ if beyond == verb => "next",
            Some(at) if self.holds(at, verb) => "in",
            _ => "far",
        };
        let rest = ((edges[head].cast_signed() - last.cast_signed()) * sign).clamp(-2, 2);
        let (tag, lower, opens) = (self.words.get(beyond))
            .map_or(("", "", ""), |word| (word.xpos, &self.lower[beyond], self.widest(beyond, opposite)));
        let (relation, is_above) = (self.relation(head), u8::from(self.holds(head, verb)));
        clues.add(format_args!("{sign} branches {inside} {outside}"));
        clues.add(format_args!("{sign} head {relation} {is_above} {outside} {to_verb}"));
        clues.add(format_args!("{sign} rest {rest} {to_verb} {tag}"));
        clues.add(format_args!("{sign} tags {} {tag}", self.words[last].xpos));
        clues.add(format_args!("{sign} phrases {} {opens} {rest}", self.widest(last, edges)));
        clues.add(format_args!("{sign} beyond {lower}"));
        clues.add(format_args!("{sign} last {}", self.lower[last]));
    }

    /// Nothing if a unit's other words are not all near the verb.
    pub fn tie(&self, verb: usize, others: &str) -> Option<Tie> {
        let near = (verb + 1..self.words.len().min(verb + 8)).chain((verb.saturating_sub(2)..=verb).rev());
        let found = others.split_whitespace().map(|word| near.clone().find(|&at| self.lower[at] == word));
        let Some(&first) = found.collect::<Option<Vec<_>>>()?.first() else { return Some(Tie::Alone) };
        let head = |at: usize| self.words[at].head.unwrap_or(at);
        Some(if head(first) == verb && self.relation(first) == "compound:prt" {
            Tie::Particle
        } else if first == verb + 1 {
            Tie::Next
        } else if head(first) == verb || head(head(first)) == verb {
            Tie::Below
        } else {
            Tie::Near
        })
    }
}
