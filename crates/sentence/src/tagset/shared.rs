//! What several tagsets have in common.

use crate::{Marks, Tag};

/// The tag of a punctuation mark or currency sign that stands for itself.
pub fn punctuation(text: &str) -> Option<Tag> {
    Some(match text {
        "." | "?" | "!" => Tag::Stop,
        "," => Tag::Comma,
        ":" | ";" | "-" | "--" | "..." | "–" | "—" | "…" => Tag::Colon,
        "``" | "`" | "“" | "‘" => Tag::OpenQuote,
        "''" | "'" | "\"" | "”" | "’" => Tag::CloseQuote,
        "(" | "[" | "{" | "-LRB-" | "-LSB-" | "-LCB-" => Tag::OpenBracket,
        ")" | "]" | "}" | "-RRB-" | "-RSB-" | "-RCB-" => Tag::CloseBracket,
        "$" | "£" | "€" | "¥" => Tag::Currency,
        _ => return None,
    })
}

/// Splits a CLAWS or TreeTagger verb tag into what its second letter says and its ending.
pub(super) fn verb_kind(tag: &str) -> Option<(Marks, &str)> {
    let (kind, ending) = tag.split_at_checked(2)?;
    let marks = match kind {
        "VB" => Marks::BE,
        "VH" => Marks::HAVE,
        "VD" => Marks::DO,
        "VV" => Marks::empty(),
        _ => return None,
    };
    Some((marks, ending))
}

pub(super) fn unmarked(tag: Tag) -> (Tag, Marks) {
    (tag, Marks::empty())
}
