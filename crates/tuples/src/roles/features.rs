//! What a learner is told about a span. Everything here comes from the parse and the target.

use std::borrow::Cow;

use diathesis_sentence::WordRange;

use super::grammar::SUBJECTS;
use super::tree::Tree;
use super::word_class::word_class;

/// One property of a span. Its number is its position in [`Span::features`](super::Span::features).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    /// The relations from the target up to the common ancestor and down to the span's head.
    Path,
    /// The head's own relation.
    Relation,
    /// The grammatical function once passives, control and relative clauses are undone.
    Function,
    /// Before or after the target.
    Side,
    /// The target's voice.
    Voice,
    /// The target's lemma.
    Verb,
    /// The kinds of complement that the target has.
    Complements,
    /// The head's tag.
    Tag,
    /// The preposition or subordinator.
    Preposition,
    /// The head's lemma; under a preposition, that of its object.
    Head,
    /// A coarse class of that word, such as person or time.
    Class,
    /// The first word.
    First,
    /// Whether the span is its head's whole subtree, and if not, what was left out or added.
    Shape,
    /// The number of words between the span and the target, in bands.
    Distance,
    /// The last three letters of the head.
    Suffix,
    /// The number of words in the span, in bands.
    Length,
    /// The tag before the span.
    Before,
    /// The word after the span if it is a function word, else its tag.
    After,
}

/// The number of features.
pub const FEATURES: usize = Feature::After as usize + 1;

/// The features' column names, in order.
pub(super) const NAMES: [&str; FEATURES] = [
    "path",
    "relation",
    "function",
    "side",
    "voice",
    "verb",
    "complements",
    "tag",
    "preposition",
    "head",
    "class",
    "first",
    "shape",
    "distance",
    "suffix",
    "length",
    "before",
    "after",
];

/// Describes spans of one sentence.
pub(super) struct Describer<'a> {
    tree: &'a Tree<'a>,
    passive: bool,
    subject: Option<usize>,
    complements: String,
}

impl<'a> Describer<'a> {
    pub fn new(tree: &'a Tree<'a>) -> Self {
        let has = |relation: &&str| tree.child(tree.verb, &[relation]).is_some();
        let complements: Vec<_> = ["dobj", "dative", "ccomp", "xcomp"].into_iter().filter(has).collect();
        Self { tree, passive: tree.is_passive(), subject: tree.subject(), complements: complements.join(" ") }
    }

    /// The features of a span, in the order of [`Feature`].
    pub fn describe(&self, span: WordRange) -> [Cow<'_, str>; FEATURES] {
        let tree = self.tree;
        let (start, end) = (span.start as usize, (span.end as usize).min(tree.words.len()));
        let rank = |&word: &usize| (tree.trim(word, word + 1).is_none(), tree.upwards(word).count());
        let Some(head) = (start..end).min_by_key(rank) else { return Default::default() };
        let (marker, content) = tree.marker_and_content(head);
        let marker = marker.filter(|&marker| marker >= start || !tree.is(marker, &["case"]));
        let content = tree.antecedent(content).unwrap_or(content);
        let lemma = |word: usize| lower(tree.words[word].lemma().unwrap_or(tree.words[word].form()));
        let gap = if start > tree.verb { start - tree.verb - 1 } else { tree.verb.saturating_sub(end) };
        let form = tree.words[content].form();
        let after = tree.words.get(end).map_or("", |word| word.tag().as_str());
        [
            self.path(head).into(),
            tree.relation(head).into(),
            self.function(head),
            if head < tree.verb { "before" } else { "after" }.into(),
            if self.passive { "passive" } else { "active" }.into(),
            lemma(tree.verb),
            self.complements.as_str().into(),
            tree.words[head].tag().as_str().into(),
            marker.map(|marker| lower(tree.words[marker].form())).unwrap_or_default(),
            lemma(content),
            word_class(&lemma(content), tree.words[content].tag()).into(),
            lower(tree.words[start].form()),
            self.shape(head, WordRange { end: end as u32, ..span }),
            band(gap).into(),
            lower(form.char_indices().nth_back(2).map_or(form, |(index, _)| &form[index..])),
            band(end - start).into(),
            start.checked_sub(1).map_or("", |word| tree.words[word].tag().as_str()).into(),
            if after == "IN" { lower(tree.words[end].form()) } else { after.into() },
        ]
    }

    fn path(&self, head: usize) -> String {
        let tree = self.tree;
        let up: Vec<_> = tree.upwards(tree.verb).take_while(|&word| !tree.dominates(word, head)).collect();
        let down: Vec<_> = tree.upwards(head).take_while(|&word| !tree.dominates(word, tree.verb)).collect();
        let up = up.into_iter().flat_map(|word| ["<", tree.relation(word)]);
        up.chain(down.into_iter().rev().flat_map(|word| [">", tree.relation(word)])).collect()
    }

    fn function(&self, head: usize) -> Cow<'a, str> {
        let tree = self.tree;
        let antecedent = self.subject.and_then(|subject| tree.antecedent(subject));
        let under_target = tree.head(head).is_some_and(|word| tree.in_target(word));
        let relative = tree.is(tree.verb, &["relcl"]) && tree.head(tree.verb) == Some(head);
        if head == tree.verb {
            "target".into()
        } else if self.subject == Some(head) || antecedent == Some(head) {
            if self.passive { "dobj" } else { "nsubj" }.into()
        } else if under_target {
            if tree.is(head, &["agent"]) { "nsubj" } else { tree.relation(head) }.into()
        } else if relative && tree.child(tree.verb, &["dobj"]).is_none_or(|object| object < tree.verb) {
            "dobj".into()
        } else if tree.dominates(tree.verb, head) {
            format!("low {}", tree.relation(head)).into()
        } else {
            format!("high {}", if tree.is(head, SUBJECTS) { "nsubj" } else { tree.relation(head) }).into()
        }
    }

    fn shape(&self, head: usize, span: WordRange) -> Cow<'a, str> {
        let tree = self.tree;
        let (start, end) = tree.extent(head);
        let whole = tree.trim(start, end).unwrap_or(span);
        if span == whole || head == tree.verb {
            "whole".into()
        } else if span.start < whole.start || span.end > whole.end {
            let sisters =
                (span.start as usize..span.end as usize).filter(|&word| tree.head(word) == tree.head(head));
            let relations = sisters.map(|word| tree.relation(word));
            relations.fold("joined".to_owned(), |shape, relation| shape + " " + relation).into()
        } else if span.start > whole.start {
            "without start".into()
        } else if tree.dominates(head, tree.verb)
            && tree.trim(span.end as usize, tree.extent(tree.verb).0).is_none()
        {
            "up to the target".into()
        } else if let Some(rest) = tree.trim(span.end as usize, end) {
            let outside = tree.upwards(rest.start as usize).take_while(|&word| word >= span.end as usize);
            format!("without {}", outside.last().map_or("", |word| tree.relation(word))).into()
        } else {
            "whole".into()
        }
    }
}

fn lower(word: &str) -> Cow<'_, str> {
    if word.chars().any(char::is_uppercase) { word.to_lowercase().into() } else { word.into() }
}

fn band(words: usize) -> &'static str {
    ["0", "1", "2-3", "2-3", "4-7", "4-7", "4-7", "4-7"].get(words).copied().unwrap_or("8+")
}
