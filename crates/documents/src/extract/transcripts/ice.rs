//! The International Corpus of English and its relatives: `<$A>` names a speaker, and a tag with `#` starts a unit.

use super::notation::Notation;
use super::turns::{Talk, Turn};
use crate::extract::blocks::Extract;
use crate::extract::wrapper::{ByLine, Inside, Wrapper, by_line};
use crate::limits::CHUNK_BYTES;

pub(in crate::extract) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises: |start| {
        let start = start.text[..start.text.floor_char_boundary(2048)].trim_start();
        start.starts_with('<') && tags(start).any(|(_, tag)| is_unit(tag))
    },
    open: |_, stream| {
        Ok(Inside::Text(by_line(stream, Units { talk: Talk::new(Notation::Tags), ..Units::default() })))
    },
};

/// Each tag's place, and what it holds.
fn tags(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices('<').filter_map(|(at, _)| {
        let rest = &text[at + 1..];
        let end = rest.find(['<', '>']).filter(|&end| rest[end..].starts_with('>'))?;
        Some((at, &rest[..end]))
    })
}

/// `<#>`, and `<ICE-GB:S1A-001 #12:1:A>`.
fn is_unit(tag: &str) -> bool {
    tag.contains('#') && !tag.contains(['=', '"', '!', '@']) && !tag.contains(char::is_lowercase)
}

#[derive(Default)]
struct Units {
    talk: Talk,
    speaker: String,
    /// Whether the text is within `<X>`: it is by somebody from outside the population, and no part of the corpus.
    is_extra: bool,
    /// The open unit, and its line.
    text: String,
    line: u64,
}

impl ByLine for Units {
    fn line(&mut self, number: u64, text: &str, out: &mut Extract) {
        if self.line == 0 || self.text.len() > CHUNK_BYTES {
            self.end_unit(number, out);
        }
        let mut done = 0;
        let is_structure =
            |tag: &str| is_unit(tag) || tag.starts_with('$') || matches!(tag, "X" | "/X" | "I" | "/h" | "/p");
        for (at, tag) in tags(text).filter(|(_, tag)| is_structure(tag)) {
            self.text.push_str(&text[done..at]);
            done = at + tag.len() + 2;
            self.end_unit(number, out);
            let in_unit = || {
                tag.rsplit_once(':')
                    .map(|(_, last)| last)
                    .filter(|last| last.starts_with(char::is_alphabetic))
            };
            if let Some(speaker) = tag.strip_prefix('$').or_else(in_unit) {
                speaker.trim().clone_into(&mut self.speaker);
            }
            self.is_extra = tag == "X" || (self.is_extra && !matches!(tag, "/X" | "I"));
        }
        self.text.extend([&text[done..], "\n"]);
    }

    fn end(&mut self, out: &mut Extract) {
        self.end_unit(0, out);
        self.talk.finish(out);
    }
}

impl Units {
    fn end_unit(&mut self, next_line: u64, out: &mut Extract) {
        let (text, line) = (std::mem::take(&mut self.text), std::mem::replace(&mut self.line, next_line));
        if !self.is_extra {
            self.talk.say(Turn { speaker: Some(&self.speaker), line, text: &text, ..Turn::default() }, out);
        } else if !text.trim().is_empty() {
            out.leave_out(line, &text, "marked as no part of the corpus");
        }
    }
}
