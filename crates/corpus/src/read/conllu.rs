//! CoNLL-U, CoNLL-U Plus, and older files with a word and its head on each line.
//!
//! Multiword ranges and empty nodes are not words, and enhanced dependencies are ignored.

use diathesis_documents::Reason;
use diathesis_sentence::Layer;
use diathesis_sentence::conllu::{Cells, Columns, Extra, GENERATOR, Id, Line, Tabbed, number, read_tree};
use diathesis_sentence::tagset::Tagset;
use memchr::{memchr, memrchr_iter};

use super::comments::{self, Comment};
use super::kind::{Head, Kind, Opening, Reader, SAMPLE_WORDS};
use super::lines::{Passage, excerpt};
use super::parses::{Attachment, Builder, Scheme};
use super::tags::Tags;
use super::{attributes, layouts};
use crate::batch::{Batch, Document};
use crate::{Code, Format};

pub(super) const KIND: Kind =
    Kind { formats: &[Format::Conllu], recognises: |head| layouts::columns(head.text).is_some(), open };

#[derive(Debug)]
struct Conllu {
    columns: Columns,
    scheme: Scheme,
}

fn open(head: &Head<'_>) -> Opening {
    let columns = layouts::columns(head.text)
        .unwrap_or(Ok(Columns::TEN))
        .map_err(|why| Reason::UnknownLayout.refusal(why))?;
    let lines = || head.text.lines().map(|line| columns.read(line));
    let words = || {
        lines().filter_map(|line| match line {
            Line::Row(row) if row.id.is_empty() || number(row.id).is_some() => Some(row),
            _ => None,
        })
    };
    if words().nth(1).is_some() && words().all(|row| matches!(row.form, "_" | "")) {
        let message = "its words are masked as `_`; put them in as the treebank's README says";
        return Err(Reason::NoWords.refusal(message));
    }
    let is_ours = lines().next() == Some(Line::Comment { key: GENERATOR.0, value: Some(GENERATOR.1) });
    let scheme = Scheme::of(&Vec::from_iter(words().take(SAMPLE_WORDS)), head.overrides.tagset, is_ours);
    Ok(Box::new(Conllu { columns, scheme: scheme.map_err(|why| Reason::UnknownTagset.refusal(why))? }))
}

impl Reader for Conllu {
    fn format(&self) -> Format {
        Format::Conllu
    }

    fn tagset(&self) -> Option<Tagset> {
        Some(self.scheme.tagset.unwrap_or_default())
    }

    fn last_boundary(&self, bytes: &[u8]) -> Option<usize> {
        let mut end = bytes.len();
        let mut lines =
            memrchr_iter(b'\n', bytes).map(|at| (at + 1, &bytes[at + 1..std::mem::replace(&mut end, at)]));
        let mut later = lines.next()?;
        for line in lines {
            // A blank line before a tab lies inside a token of white space.
            if line.1.trim_ascii().is_empty()
                && !later.1.starts_with(b"\t")
                && !later.1.trim_ascii().is_empty()
            {
                return Some(later.0);
            }
            later = line;
        }
        None
    }

    fn carry(&self, bytes: &[u8], last_line: u64, document: &mut Document) {
        comments::carry(bytes, last_line, document);
    }

    fn read(&self, passage: Passage<'_>, tags: &mut Tags, batch: &mut Batch) {
        let builder = Builder::new(&self.scheme, passage.line, tags, batch);
        let mut open =
            Open { builder, columns: self.columns, joined_until: 0, at_top: false, tree: None, layer: None };
        let mut lines = Lines { rest: Some(passage.text), line: passage.line };
        let are_ten = self.columns.are_ten();
        loop {
            while let Some((cells, rest)) = lines.rest.filter(|_| are_ten).and_then(Tabbed::leading) {
                open.row(&cells, lines.line);
                lines = Lines { rest: Some(rest), line: lines.line + 1 };
            }
            let Some(Passage { text, line, .. }) = lines.next() else { break };
            match self.columns.read(text) {
                Line::Row(row) => open.row(&row, line),
                Line::Blank => open.finish(),
                Line::Comment { key, value } => open.comment(Comment::of(key, value), line),
                _ => open.malformed(text, line, &mut lines),
            }
        }
        open.finish();
    }
}

/// The lines that have not been read.
#[derive(Clone)]
struct Lines<'a> {
    rest: Option<&'a str>,
    line: u64,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Passage<'a>;

    fn next(&mut self) -> Option<Passage<'a>> {
        let (rest, line) = (self.rest?, self.line);
        let end = memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        *self = Self { rest: rest.get(end + 1..), line: line + 1 };
        Some(Passage { text: &rest[..end], line, column: 0 })
    }
}

/// The sentence being read.
struct Open<'a> {
    builder: Builder<'a>,
    columns: Columns,
    /// The last word of the latest multiword token.
    joined_until: u32,
    /// Whether only comments on the document have followed `# newdoc`.
    at_top: bool,
    /// The bracketed tree of a comment, with its line.
    tree: Option<(&'a str, u64)>,
    layer: Option<Layer>,
}

impl<'a> Open<'a> {
    fn comment(&mut self, comment: Comment<'a>, line: u64) {
        if matches!(comment, Comment::SentenceId(_) | Comment::NewDocument(_)) {
            // Joining files that lack their last blank line leaves none before the next sentence.
            self.finish();
        }
        let batch = &mut *self.builder.batch;
        match comment {
            _ if comment.describe(&mut batch.document, &mut self.at_top, line) => {}
            Comment::SentenceId(id) => id.clone_into(&mut batch.open.id),
            Comment::Pair(key, value) => match Extra::read(key, value) {
                Some(Extra::Tree(tree)) => self.tree = Some((tree, line)),
                Some(Extra::NotEnglish) => self.builder.is_english = false,
                Some(Extra::Origin(origin)) => self.builder.origin = Some(origin),
                Some(Extra::Raw) => self.layer = Some(Layer::Raw),
                Some(Extra::Pair(key, value)) => attributes::set(&mut batch.open.metadata, key, value),
                _ => attributes::set(&mut batch.open.metadata, key, value),
            },
            _ => {}
        }
    }

    #[inline(always)]
    fn row<'b>(&mut self, cells: impl Cells<'b>, line: u64) {
        self.at_top = false;
        let [id, head] = cells.numbers();
        let id = id.filter(|&id| id as usize == self.builder.len() + 1);
        let Some(id) = id.or_else(|| self.unexpected_id(cells, line)) else { return };
        let attachment = match head {
            // spaCy's root is its own head.
            Some(head) if head == id && cells.row().relation.eq_ignore_ascii_case("root") => Attachment::Root,
            Some(head) => head.checked_sub(1).map_or(Attachment::Root, Attachment::To),
            None if cells.row().head.is_empty() => Attachment::Unparsed,
            None => {
                let message = format_args!("{} is not a head", excerpt(cells.row().head));
                return self.builder.batch.spoil(Code::BadHead, line, message);
            }
        };
        self.builder.push(cells, attachment, id < self.joined_until, line);
    }

    /// The number of the word in a row that does not simply have the next one, if the row is a sound word.
    #[inline(never)]
    fn unexpected_id<'b>(&mut self, cells: impl Cells<'b>, line: u64) -> Option<u32> {
        let text = cells.row().id;
        let id = if self.columns.has_id() {
            Id::read(text)
        } else {
            Some(Id::Word(self.builder.len() as u32 + 1))
        };
        if self.builder.len() > 1 && matches!(id, Some(Id::Word(1) | Id::Range(1, _))) {
            self.finish();
        }
        let due = self.builder.len() as u32 + 1;
        let batch = &mut *self.builder.batch;
        match id {
            Some(Id::Word(id)) if id == due => return Some(id),
            Some(Id::Word(id)) => {
                batch.spoil(Code::BadRow, line, format_args!("word {id} stands where word {due} should"))
            }
            Some(Id::Range(first, last)) if first < last => self.joined_until = last,
            Some(Id::Range(..)) => {
                batch.report(Code::BadRange, line, format_args!("the range {text} joins no words"))
            }
            Some(_) => {}
            None => batch.spoil(Code::BadRow, line, format_args!("{} is not a word's number", excerpt(text))),
        }
        None
    }

    /// spaCy makes tokens of tabs and line breaks, which scatter their row's cells.
    #[cold]
    fn malformed<'b>(
        &mut self,
        text: &'b str,
        line: u64,
        later: &mut (impl Iterator<Item = Passage<'b>> + Clone),
    ) {
        let (id, mut rest) = text.split_once('\t').unwrap_or_default();
        let mut after = later.clone();
        if rest.trim_ascii().is_empty() {
            let next = after.by_ref().take(100).find(|next| !next.text.trim_ascii().is_empty());
            rest = next.map_or("", |next| next.text);
        }
        for spaces in [" \t \t", " \t"].into_iter().filter(|_| rest.starts_with(['\t', ' '])) {
            if let Line::Row(row) = self.columns.read(&format!("{id}\t{spaces}{}", rest.trim_ascii_start())) {
                *later = after;
                return self.row(&row, line);
            }
        }
        let message =
            format_args!("{} does not have {} columns", excerpt(text.trim_ascii()), self.columns.count());
        self.builder.batch.spoil(Code::BadRow, line, message);
    }

    fn finish(&mut self) {
        let batch = &mut *self.builder.batch;
        // Comments that a blank line parts from their words still belong to them.
        if batch.open.is_empty() && !batch.is_spoilt() {
            return;
        }
        if let Some((tree, line)) = self.tree.take() {
            match read_tree(tree, batch.open.len()) {
                Some(nodes) => (batch.open.constituents, self.layer) = (nodes, Some(Layer::Constituents)),
                None => batch.spoil(
                    Code::BadTree,
                    line,
                    format_args!("this tree does not fit the words below it"),
                ),
            }
        }
        self.builder.finish(self.layer.take());
        self.joined_until = 0;
    }
}
