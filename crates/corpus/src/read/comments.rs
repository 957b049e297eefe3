//! What CoNLL-U's comments say about documents and sentences.

use diathesis_decode::decode;
use diathesis_sentence::conllu::{Columns, Line};
use memchr::{memmem, memrchr};

use super::attributes;
use super::lines::{Passage, count_lines, lines_holding};
use crate::batch::Document;

/// What a comment is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Comment<'a> {
    /// `# newdoc`, with its id if it has one.
    NewDocument(Option<&'a str>),
    /// `# meta::key = value` or `# newdoc key = value`.
    OfDocument(&'a str, &'a str),
    SentenceId(&'a str),
    /// Any other key with a value. Directly under `# newdoc` it is the document's, and else the sentence's.
    Pair(&'a str, &'a str),
    /// `# text` or `# newpar`, which show that the document's comments are over.
    Body,
    Other,
}

impl<'a> Comment<'a> {
    #[inline]
    pub fn of(key: &'a str, value: Option<&'a str>) -> Self {
        let after = |word: &str| {
            let rest =
                key.strip_prefix(word).filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '_']));
            rest.map(|rest| rest.trim_start_matches([' ', '\t', '_']))
        };
        if key == "text" || after("newpar").is_some() {
            return Self::Body;
        }
        match (key.strip_prefix("sent_id"), after("newdoc"), value) {
            (Some(""), _, Some(id)) => Self::SentenceId(id),
            // Version 1 of UD has no `=` here.
            (Some(id), _, None) => Self::SentenceId(id.trim_start_matches([' ', '\t', ':'])),
            (_, Some("" | "id"), _) | (_, Some(_), None) => {
                Self::NewDocument(value.filter(|id| !id.is_empty()))
            }
            (_, Some(key), Some(value)) => Self::OfDocument(key, value),
            (_, _, Some(value)) if !key.is_empty() && !key.starts_with("global.") => {
                key.strip_prefix("meta::").map_or(Self::Pair(key, value), |key| Self::OfDocument(key, value))
            }
            _ => Self::Other,
        }
    }

    /// Applies the comment if it is about the document, and says whether it is. `at_top` tells whether only
    /// such comments have followed `# newdoc`.
    pub fn describe(self, document: &mut Document, at_top: &mut bool, line: u64) -> bool {
        match self {
            Self::NewDocument(id) => {
                *document = id.map_or_else(|| format!("line {line}"), str::to_owned).into();
                *at_top = true;
            }
            Self::OfDocument(key, value) => attributes::set(&mut document.metadata, key, value),
            Self::Pair(key, value) if *at_top => attributes::set(&mut document.metadata, key, value),
            Self::Other => return false,
            Self::SentenceId(_) | Self::Pair(..) | Self::Body => {
                *at_top = false;
                return false;
            }
        }
        true
    }
}

/// Brings `document` to the end of `bytes`, which end on `last_line`, without reading their words.
pub(super) fn carry(bytes: &[u8], last_line: u64, document: &mut Document) {
    let starts_document = |start: &usize| {
        let line = bytes[*start..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        matches!(comment(&decode(line, None).text), Some(Comment::NewDocument(_)))
    };
    // Only a search forwards has vector instructions.
    let (mut mentions, mut end) = (Vec::from_iter(memmem::find_iter(bytes, b"newdoc")), bytes.len());
    let marks = if mentions.is_empty() { &["meta::"][..] } else { &["meta::", "newdoc"] };
    let mut starts = std::iter::from_fn(|| {
        let at = std::iter::from_fn(|| mentions.pop()).find(|&at| at < end)?;
        end = memrchr(b'\n', &bytes[..at]).map_or(0, |before| before + 1);
        Some(end)
    });
    let mut rest = bytes;
    if let Some(start) = starts.find(starts_document) {
        let first_line = last_line - count_lines(&bytes[start..]);
        let lines = bytes[start..].split_inclusive(|&byte| byte == b'\n');
        let is_comment = |line: &&[u8]| !line.trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
        let top;
        (top, rest) = bytes[start..].split_at(lines.take_while(is_comment).map(<[u8]>::len).sum());
        let (text, mut at_top) = (decode(top, None).text, false);
        for Passage { text, line, .. } in (Passage { text: &text, line: first_line, column: 0 }).lines() {
            comment(text).map(|comment| comment.describe(document, &mut at_top, line));
        }
    }
    for (text, line) in lines_holding(rest, last_line, marks) {
        comment(&text).map(|comment| comment.describe(document, &mut false, line));
    }
}

fn comment(line: &str) -> Option<Comment<'_>> {
    match Columns::TEN.read(line.trim_start_matches('\u{feff}')) {
        Line::Comment { key, value } => Some(Comment::of(key, value)),
        _ => None,
    }
}
