//! Kinds of text that are recognised only to be turned away.

use diathesis_documents::Reason;

use super::kind::{Head, Kind, Opening};
use super::prose::{self, why_not_prose};

/// Markup, whose closing tags could pass for `word/TAG`.
pub(super) const MARKUP: Kind = Kind {
    formats: &[],
    recognises: |head| {
        starts(head, &["<?xml", "<!doctype", "<html"])
            || (starts(head, &["<"]) && is_mostly_closed(head.text))
    },
    open: |_| refuse(prose::MARKUP),
};

/// Whatever no other kind recognises.
pub(super) const REST: Kind = Kind {
    formats: &[],
    recognises: |_| true,
    open: |head| refuse(why_not_prose(head.text).unwrap_or("of no known kind")),
};

fn starts(head: &Head<'_>, openings: &[&str]) -> bool {
    let text = head.text.trim_start();
    openings.iter().any(|with| text.get(..with.len()).is_some_and(|start| start.eq_ignore_ascii_case(with)))
}

/// Whether most of the marks that could part a word from its tag belong to closing tags.
fn is_mostly_closed(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(2048)];
    start.matches("</").count() * 3 > start.matches(['/', '_']).count() * 2
}

fn refuse(what: &str) -> Opening {
    let message = format!("it is {what}, not prose; --format text reads it as it stands");
    Err(if what == prose::MARKUP { Reason::Markup } else { Reason::NotProse }.refusal(message))
}
