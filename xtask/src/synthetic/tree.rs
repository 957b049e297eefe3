//! A phrase tree with marked heads, which holds both the brackets and the dependencies.

use std::borrow::Cow;
use std::ops::Range;

pub(super) type Text = Cow<'static, str>;

/// A word, an empty element or a phrase.
#[derive(Debug, Clone, Default)]
pub(super) struct Node {
    /// A Penn tag or phrase label.
    pub label: &'static str,
    /// The UD relation to the head of the parent. The head itself has none.
    pub relation: &'static str,
    /// The frame element that the phrase realises, if any.
    pub role: &'static str,
    pub form: Text,
    pub lemma: Text,
    pub passive: bool,
    pub children: Vec<Node>,
}

/// A word in sentence order, with its place in both structures.
pub(super) struct Token<'a> {
    pub word: &'a Node,
    /// The number of the head, from 1; 0 for the root.
    pub head: usize,
    pub relation: &'static str,
    /// The category of the phrase just above, without function tags.
    pub phrase: &'static str,
    pub starts_phrase: bool,
}

/// A tree read from left to right.
#[derive(Default)]
pub(super) struct Flat<'a> {
    pub tokens: Vec<Token<'a>>,
    /// The phrases that have a role, with their words.
    pub elements: Vec<(&'a Node, Range<usize>)>,
}

const EMPTY: &str = "-NONE-";

/// A word that is its own lemma.
pub(super) fn word(tag: &'static str, form: impl Into<Text>) -> Node {
    let form = form.into();
    inflected(tag, form.clone(), form)
}

pub(super) fn inflected(tag: &'static str, form: impl Into<Text>, lemma: impl Into<Text>) -> Node {
    Node { label: tag, form: form.into(), lemma: lemma.into(), ..Node::default() }
}

pub(super) fn phrase(label: &'static str, children: impl IntoIterator<Item = Node>) -> Node {
    Node { label, children: children.into_iter().collect(), ..Node::default() }
}

/// A noun phrase that holds only an empty element, such as `*T*-2`.
pub(super) fn trace(label: &'static str, text: &'static str) -> Node {
    phrase(label, [word(EMPTY, text)])
}

impl Node {
    pub fn attach(self, relation: &'static str) -> Self {
        Self { relation, ..self }
    }

    pub fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    pub fn in_role(self, role: &'static str) -> Self {
        Self { role, ..self }
    }

    /// Gives the first word a capital.
    pub fn capitalise(&mut self) {
        match self.children.first_mut() {
            Some(first) => first.capitalise(),
            None => self.form.to_mut().get_mut(..1).into_iter().for_each(str::make_ascii_uppercase),
        }
    }

    /// The words with a space between each two.
    pub fn text(&self) -> String {
        self.flatten().tokens.iter().map(|token| &*token.word.form).collect::<Vec<_>>().join(" ")
    }

    pub fn flatten(&self) -> Flat<'_> {
        let mut flat = Flat::default();
        self.walk("", true, &mut flat);
        flat
    }

    /// Adds the words under this node, and returns the index of their head.
    fn walk<'a>(&'a self, parent: &'static str, starts_phrase: bool, flat: &mut Flat<'a>) -> Option<usize> {
        let start = flat.tokens.len();
        if self.label == EMPTY {
            return None;
        }
        if self.children.is_empty() {
            let phrase = parent.split('-').next().unwrap_or(parent);
            flat.tokens.push(Token { word: self, head: 0, relation: "root", phrase, starts_phrase });
            return Some(start);
        }
        let children = self.children.iter().enumerate();
        let heads: Vec<_> = children
            .filter_map(|(at, child)| Some((child.walk(self.label, at == 0, flat)?, child.relation)))
            .collect();
        let (head, _) = *heads.iter().find(|(_, relation)| relation.is_empty())?;
        let conjunct =
            heads.iter().find(|&&(_, relation)| relation == "conj").map_or(head, |&(index, _)| index);
        for (dependent, relation) in heads.into_iter().filter(|&(index, _)| index != head) {
            // UD hangs a conjunction on the conjunct after it.
            let governor = if relation == "cc" { conjunct } else { head };
            (flat.tokens[dependent].head, flat.tokens[dependent].relation) = (governor + 1, relation);
        }
        if !self.role.is_empty() {
            flat.elements.push((self, start..flat.tokens.len()));
        }
        Some(head)
    }
}
