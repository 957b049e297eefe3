//! One object around lists of records, as `{"dev": [{...}], "train": [{...}]}` is.
//!
//! The longest list is read whole. Of the others, the records are read that are like its own.

use std::collections::BTreeMap;
use std::io::{self, BufRead};

use diathesis_decode::{TextStream, excerpt, lists};
use diathesis_sheet::{Notes, is_text_heading, last_name};
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::inner::each_string;

/// How many records of a list show its keys.
const SAMPLE_RECORDS: usize = 20;

/// Keys are told apart by this many bytes.
const KEY_BYTES: usize = 200;

/// The keys of lists that give the text again, cut in another way or in another language.
const VIEWS: &str =
    "chunks entities paragraphs segments sentences spans tokens translations utterances words";

pub(super) struct Outer {
    /// The key of the longest list.
    main: Vec<u8>,
    /// The keys of its text or, if it has none, those of all its strings.
    keys: Vec<String>,
    /// The keys of all its strings.
    all_keys: Vec<String>,
    has_text: bool,
    /// Whether that text has several words, so that a list of labels or tokens is not more of it.
    is_running: bool,
    /// How many brackets are open, without that of a list of records.
    depth: usize,
    /// The last key, which is that of any open list.
    key: Vec<u8>,
    /// Whether a record of the open list has been read.
    is_noted: bool,
}

/// What comes after a stretch without records.
pub(super) enum Next {
    /// The first record of a list.
    List,
    /// A record without a key, whose list a stray bracket has ended.
    Stray,
    /// Another object, after the outer one has ended.
    Object,
    End,
}

impl Outer {
    /// The object with which a file starts, if it is the only one, has a list of records and has no text itself.
    pub fn of(head: &str, wanted: Option<&str>) -> Option<Self> {
        let head = sound_start(head)?;
        if first_value(head).ok()?.is_some_and(|end| !head[end..].trim().is_empty()) {
            return None;
        }
        let (mut rest, mut found) = (head.trim_start().strip_prefix('{')?, Vec::new());
        while let Ok(Some(length)) = first_value(rest) {
            let key = rest[..length].trim();
            let key = key.strip_prefix('"').and_then(|key| key.strip_suffix('"')).unwrap_or(key);
            let Some(value) = rest[length..].trim_start().strip_prefix(':').map(str::trim_start) else {
                break;
            };
            if value.starts_with('"') && is_text_heading(key, wanted) {
                return None;
            }
            let length = first_value(value).ok().flatten();
            if let Some(list) = value.strip_prefix('[').filter(|list| list.trim_start().starts_with('{')) {
                let weights = weights(list);
                let is_wanted = wanted.is_some() && weights.keys().any(|key| is_text_heading(key, wanted));
                found.push(((is_wanted, length.unwrap_or(usize::MAX)), key, weights));
            }
            rest =
                length.and_then(|length| value[length..].trim_start().strip_prefix(',')).unwrap_or_default();
        }
        let (_, main, weights) = found.into_iter().max_by_key(|(rank, ..)| *rank)?;
        let named = Vec::from_iter(weights.keys().filter(|key| is_text_heading(key, None)).cloned());
        let heaviest = weights.iter().filter(|&(_, &bytes)| bytes > 0).max_by_key(|&(_, &bytes)| bytes);
        let text = match wanted {
            Some(wanted) => vec![last_name(wanted).to_owned()],
            None if named.is_empty() => Vec::from_iter(heaviest.map(|(key, _)| key.clone())),
            None => named,
        };
        Some(Self {
            main: main.bytes().take(KEY_BYTES).collect(),
            has_text: !text.is_empty(),
            is_running: text.iter().any(|key| weights.get(key).is_some_and(|&bytes| bytes > 0)),
            all_keys: weights.keys().cloned().collect(),
            keys: if text.is_empty() { weights.into_keys().collect() } else { text },
            depth: 0,
            key: Vec::new(),
            is_noted: false,
        })
    }

    /// Passes over all that stands before the next list of records.
    pub fn skip_to_list(&mut self, stream: &mut TextStream, notes: &mut Notes) -> io::Result<Next> {
        let (mut string, mut in_string, mut escaped, mut last_mark) = (Vec::new(), false, false, 0);
        let is_started = self.depth > 0;
        self.is_noted = false;
        loop {
            stream.start_record();
            let mut line = stream.line();
            let bytes = stream.fill_buf()?;
            let (mut length, mut next) = (bytes.len(), bytes.is_empty().then_some(Next::End));
            for (offset, &byte) in bytes.iter().enumerate() {
                line += u64::from(byte == b'\n');
                if in_string {
                    in_string = escaped || byte != b'"';
                    escaped = !escaped && byte == b'\\';
                    string.extend((in_string && string.len() < KEY_BYTES).then_some(byte));
                    continue;
                }
                match byte {
                    b'{' if last_mark == b'[' => {
                        self.depth -= 1;
                        (length, next) = (offset, Some(Next::List));
                        break;
                    }
                    b'{' if self.depth == 0 && is_started => {
                        (length, next) = (offset, Some(Next::Object));
                        break;
                    }
                    b'{' if self.depth == 1 && is_started && matches!(last_mark, 0 | b',') => {
                        (length, next) = (offset, Some(Next::Stray));
                        break;
                    }
                    b'{' | b'[' => self.depth += 1,
                    b'}' | b']' => self.depth = self.depth.saturating_sub(1),
                    b':' => self.key = std::mem::take(&mut string),
                    b'"' => {
                        in_string = true;
                        string.clear();
                        if last_mark == b':'
                            && self.has_text
                            && self.knows(&String::from_utf8_lossy(&self.key))
                        {
                            notes.leave_out(line, format_args!("{} is text outside the lists", self.name()));
                        }
                    }
                    _ => {}
                }
                last_mark = if byte.is_ascii_whitespace() { last_mark } else { byte };
            }
            stream.consume(length);
            if let Some(next) = next {
                return Ok(next);
            }
        }
    }

    /// Whether a record of the open list is read. One that is not is counted, if it has a value of several words.
    pub fn admits(&mut self, record: &Value, line: u64, notes: &mut Notes) -> bool {
        if self.depth == 1 && self.key == self.main {
            return true;
        }
        let (mut known, mut strings, mut has_words, mut is_running) = (0, 0, false, false);
        let mut is_other_kind = lists(VIEWS, &String::from_utf8_lossy(&self.key));
        each_string(record, "", &mut |name, text| {
            is_other_kind |= !self.knows(name) && !self.all_keys.iter().any(|key| key == name);
            known += usize::from(self.knows(name));
            strings += 1;
            has_words |= text.contains(' ');
            is_running |= text.contains(' ') && self.knows(name);
        });
        let is_alike = if self.has_text { known > 0 } else { known * 2 > strings };
        let is_read = is_alike
            && !is_other_kind
            && self.depth == 1
            && (is_running || self.is_noted || !self.is_running);
        let main = || excerpt(&String::from_utf8_lossy(&self.main));
        if is_read && !std::mem::replace(&mut self.is_noted, true) {
            let (name, main) = (self.name(), main());
            notes.guess(line, format_args!("the list {name} was read as more text of the kind in {main}"));
        } else if !is_read && (is_alike || has_words) {
            let (name, main) = (self.name(), main());
            notes.leave_out(
                line,
                format_args!("this record is in the list {name}, and the text is in {main}"),
            );
        }
        is_read
    }

    fn knows(&self, name: &str) -> bool {
        self.keys.iter().any(|key| key.eq_ignore_ascii_case(name))
    }

    fn name(&self) -> String {
        excerpt(&String::from_utf8_lossy(&self.key))
    }
}

/// The length of the first value, or none if the text ends inside it.
pub(super) fn first_value(text: &str) -> serde_json::Result<Option<usize>> {
    let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    match values.next() {
        Some(Err(error)) if !error.is_eof() => Err(error),
        Some(Ok(_)) => Ok(Some(values.byte_offset())),
        _ => Ok(None),
    }
}

/// The start of one object, up to any damage. Records that stand on lines of their own are not one object.
fn sound_start(head: &str) -> Option<&str> {
    let Err(error) = first_value(head) else { return Some(head) };
    let mut pairs = head.lines().zip(head.lines().skip(1));
    let lines: usize = head.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let end = head.floor_char_boundary((lines + error.column()).saturating_sub(1));
    (!pairs.any(|(line, next)| !line.trim_end().ends_with([',', '[']) && next.starts_with('{')))
        .then_some(&head[..end])
}

/// The key of each string in the first records of a list, with the bytes in its values of several words.
fn weights(mut list: &str) -> BTreeMap<String, usize> {
    let mut weights = BTreeMap::new();
    for _ in 0..SAMPLE_RECORDS {
        let mut records = Deserializer::from_str(list).into_iter::<Value>();
        let Some(Ok(record)) = records.next() else { break };
        each_string(&record, "", &mut |name, text| {
            *weights.entry(name.to_owned()).or_default() += if text.contains(' ') { text.len() } else { 0 };
        });
        list = list[records.byte_offset()..].trim_start().strip_prefix(',').unwrap_or_default();
    }
    weights
}
