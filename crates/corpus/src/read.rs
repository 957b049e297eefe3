//! One reader per format. Each can recognise its format, find a sentence boundary, and read a passage.

mod bnc;
mod brackets;
mod conllu;
mod detect;
mod lines;
mod plain;
mod rows;
mod sentence_end;
mod spaces;
mod tagged;
mod tags;
mod tokens;
mod trees;
mod typeset;

use diathesis_sentence::Sentence;
use diathesis_sentence::tagset::Tagset;

use crate::batch::Batch;
use crate::{Code, CorpusError, Format, Overrides, Problem};
pub(crate) use detect::{HEAD_BYTES, Unread, detect};
pub(crate) use tags::Tags;

/// Text that starts and ends at a sentence boundary.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Passage<'a> {
    pub text: &'a str,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The offset of its start within that line.
    pub column: u64,
}

/// Everything that reading a file depends on, found once from its first lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Tagged(Tagset, tagged::Layout),
    Rows(Tagset, rows::Layout),
    Brackets(Tagset),
    Conllu(Tagset),
    Bnc(Tagset),
    Text(plain::Layout),
}

impl Dialect {
    pub fn format(self) -> Format {
        match self {
            Self::Tagged(..) => Format::Tagged,
            Self::Rows(_, layout) => layout.format,
            Self::Brackets(_) => Format::Brackets,
            Self::Conllu(_) => Format::Conllu,
            Self::Bnc(_) => Format::Bnc,
            Self::Text(_) => Format::Text,
        }
    }

    pub fn tagset(self) -> Option<Tagset> {
        match self {
            Self::Tagged(tagset, _) | Self::Rows(tagset, _) => Some(tagset),
            Self::Brackets(tagset) | Self::Conllu(tagset) | Self::Bnc(tagset) => Some(tagset),
            Self::Text(_) => None,
        }
    }

    /// A sentence boundary late in `bytes`, which are in some encoding that extends ASCII.
    pub fn last_boundary(self, bytes: &[u8]) -> Option<usize> {
        match self {
            Self::Tagged(_, layout) => layout.last_boundary(bytes),
            Self::Rows(_, layout) => layout.last_boundary(bytes),
            Self::Brackets(_) => trees::last_boundary(bytes),
            Self::Conllu(_) => lines::after_last(bytes, |line| line.is_empty()),
            Self::Bnc(_) => bnc::last_boundary(bytes),
            Self::Text(layout) => layout.last_boundary(bytes),
        }
        .filter(|&boundary| boundary > 0)
    }

    /// The last document that starts in `bytes`, which end on line `last_line`.
    pub fn last_document(self, bytes: &[u8], last_line: u64) -> Option<String> {
        match self {
            Self::Conllu(_) => lines::last_match(bytes, last_line, &["newdoc"], conllu::document),
            Self::Rows(..) => lines::last_match(bytes, last_line, &rows::DOCUMENT_MARKS, rows::document),
            _ => None,
        }
    }

    /// Adds the sentences of a passage to a batch.
    pub fn read(self, passage: Passage<'_>, tags: &mut Tags, batch: &mut Batch) {
        tags.switch_to(self.tagset().unwrap_or_default());
        // An id that ended the last passage belongs to no sentence of this one.
        batch.open.clear();
        match self {
            Self::Tagged(_, layout) => layout.read(passage, tags, batch),
            Self::Rows(_, layout) => layout.read(passage, tags, batch),
            Self::Brackets(_) => brackets::read(passage, tags, batch),
            Self::Conllu(_) => conllu::read(passage, tags, batch),
            Self::Bnc(_) => bnc::read(passage, tags, batch),
            Self::Text(layout) => layout.read(passage, batch),
        }
    }
}

/// Reads text in a given format, and detects its tagset. A damaged sentence is an error.
///
/// ```
/// use diathesis_corpus::{Format, read_str};
///
/// let sentences = read_str("( (S (NP (NN Ice)) (VP (VBD melted))) (. .) )", Format::Brackets)?;
/// assert_eq!(sentences[0].text(), "Ice melted .");
/// # Ok::<(), diathesis_corpus::CorpusError>(())
/// ```
pub fn read_str(text: &str, format: Format) -> Result<Vec<Sentence>, CorpusError> {
    let damaged = |problem| CorpusError::Damaged { file: "text".to_owned(), problem };
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    let dialect = detect(head, Overrides { format: Some(format), tagset: None }).map_err(|why| {
        damaged(Problem { code: Code::UnreadFile, source: 0, line: 1, message: why.reason })
    })?;
    let mut batch = Batch::default();
    dialect.read(Passage { text, line: 1, column: 0 }, &mut Tags::default(), &mut batch);
    match batch.problems.first_damage() {
        Some(problem) => Err(damaged(problem.clone())),
        None => Ok(batch.sentences().to_vec()),
    }
}
