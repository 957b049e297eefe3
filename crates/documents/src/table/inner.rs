//! Lists of records that lie beside the text: replies to it, pieces of it, or other text that is left out.

use diathesis_decode::{excerpt, lists};
use diathesis_sheet::{Notes, is_text_heading, last_name};
use serde_json::Value;

use crate::stops::has_stop;

/// The keys of lists whose records answer the one around them.
const REPLIES: &str = "replies comments responses";

/// The key of a list that may hold replies as well as pieces.
const CHILDREN: &str = "children";

/// How many texts of a list are looked for in the record around it.
const COMPARED: usize = 20;

/// Tells the keys of text from the others.
#[derive(Clone, Copy)]
pub(super) struct TextKeys<'a> {
    pub wanted: Option<&'a str>,
    /// The key of the longest text, where none has a usual name.
    pub likeliest: Option<&'a str>,
}

impl TextKeys<'_> {
    pub fn holds(self, name: &str) -> bool {
        is_text_heading(name, self.wanted.map(last_name)) || self.likeliest.map(last_name) == Some(name)
    }
}

pub(super) struct InnerList {
    /// With the keys of the objects around it.
    pub key: String,
    pub records: Vec<Value>,
}

impl InnerList {
    /// Whether its texts are all bare words or parts of these cells, as tokens, names and segments are.
    pub fn repeats(&self, cells: &[String], keys: TextKeys<'_>) -> bool {
        let is_part = |text: &&str| cells.iter().any(|cell| cell.contains(text.trim()));
        let texts = self.texts(keys);
        !lists(REPLIES, last_name(&self.key))
            && (!is_running(&texts) || texts.iter().take(COMPARED).all(is_part))
    }

    /// Counts each of its texts as left out, unless all are bare words, as labels are.
    pub fn leave_out(&self, line: u64, keys: TextKeys<'_>, notes: &mut Notes) {
        let texts = self.texts(keys);
        if is_running(&texts) {
            let key = excerpt(&self.key);
            for text in texts {
                notes.leave_out(line, format_args!("{} is text in the inner list {key}", excerpt(text)));
            }
        }
    }

    fn texts(&self, keys: TextKeys<'_>) -> Vec<&str> {
        let mut texts = Vec::new();
        for record in &self.records {
            each_string(record, "", &mut |name, text| {
                texts.extend((keys.holds(name) && !text.trim().is_empty()).then_some(text));
            });
        }
        texts
    }
}

fn is_running(texts: &[&str]) -> bool {
    texts.iter().any(|text| text.contains(' ') || (text.len() > 1 && has_stop(text)))
}

pub(super) fn may_hold_replies(key: &str) -> bool {
    lists(REPLIES, last_name(key)) || last_name(key) == CHILDREN
}

/// Calls `found` with each string within a value, and the nearest key above it.
pub(super) fn each_string<'a>(value: &'a Value, name: &'a str, found: &mut dyn FnMut(&'a str, &'a str)) {
    match value {
        Value::String(text) => found(name, text),
        Value::Array(items) => items.iter().for_each(|item| each_string(item, name, found)),
        Value::Object(members) => members.iter().for_each(|(name, member)| each_string(member, name, found)),
        _ => {}
    }
}
