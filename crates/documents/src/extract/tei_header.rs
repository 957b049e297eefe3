//! What a `<teiHeader>` says about its text.

use std::collections::BTreeMap;

use super::blocks::Extract;
use super::markup::attribute;
use crate::limits::{COLUMNS, VALUE_BYTES};

/// A header that is being read.
#[derive(Default)]
pub(super) struct Header {
    /// Each key's value, with how much its place in the header is trusted.
    values: BTreeMap<String, (u8, String)>,
    /// The element whose text is being gathered: its depth, key and trust.
    gathering: Option<(usize, String, u8)>,
    text: String,
    /// Whether the open `<bibl>` describes the first edition.
    is_first_edition: bool,
}

impl Header {
    /// Takes in the last of the `open` elements.
    pub fn start(&mut self, open: &[String], attributes: &str) {
        let Some(name) = open.last().map(String::as_str) else { return };
        let within = |outer: &str| open.iter().any(|name| name == outer);
        let value = |names: &[&str]| attribute(attributes, names).unwrap_or_default();
        let gathered = match name {
            "title" if within("titleStmt") => Some(("title", 1)),
            "author" if within("titleStmt") => Some(("author", 1)),
            "term" if within("keywords") => Some(("keywords", 1)),
            // The date in the publication statement is the file's, not the text's.
            "date" if within("creation") || (within("sourceDesc") && self.is_first_edition) => {
                Some(("date", 2))
            }
            "date" if within("sourceDesc") || within("settingDesc") => Some(("date", 1)),
            // The Spoken BNC 2014 has a field for each fact.
            _ if open.iter().rev().nth(1).is_some_and(|parent| parent == "header") => Some((name, 1)),
            _ => None,
        };
        match name {
            "bibl" | "biblStruct" | "biblFull" => self.is_first_edition = value(&["type"]) == "firstEdition",
            "language" => self.offer("language", 1, &value(&["ident"])),
            "catRef" => self.offer("category", 1, value(&["target"]).trim_start_matches('#')),
            // ELTeC's authorGender, size, timeSlot and reprintCount.
            _ if within("textDesc") => self.offer(name, 1, &value(&["key", "type", "mode"])),
            _ => {}
        }
        if let Some((key, trust)) = gathered.filter(|_| self.gathering.is_none()) {
            self.offer(key, trust, &value(&["when"]));
            self.gathering = Some((open.len(), key.to_owned(), trust));
        } else if self.gathering.is_some() {
            self.text(" ");
        }
    }

    pub fn text(&mut self, text: &str) {
        if self.gathering.is_some() && self.text.len() < VALUE_BYTES {
            self.text.push_str(text);
        }
    }

    /// Closes the last of the `open` elements.
    pub fn end(&mut self, open: &[String]) {
        if let Some((_, key, trust)) = self.gathering.take_if(|(depth, ..)| *depth == open.len()) {
            let text = std::mem::take(&mut self.text);
            self.offer(&key, trust, &text);
        }
    }

    /// Of equally trusted values, the first stays.
    fn offer(&mut self, key: &str, trust: u8, value: &str) {
        let is_better = self.values.get(key).is_none_or(|(known, _)| *known < trust);
        if is_better && !value.trim().is_empty() && self.values.len() < COLUMNS {
            self.values.insert(key.to_owned(), (trust, value.to_owned()));
        }
    }

    pub fn describe(self, out: &mut Extract) {
        self.values.iter().for_each(|(key, (_, value))| out.describe(key, value));
        let date = self.values.get("date").map_or("", |(_, date)| date);
        let year = date.split(|letter: char| !letter.is_ascii_digit()).find(|digits| digits.len() == 4);
        out.describe("year", year.unwrap_or_default());
    }
}
