//! Tells a file's format from its first lines.

use std::cell::LazyCell;

use super::{Dialect, bnc, brackets, conllu, plain, rows, spaces, tagged};
use crate::{Format, Overrides};

/// How much of a file detection looks at.
pub(crate) const HEAD_BYTES: usize = 64 << 10;

/// How many tagged words it takes from there.
pub(super) const SAMPLE_WORDS: usize = 200;

/// Why a file is not read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Unread {
    pub reason: String,
    /// Whether it seems to be a corpus, so that leaving it out loses data.
    pub is_data: bool,
}

/// The dialect of the file that starts with `head`.
pub(crate) fn detect(head: &str, overrides: Overrides) -> Result<Dialect, Unread> {
    let data = |reason: String| Unread { reason, is_data: true };
    let tagset = overrides.tagset;
    let spaced = LazyCell::new(|| spaces::in_tagged(head));
    let pairs = LazyCell::new(|| tagged::Sample::of(&spaced));
    match overrides.format.map_or_else(|| format(head, || pairs.is_tagged()), Ok)? {
        Format::Conllu => Ok(Dialect::Conllu(conllu::tagset(head, tagset))),
        Format::Brackets => {
            brackets::tagset(&spaces::in_trees(head), tagset).map(Dialect::Brackets).map_err(data)
        }
        Format::Bnc => bnc::tagset(head, tagset).map(Dialect::Bnc).map_err(data),
        Format::Tagged => pairs.dialect(tagset).map_err(data),
        Format::Columns | Format::Vertical => rows::dialect(head, overrides).map_err(data),
        Format::Text => Ok(Dialect::Text(plain::Layout::of(head))),
    }
}

fn format(head: &str, is_tagged: impl Fn() -> bool) -> Result<Format, Unread> {
    let start = head.trim_start();
    let starts = |with: &str| start.get(..with.len()).is_some_and(|start| start.eq_ignore_ascii_case(with));
    let other = |what: &str| Unread {
        reason: format!("it is {what}; --format text reads it as it stands"),
        is_data: false,
    };
    if bnc::matches(start) {
        Ok(Format::Bnc)
    } else if conllu::matches(head) {
        Ok(Format::Conllu)
    } else if brackets::matches(&spaces::in_trees(head)) {
        Ok(Format::Brackets)
    } else if rows::matches(head) {
        Ok(Format::Columns)
    } else if ["<?xml", "<!doctype", "<html"].into_iter().any(starts) {
        Err(other("HTML, or XML without the BNC's <w> elements"))
    } else if is_tagged() {
        Ok(Format::Tagged)
    } else if ["{\"", "[{", "{\\rtf"].into_iter().any(starts) {
        Err(other("JSON or RTF"))
    } else if rows::is_untagged(head) {
        let reason = "it is a word list, a table, or rows whose tags fit no known tagset; \
                      say which with --format vertical and --tagset, or with --format text";
        Err(Unread { reason: reason.to_owned(), is_data: true })
    } else {
        Ok(Format::Text)
    }
}
