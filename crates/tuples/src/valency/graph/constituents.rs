//! Penn brackets as a tree to walk: labels, heads and the antecedents of traces.

use diathesis_sentence::{Constituent, Sentence, Tag, Word};

use crate::valency::words::{self, REACH};

/// A constituent or a word under a constituent.
#[derive(Debug, Clone, Copy)]
pub(super) enum Child<'a> {
    Node(usize),
    Word(Word<'a>),
}

#[derive(Debug)]
pub(super) struct Tree<'a> {
    pub sentence: &'a Sentence,
    /// For each constituent, its children in order.
    children: Vec<Vec<Child<'a>>>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(sentence: &'a Sentence) -> Self {
        let nodes = &sentence.constituents;
        let mut tree = Self { sentence, children: vec![Vec::new(); nodes.len()] };
        let mut open: Vec<usize> = Vec::new();
        let mut next = 0;
        for position in 0..=sentence.len() {
            while let Some(node) = nodes.get(next).filter(|node| node.start as usize <= position) {
                if let Some(parent) = tree.parent(next) {
                    tree.children[parent].push(Child::Node(next));
                }
                open.extend((node.end > node.start).then_some(next));
                next += 1;
            }
            while open.last().is_some_and(|&node| nodes[node].end as usize <= position) {
                open.pop();
            }
            if let (Some(&parent), Some(word)) = (open.last(), sentence.word(position)) {
                tree.children[parent].push(Child::Word(word));
            }
        }
        tree
    }

    pub(super) fn node(&self, node: usize) -> &'a Constituent {
        &self.sentence.constituents[node]
    }

    pub(super) fn parent(&self, node: usize) -> Option<usize> {
        self.node(node).parent.map(|parent| parent as usize).filter(|&parent| parent < node)
    }

    pub(super) fn children(&self, node: usize) -> impl DoubleEndedIterator<Item = Child<'a>> {
        self.children[node].iter().copied().take(4 * REACH)
    }

    pub(super) fn nodes(&self, node: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.children(node).filter_map(|child| if let Child::Node(node) = child { Some(node) } else { None })
    }

    pub(super) fn words(&self, node: usize) -> impl DoubleEndedIterator<Item = Word<'a>> {
        self.children(node).filter_map(|child| if let Child::Word(word) = child { Some(word) } else { None })
    }

    /// The label without function tags and indices.
    pub(super) fn category(&self, node: usize) -> &'a str {
        self.node(node).label.split(['-', '=', '|']).next().unwrap_or_default()
    }

    pub(super) fn has_function(&self, node: usize, functions: &[&str]) -> bool {
        self.node(node).label.split(['-', '=']).skip(1).any(|part| functions.contains(&part))
    }

    /// The empty element that is all this node holds, such as `*T*-1`.
    pub(super) fn trace(&self, node: usize) -> Option<&'a str> {
        let is_empty = self.node(node).start == self.node(node).end;
        let leaf = self.sentence.constituents[node..].iter().take(REACH).find(|leaf| leaf.empty_element);
        leaf.filter(|_| is_empty).map(|leaf| leaf.label.as_str())
    }

    /// The head word of a noun phrase. A trace leads to its antecedent, and a relative pronoun to its noun.
    pub(super) fn head(&self, mut node: usize) -> Option<Word<'a>> {
        for _ in 0..REACH {
            if let Some(noun) = self.modified_by(node) {
                node = noun;
            } else if let Some(trace) = self.trace(node) {
                node = self.antecedent(node, trace)?;
            } else {
                match self.head_child(node)? {
                    Child::Word(word) => return Some(word),
                    Child::Node(inner) => node = inner,
                }
            }
        }
        None
    }

    /// The node with the trace's index. A plain `*` stands for nothing that the clause itself holds.
    fn antecedent(&self, node: usize, trace: &str) -> Option<usize> {
        let (kind, index) = trace.rsplit_once('-')?;
        let is_it = |&other: &usize| {
            let other = self.node(other);
            !other.empty_element && other.label.rsplit_once('-').is_some_and(|(_, last)| last == index)
        };
        let nearby = node.saturating_sub(25 * REACH)..self.children.len().min(node + 25 * REACH);
        if kind == "*" { None } else { nearby.into_iter().find(is_it) }
    }

    /// For the *which*, or its silent twin, that opens a relative clause, the phrase that the clause modifies.
    fn modified_by(&self, node: usize) -> Option<usize> {
        let Constituent { start, end, .. } = *self.node(node);
        let is_pronoun = || self.sentence.word(start as usize).is_some_and(words::is_relative_pronoun);
        if self.category(node) != "WHNP" || !(start == end || (start + 1 == end && is_pronoun())) {
            return None;
        }
        let mut clause = self.parent(node)?;
        if let Some(outer) = self.parent(clause).filter(|&outer| self.category(outer) == "SBAR") {
            clause = outer;
        }
        self.parent(clause).filter(|&phrase| self.category(phrase) == "NP" && self.node(phrase).start < start)
    }

    /// The last noun of the first conjunct, else the first inner phrase, else the likeliest word.
    fn head_child(&self, node: usize) -> Option<Child<'a>> {
        let mut noun = None;
        for word in self.words(node) {
            match word.tag() {
                Tag::Currency => return Some(Child::Word(word)),
                Tag::Cc | Tag::Comma if noun.is_some() => break,
                tag if tag.is_noun() => noun = Some(Child::Word(word)),
                _ => {}
            }
        }
        let is_phrase = |&inner: &usize| {
            let Constituent { start, end, .. } = *self.node(inner);
            let is_possessor = start < end && words::tag_at(self.sentence, end as usize - 1) == Tag::Pos;
            matches!(self.category(inner), "NP" | "NX" | "WHNP") && !is_possessor
        };
        let is_content = |word: &Word<'_>| !word.tag().is_punctuation();
        noun.or_else(|| self.nodes(node).find(is_phrase).map(Child::Node))
            .or_else(|| self.words(node).rfind(is_content).map(Child::Word))
            .or_else(|| self.nodes(node).next().map(Child::Node))
    }
}
