//! Penn Treebank brackets, with traces.
//!
//! What a speaker took back, and what a transcriber added, is left out.
//!
//! A stray bracket costs the lines that `trees` puts together with it. Where the stray brackets are
//! plainly words, it costs only their trees.

use std::ops::Range;

use diathesis_documents::Reason;
use diathesis_sentence::tagset::Tagset;
use diathesis_sentence::{Constituent, Layer, Metadata};
use memchr::memmem;

use super::kind::{self, Kind, SAMPLE_WORDS};
use super::lines::{Passage, Position, excerpt};
use super::spaces;
use super::tagged::unescape;
use super::tags::{self, Tags};
use super::tree_labels::{Aside, is_historical, speaker, unknown_node};
use super::trees::{Span, is_comment, last_boundary, spans};
use crate::batch::{Batch, Document};
use crate::limits::{NESTING, SENTENCE_WORDS};
use crate::{Code, Format};

const EMPTY_ELEMENT: &str = "-NONE-";

pub(super) const KIND: Kind = Kind {
    formats: &[Format::Brackets],
    recognises: |head| matches(&spaces::in_trees(head.text)),
    open: |head| {
        let tagset = tagset(&spaces::in_trees(head.text), head.overrides.tagset)
            .map_err(|why| Reason::UnknownTagset.refusal(why))?;
        Ok(Box::new(Brackets(tagset)))
    },
};

/// A file in this tagset.
#[derive(Debug)]
struct Brackets(Tagset);

impl kind::Reader for Brackets {
    fn format(&self) -> Format {
        Format::Brackets
    }

    fn tagset(&self) -> Option<Tagset> {
        Some(self.0)
    }

    fn last_boundary(&self, bytes: &[u8]) -> Option<usize> {
        last_boundary(bytes)
    }

    fn carry(&self, bytes: &[u8], _: u64, document: &mut Document) {
        if let Some(rest) = memmem::rfind(bytes, b"SYM Speaker").map(|at| &bytes[at..]) {
            note_speaker(&String::from_utf8_lossy(&rest[..rest.len().min(16)]), document);
        }
    }

    fn read(&self, passage: Passage<'_>, tags: &mut Tags, batch: &mut Batch) {
        read(passage, tags, batch);
    }
}

fn note_speaker(code: &str, document: &mut Document) {
    if let Some(speaker) = speaker(code) {
        document.utterance = Metadata::from_iter([("speaker", speaker)]);
    }
}

fn matches(head: &str) -> bool {
    let Some(trees) = trees(head) else { return false };
    let pieces: Vec<Piece<'_>> = Pieces::new(trees).take(SAMPLE_WORDS).collect();
    let opened = pieces.iter().filter(|piece| **piece == Piece::Open).count();
    let nests = |run: &[Piece<'_>]| matches!(run, [Piece::Open, Piece::Text(_) | Piece::Open, Piece::Open]);
    let nests_bare = |run: &[Piece<'_>]| run == [Piece::Open, Piece::Open];
    opened * 6 >= pieces.len() && (pieces.windows(3).any(nests) || pieces.windows(2).any(nests_bare))
}

fn tagset(head: &str, given: Option<Tagset>) -> Result<Tagset, String> {
    let pieces: Vec<Piece<'_>> =
        Pieces::new(trees(head).unwrap_or_default()).take(8 * SAMPLE_WORDS).collect();
    let (mut sample, mut untagged) = (Vec::new(), 0);
    for run in pieces.windows(4) {
        match *run {
            [Piece::Open, Piece::Text(label), ..] if is_historical(label) => {
                return Err(
                    "its trees are in the CorpusSearch scheme of the Penn historical corpora, whose tags, \
                            clauses and spellings are not read; pass the plain text instead"
                        .to_owned(),
                );
            }
            [Piece::Open, Piece::Text(tag), ..] if tag == EMPTY_ELEMENT || Aside::of(tag).is_some() => {}
            [Piece::Open, Piece::Text(tag), Piece::Text(form), Piece::Close] => sample.push((form, tag)),
            [_, Piece::Text(_), Piece::Text(_), _] | [Piece::Close, Piece::Text(_), ..] => untagged += 1,
            _ => {}
        }
    }
    if untagged > sample.len() {
        return Err("its trees have no tags on their words; the treebank's .mrg files have them".to_owned());
    }
    tags::choose(&sample, given)
}

fn read(passage: Passage<'_>, tags: &mut Tags, batch: &mut Batch) {
    let text = spaces::in_trees(passage.text);
    let passage = Passage { text: &text, ..passage };
    let mut reader =
        Reader { tags, batch, position: Position::new(passage), text: passage.text, open: Vec::new() };
    let mut read = 0;
    for span in spans(passage.text.as_bytes()) {
        reader.outside(read..span.bytes.start);
        read = span.bytes.end;
        reader.span(&span);
    }
    reader.outside(read..passage.text.len());
}

struct Reader<'a> {
    tags: &'a mut Tags,
    batch: &'a mut Batch,
    position: Position<'a>,
    text: &'a str,
    /// The open nodes. A bracket without a label makes no constituent, so its children take its parent.
    open: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    constituent: Option<u32>,
    nearest: Option<u32>,
}

impl Reader<'_> {
    fn outside(&mut self, bytes: Range<usize>) {
        let (first, _) = self.position.at(bytes.start);
        for (text, line) in self.text[bytes].split('\n').map(str::trim_ascii_start).zip(first..) {
            if !text.is_empty() && !is_comment(text.as_bytes()) {
                self.batch.report(
                    Code::StrayText,
                    line,
                    format_args!("{} is outside any tree", excerpt(text)),
                );
            }
        }
    }

    fn span(&mut self, span: &Span) {
        let Range { start, end } = span.bytes;
        let mut pieces = Pieces { text: &self.text[..end], offset: start };
        // Where the trees end. That is only looked for once the span is known to be damaged.
        let mut ends = (span.unclosed != 0).then(|| tree_ends(pieces.clone()));
        let unbalanced = matches!(ends, Some(None));
        while let Some(piece) = pieces.next() {
            let tree_start = pieces.offset - 1;
            let (line, column) = self.position.at(tree_start);
            self.batch.place(line, column);
            let tree = match piece {
                _ if unbalanced => Err(Fault::Unbalanced),
                Piece::Open => self.tree(&mut pieces),
                _ => Err(Fault::Malformed),
            };
            if let Err(fault) = tree {
                let ends = ends.get_or_insert_with(|| tree_ends(Pieces { offset: start, ..pieces }));
                let ends = ends.as_deref().unwrap_or_default();
                pieces.offset =
                    ends.get(ends.partition_point(|&end| end <= tree_start)).map_or(end, |&next| next);
                let (last_line, _) = self.position.at(self.text[..pieces.offset].trim_ascii_end().len());
                self.spoil(fault, line, last_line);
            }
            self.finish(line);
        }
    }

    fn finish(&mut self, line: u64) {
        let unknown = unknown_node(&self.batch.open).filter(|_| !self.batch.is_spoilt());
        let Some(label) = unknown.map(|node| excerpt(&node.label)) else {
            return self.batch.finish(Layer::Constituents);
        };
        let message =
            format_args!("this tree has unknown labels, such as {label}, so only its tags are used");
        self.batch.report(Code::UnknownLabels, line, message);
        self.batch.open.constituents.clear();
        self.batch.finish(Layer::Tagged);
    }

    /// Passes over the rest of a node whose label has just been taken.
    #[cold]
    fn pass_over(&mut self, aside: Aside, pieces: &mut Pieces<'_>) -> Result<Piece<'static>, Fault> {
        let (start, mut depth) = (pieces.offset, 1_usize);
        while depth > 0 {
            match pieces.next().ok_or(Fault::Unbalanced)? {
                Piece::Open => depth += 1,
                Piece::Close => depth -= 1,
                Piece::Text(_) => {}
            }
        }
        let content = pieces.text[start..pieces.offset - 1].trim();
        match aside {
            Aside::Id => content.clone_into(&mut self.batch.open.id),
            Aside::Code => note_speaker(content, &mut self.batch.document),
            Aside::Edited => {
                let message = format_args!("words that the speaker took back (EDITED) are not counted");
                self.batch.report(Code::Disfluency, self.batch.open.place.line, message);
            }
        }
        Ok(Piece::Close)
    }

    /// Reads the tree whose first bracket has just been taken.
    fn tree(&mut self, pieces: &mut Pieces<'_>) -> Result<(), Fault> {
        self.open.clear();
        let mut piece = Piece::Open;
        loop {
            piece = match piece {
                Piece::Open => self.node(pieces)?,
                Piece::Close => {
                    let end = self.batch.open.len() as u32;
                    if let Some(constituent) = self.open.pop().and_then(|node| node.constituent) {
                        let nodes = &mut self.batch.open.constituents;
                        nodes[constituent as usize].end = end;
                        // All that it held has been left out.
                        if constituent as usize + 1 == nodes.len() {
                            nodes.pop_if(|node| node.start == end);
                        }
                    }
                    Piece::Close
                }
                Piece::Text(_) => return Err(Fault::Malformed),
            };
            if piece == Piece::Close {
                if self.open.is_empty() {
                    return Ok(());
                }
                piece = pieces.next().ok_or(Fault::Unbalanced)?;
            }
        }
    }

    /// Reads a leaf and gives its closing bracket, or opens a node and gives its first child's opening one.
    fn node(&mut self, pieces: &mut Pieces<'_>) -> Result<Piece<'static>, Fault> {
        let parent = self.open.last().and_then(|node| node.nearest);
        let constituent = match pieces.next() {
            Some(Piece::Open) => None,
            Some(Piece::Text(label)) if let Some(aside) = Aside::of(label) => {
                return self.pass_over(aside, pieces);
            }
            Some(Piece::Text(label)) => match pieces.next() {
                Some(Piece::Open) => Some(self.constituent(label, parent, false)?),
                Some(Piece::Text(form)) if pieces.next() == Some(Piece::Close) => {
                    if label == EMPTY_ELEMENT {
                        self.constituent(form, parent, true)?;
                    } else {
                        let form = unescape(form);
                        let word = self.tags.word(&form, label, self.batch.open.place.line, self.batch);
                        self.batch.push(word);
                    }
                    return Ok(Piece::Close);
                }
                _ => return Err(Fault::Malformed),
            },
            _ => return Err(Fault::Malformed),
        };
        self.open.push(Node { constituent, nearest: constituent.or(parent) });
        if self.open.len() > NESTING { Err(Fault::TooDeep) } else { Ok(Piece::Open) }
    }

    fn constituent(&mut self, label: &str, parent: Option<u32>, empty_element: bool) -> Result<u32, Fault> {
        let start = self.batch.open.len() as u32;
        let constituents = &mut self.batch.open.constituents;
        if constituents.len() >= 4 * SENTENCE_WORDS {
            return Err(Fault::TooLong);
        }
        constituents.push(Constituent { label: label.to_owned(), parent, start, end: start, empty_element });
        Ok(constituents.len() as u32 - 1)
    }

    fn spoil(&mut self, fault: Fault, line: u64, last_line: u64) {
        const ESCAPE: &str = "brackets in words must be written -LRB- and -RRB-";
        let (code, message) = match fault {
            Fault::Unbalanced => (Code::BadTree, format!("this tree's brackets do not balance; {ESCAPE}")),
            Fault::Malformed => {
                (Code::BadTree, format!("this tree has a leaf that is not (TAG word); {ESCAPE}"))
            }
            Fault::TooDeep => (Code::TooDeep, format!("a tree is over the limit of {NESTING} levels")),
            Fault::TooLong => {
                (Code::TooLong, format!("a tree is over the limit of {} nodes", 4 * SENTENCE_WORDS))
            }
        };
        let extent = if last_line > line { format!(" (lines {line} to {last_line})") } else { String::new() };
        self.batch.spoil(code, line, format_args!("{message}{extent}"));
    }
}

/// The offset after each tree, if the brackets balance once `(TAG ()` and `(TAG ))` are taken as leaves.
fn tree_ends(mut pieces: Pieces<'_>) -> Option<Vec<usize>> {
    let (mut ends, mut depth) = (Vec::new(), 0_usize);
    while let Some(piece) = pieces.next() {
        let mut ahead = pieces.clone();
        match (piece, [ahead.next(), ahead.next(), ahead.next()]) {
            (Piece::Open, [Some(Piece::Text(_)), Some(_), Some(Piece::Close)]) => pieces = ahead,
            (Piece::Open, _) => depth += 1,
            (Piece::Close, _) => depth = depth.checked_sub(1)?,
            (Piece::Text(_), _) if depth == 0 => return None,
            (Piece::Text(_), _) => {}
        }
        if depth == 0 {
            ends.push(pieces.offset);
        }
    }
    (depth == 0).then_some(ends)
}

#[derive(Clone, Copy)]
enum Fault {
    Unbalanced,
    Malformed,
    TooDeep,
    TooLong,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Piece<'a> {
    Open,
    Close,
    Text(&'a str),
}

#[derive(Clone)]
struct Pieces<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Pieces<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    #[inline]
    fn next(&mut self) -> Option<Piece<'a>> {
        let rest = self.text[self.offset..].trim_ascii_start();
        let ends = |byte: u8| matches!(byte, b'(' | b')') || byte.is_ascii_whitespace();
        let (piece, length) = match rest.as_bytes().first()? {
            b'(' => (Piece::Open, 1),
            b')' => (Piece::Close, 1),
            _ => {
                let length = rest.bytes().position(ends).unwrap_or(rest.len());
                (Piece::Text(&rest[..length]), length)
            }
        };
        self.offset = self.text.len() - rest.len() + length;
        Some(piece)
    }
}

/// The text from the first tree on, if that comes after no more than comments and a short title.
fn trees(head: &str) -> Option<&str> {
    let lines = head
        .lines()
        .map(str::trim_ascii_start)
        .filter(|line| !line.is_empty() && !is_comment(line.as_bytes()));
    let first = lines.take(4).find(|line| line.starts_with('('))?;
    head.get(first.as_ptr() as usize - head.as_ptr() as usize..)
}
