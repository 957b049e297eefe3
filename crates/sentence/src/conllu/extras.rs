//! What a sentence holds beyond CoNLL-U's columns, as comments and `MISC` entries.

use std::fmt::Write;

use crate::{Constituent, Marks, Origin, Sentence, Tag, Upos};

/// The comment that opens a [`Writer`](super::Writer)'s file, whose tags are Penn's and need no repair.
pub const GENERATOR: (&str, &str) = ("global.generator", "diathesis");

/// The key of a bracketed tree, whose leaves are the words' numbers.
pub(super) const TREE: &str = "diathesis::tree";
/// The key that says `no` of a sentence of another language.
pub(super) const ENGLISH: &str = "diathesis::english";
/// The key of a parse's origin.
pub(super) const ORIGIN: &str = "diathesis::parsed_by";
/// The key that says `no` of plain text.
pub(super) const TOKENISED: &str = "diathesis::tokenised";
/// What stands before a metadata key that would otherwise mean something in CoNLL-U.
pub(super) const KEY: &str = "diathesis::key::";
/// The `MISC` entry of a word whose marks do not follow from its columns.
pub(super) const MARKS: &str = "DiathesisMarks=";

/// The marks that are written in other ways than by [`MARKS`].
pub(super) const WRITTEN_APART: Marks = Marks::NO_SPACE_AFTER.union(Marks::NOT_ENGLISH);

const EMPTY_ELEMENT: &str = "-NONE-";

/// The deepest tree that is read.
const NESTING: usize = 1_000;

/// A comment that only a [`Writer`](super::Writer) writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extra<'a> {
    /// The sentence's bracketed tree, for [`read_tree`].
    Tree(&'a str),
    /// The sentence is not English.
    NotEnglish,
    /// Who made the parse.
    Origin(Origin),
    /// The sentence is plain text.
    Raw,
    /// A key of the sentence's metadata, such as `text`, with its value.
    Pair(&'a str, &'a str),
}

impl<'a> Extra<'a> {
    /// What the comment `# key = value` says, if it is one of these.
    pub fn read(key: &'a str, value: &'a str) -> Option<Self> {
        match (key, value) {
            (TREE, tree) => Some(Self::Tree(tree)),
            (ENGLISH, "no") => Some(Self::NotEnglish),
            (ORIGIN, name) => Origin::from_name(name).map(Self::Origin),
            (TOKENISED, "no") => Some(Self::Raw),
            _ => key.strip_prefix(KEY).map(|key| Self::Pair(key, value)),
        }
    }
}

/// A word's marks: those of its tag, with what its `UPOS`, `FEATS` and `MISC` say.
#[inline]
pub fn marks(tagged: (Tag, Marks), upos: Option<Upos>, features: &str, misc: &str) -> Marks {
    let (tag, mut marks) = tagged;
    match upos {
        Some(Upos::Verb) => marks |= Marks::VERB,
        Some(Upos::Aux) => marks |= Marks::AUX,
        _ => {}
    }
    if tag.is_verb() && features.contains("Voice=Pass") {
        marks |= Marks::PASSIVE;
    }
    match misc {
        "SpaceAfter=No" => marks | Marks::NO_SPACE_AFTER,
        _ if misc.len() <= "SpaceAfter=No".len() => marks,
        _ => with_entries(marks, misc),
    }
}

#[inline(never)]
fn with_entries(mut marks: Marks, misc: &str) -> Marks {
    for entry in misc.split('|') {
        if entry == "SpaceAfter=No" {
            marks |= Marks::NO_SPACE_AFTER;
        } else if let Some(names) = entry.strip_prefix(MARKS) {
            marks = names.split(',').filter_map(Marks::from_name).fold(marks & WRITTEN_APART, Marks::union);
        }
    }
    marks
}

/// Writes `(S (NP-SBJ 1 2) (VP 3 (NP (-NONE- *-1))))`.
pub(super) fn write_tree(sentence: &Sentence, out: &mut String) {
    let nodes = &sentence.constituents;
    let (mut open, mut written) = (Vec::<usize>::new(), 0);
    let mut words_before = |end: u32, out: &mut String| {
        while written < end.min(sentence.len() as u32) {
            written += 1;
            let _ = write!(out, " {written}");
        }
    };
    for index in 0..=nodes.len() {
        let parent = nodes.get(index).and_then(|node| node.parent).map(|parent| parent as usize);
        while let Some(closed) = open.pop_if(|&mut last| Some(last) != parent) {
            words_before(nodes[closed].end, out);
            out.push(')');
        }
        words_before(nodes.get(index).map_or(u32::MAX, |node| node.start), out);
        let Some(node) = nodes.get(index) else { break };
        let label =
            node.label.replace(|letter: char| matches!(letter, '(' | ')') || letter.is_whitespace(), "_");
        let label = if label.is_empty() { "_" } else { &label };
        if node.empty_element {
            let _ = write!(out, " ({EMPTY_ELEMENT} {label})");
        } else {
            let _ = write!(out, " ({label}");
            open.push(index);
        }
    }
}

/// The nodes of an [`Extra::Tree`], if it is a tree over just that many words.
pub fn read_tree(tree: &str, words: usize) -> Option<Vec<Constituent>> {
    let spaced = tree.replace(')', " ) ");
    let mut pieces = spaced.split_ascii_whitespace();
    let (mut nodes, mut open, mut read) = (Vec::<Constituent>::new(), Vec::<u32>::new(), 0);
    while let Some(piece) = pieces.next() {
        if let Some(label) = piece.strip_prefix('(') {
            let empty_element = label == EMPTY_ELEMENT;
            let label = if empty_element { pieces.next()? } else { label }.to_owned();
            nodes.push(Constituent {
                label,
                parent: open.last().copied(),
                start: read,
                end: read,
                empty_element,
            });
            if !empty_element {
                open.push(nodes.len() as u32 - 1);
            }
            if open.len() > NESTING || (empty_element && pieces.next()? != ")") {
                return None;
            }
        } else if piece == ")" {
            nodes[open.pop()? as usize].end = read;
        } else {
            read = piece.parse().ok().filter(|&number| number == read + 1)?;
        }
    }
    (open.is_empty() && read as usize == words).then_some(nodes)
}
