//! What this crate asks of those who read its text, since it knows no tags and no language.

use crate::refusal::Refusal;

/// How text is laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Running text.
    Plain,
    /// Running text with a tag on each word.
    Tagged,
    /// Trees in brackets.
    Trees,
    /// A row for each token, in columns that a header or a standard names.
    NamedColumns,
    /// A row for each token, in columns that are told by what they hold.
    Columns,
    /// An element for each token.
    Elements,
}

impl Layout {
    /// Whether it can stand in a paragraph or a cell.
    pub(crate) fn is_running(self) -> bool {
        matches!(self, Self::Plain | Self::Tagged | Self::Trees)
    }
}

/// The judgements on text that telling a file's kind needs.
#[derive(Debug, Clone, Copy)]
pub struct Readers {
    /// The layout of the text that starts so, or why nothing reads it.
    pub layout: fn(&str) -> Result<Layout, Refusal>,
    /// Whether text is prose, and not code, a list or the like.
    pub is_prose: fn(&str) -> bool,
    /// Whether a sentence ends between two tokens.
    pub ends_between: fn(&str, &str) -> bool,
}
