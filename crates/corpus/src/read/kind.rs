//! What a format must be able to do: recognise a file by its head, find a sentence boundary, and read.

use std::fmt::Debug;

use diathesis_documents::{Reason, Refusal};
use diathesis_sentence::tagset::Tagset;

use super::lines::Passage;
use super::tags::Tags;
use crate::batch::{Batch, Document};
use crate::{Format, Overrides};

/// How many tagged words a kind takes from the head.
pub(super) const SAMPLE_WORDS: usize = 200;

/// The start of a file, and what the user says about it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Head<'a> {
    pub text: &'a str,
    pub overrides: Overrides,
}

/// A file's reader, or why it gets none.
pub(crate) type Opening = Result<Box<dyn Reader>, Refusal>;

/// A kind of file.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    /// The values of `--format` that may mean it.
    pub formats: &'static [Format],
    pub recognises: fn(&Head<'_>) -> bool,
    pub open: fn(&Head<'_>) -> Opening,
}

/// Everything that reading one file depends on, found once from its head.
pub(crate) trait Reader: Debug + Send + Sync {
    fn format(&self) -> Format;

    fn tagset(&self) -> Option<Tagset>;

    /// A sentence boundary late in `bytes`, which are in some encoding that extends ASCII.
    fn last_boundary(&self, bytes: &[u8]) -> Option<usize>;

    /// Updates the document that the next chunk inherits from `bytes`, which end on `last_line`.
    fn carry(&self, _bytes: &[u8], _last_line: u64, _document: &mut Document) {}

    /// Adds the sentences of a passage to a batch. `tags` is set to this reader's tagset.
    fn read(&self, passage: Passage<'_>, tags: &mut Tags, batch: &mut Batch);
}

/// Opens a file as the first of `kinds` that recognises it.
///
/// A format that the user names leaves only its own kinds, the last of which is not asked.
pub(super) fn detect(kinds: &[Kind], head: &Head<'_>) -> Opening {
    let forced = head.overrides.format;
    let mut candidates =
        kinds.iter().filter(|kind| forced.is_none_or(|format| kind.formats.contains(&format)));
    let last = forced.and_then(|_| candidates.next_back());
    match candidates.find(|kind| (kind.recognises)(head)).or(last) {
        Some(kind) => (kind.open)(head),
        None => Err(Reason::UnknownLayout.refusal("its format cannot be told; name it with --format")),
    }
}
