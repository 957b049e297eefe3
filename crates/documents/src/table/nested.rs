//! Records that hold objects and lists, as rows. The records of an inner list are rows of their own.

use std::vec;

use diathesis_decode::excerpt;
use diathesis_sheet::{Notes, Row, is_text_heading, last_name};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::exports::simplify;
use super::inner::{InnerList, TextKeys, may_hold_replies};
use super::lists::{join_items, join_lists};
use crate::limits::{COLUMNS, VALUE_BYTES};

/// How many of a record's values the records inside it inherit.
const INHERITED: usize = 50;

/// How many of a record's inner lists are compared with its own text.
const COMPARED_LISTS: usize = 50;

pub(super) struct Nested {
    wanted: Option<String>,
    /// The keys of the lists that lead to the text, once a record has shown them.
    path: Option<Vec<String>>,
    line: u64,
    /// The lists that are being gone through, the innermost last.
    open: Vec<List>,
    /// The column of each key.
    indices: FxHashMap<String, usize>,
    /// The lists of records that the row being made has no cell for.
    inner: Vec<InnerList>,
    /// Whether a reply has been read.
    has_replies: bool,
    pub notes: Notes,
}

struct List {
    records: vec::IntoIter<Value>,
    /// How many keys of the path lead to it.
    depth: usize,
    /// What the records around it say.
    around: Map<String, Value>,
}

impl Nested {
    pub fn new(wanted: Option<&str>) -> Self {
        Self {
            wanted: wanted.map(str::to_owned),
            path: None,
            line: 0,
            open: Vec::new(),
            indices: FxHashMap::default(),
            inner: Vec::new(),
            has_replies: false,
            notes: Notes::default(),
        }
    }

    /// Says that these are the first columns.
    pub fn with_columns(mut self, columns: &[String]) -> Self {
        self.indices = columns.iter().cloned().zip(0..).collect();
        self
    }

    /// Takes the records of one line, once the rows of the last have been taken.
    pub fn add(&mut self, line: u64, mut records: Vec<Value>) {
        records.iter_mut().for_each(simplify);
        self.line = line;
        self.open.push(List { records: records.into_iter(), depth: 0, around: Map::new() });
    }

    pub fn next_row(&mut self, columns: &mut Vec<String>) -> Option<Row> {
        loop {
            let list = self.open.last_mut()?;
            let Some(mut record) = list.records.next() else {
                self.open.pop();
                continue;
            };
            if self.path.is_none() {
                self.path = path_to_text(&record, self.wanted.as_deref());
            }
            let (depth, mut around) = (list.depth, list.around.clone());
            let key = self.path.as_ref().and_then(|path| path.get(depth));
            // A post that has text is a row like its replies, though the first post had none.
            let own = key.and_then(|key| shared_text(&record, key, self.wanted.as_deref()));
            let key = key.filter(|key| own.is_none() || !may_hold_replies(key));
            if let Some((own, key)) = own.zip(key) {
                let (own, key) = (excerpt(own), excerpt(key));
                self.notes.leave_out(self.line, format_args!("{own} is text outside the inner list {key}"));
            }
            let inner = key.and_then(|key| record.get_mut(key)).filter(|inner| holds_records(inner));
            match (inner.map(Value::take), record) {
                (Some(Value::Array(records)), Value::Object(members)) => {
                    inherit("", members, &mut around, &mut self.inner);
                    let keys = TextKeys { wanted: self.wanted.as_deref(), likeliest: None };
                    self.inner.drain(..).for_each(|list| list.leave_out(self.line, keys, &mut self.notes));
                    self.open.push(List { records: records.into_iter(), depth: depth + 1, around });
                }
                (_, Value::Array(records))
                    if records.first().is_some_and(|first| first.is_object() || holds_records(first)) =>
                {
                    self.open.push(List { records: records.into_iter(), depth, around });
                }
                (_, record) => {
                    let mut row = Row { line: self.line, ..Row::default() };
                    // The user may name an inner key with those that lead to it.
                    let path = self.path.as_ref().map_or(&[][..], |path| &path[..depth]).join(".");
                    let rest = self.wanted.as_ref().and_then(|wanted| wanted.strip_prefix(&path));
                    let is_dotted = rest.is_some_and(|rest| rest.starts_with('.'));
                    let prefix = if is_dotted { &path } else { "" };
                    self.flatten("", Value::Object(around), &mut row, columns);
                    self.flatten(prefix, record, &mut row, columns);
                    if !self.inner.is_empty() {
                        self.sort_inner_lists(prefix, &row, columns);
                    }
                    return Some(row);
                }
            }
        }
    }

    /// Makes the replies to a row the next rows, and counts the other text in its lists as left out.
    fn sort_inner_lists(&mut self, prefix: &str, row: &Row, columns: &[String]) {
        let wanted = self.wanted.as_deref();
        let is_named = wanted.is_some() || columns.iter().any(|key| is_text_heading(key, None));
        let texts = columns.iter().zip(&row.cells).filter(|(_, cell)| !is_named && cell.contains(' '));
        let keys =
            TextKeys { wanted, likeliest: texts.max_by_key(|(_, cell)| cell.len()).map(|(key, _)| &**key) };
        let is_column = |name: &String| keys.holds(name) && self.indices.contains_key(&dotted(prefix, name));
        let mut replies = Vec::new();
        for (index, list) in self.inner.drain(..).enumerate() {
            let may_reply = may_hold_replies(&list.key);
            let repeats = index < COMPARED_LISTS && list.repeats(&row.cells, keys);
            let mut names = list.records.iter().filter_map(Value::as_object).flat_map(Map::keys);
            if may_reply && !repeats && names.any(is_column) {
                if !std::mem::replace(&mut self.has_replies, true) {
                    let key = excerpt(&list.key);
                    self.notes
                        .guess(self.line, format_args!("the records under {key} were read as text too"));
                }
                replies.extend(list.records);
            } else if may_reply || !repeats {
                list.leave_out(self.line, keys, &mut self.notes);
            }
        }
        // A reply takes nothing from the post that it answers, whose author and date are not its own.
        if let Some(List { depth, around, .. }) = self.open.last().filter(|_| !replies.is_empty()) {
            self.open.push(List { records: replies.into_iter(), depth: *depth, around: around.clone() });
        }
    }

    /// Puts a value into its column. The keys of inner objects are joined with dots.
    fn flatten(&mut self, key: &str, value: Value, row: &mut Row, columns: &mut Vec<String>) {
        let cell = match value {
            Value::Object(_) if key.len() > 200 => return,
            Value::Object(members) => {
                return members
                    .into_iter()
                    .for_each(|(name, value)| self.flatten(&dotted(key, &name), value, row, columns));
            }
            Value::Array(cells) if key.is_empty() => {
                return cells
                    .into_iter()
                    .zip(1..)
                    .for_each(|(value, number)| self.flatten(&format!("{number}"), value, row, columns));
            }
            Value::Array(items) => self.list_cell(key, items),
            other => scalar(other).unwrap_or_default(),
        };
        let key = if key.is_empty() { "text" } else { key };
        // Records that use data as keys have no end of them, and the text's is always taken in.
        let has_room = columns.len() < COLUMNS - 1
            || (columns.len() < COLUMNS && is_text_heading(key, self.wanted.as_deref()));
        if has_room && !self.indices.contains_key(key) {
            self.indices.insert(key.to_owned(), columns.len());
            columns.push(key.to_owned());
        }
        if let Some(&column) = self.indices.get(key) {
            row.set(column, &cell);
        }
    }

    /// The text of a list. The records in it are put aside.
    fn list_cell(&mut self, key: &str, items: Vec<Value>) -> String {
        let wanted = self.wanted.as_deref();
        let is_text = || is_text_heading(key, wanted) || is_text_heading(last_name(key), wanted);
        if items.iter().any(Value::is_array)
            && is_text()
            && let Some(text) = join_lists(&items)
        {
            return text;
        }
        let (mut strings, mut records) = (Vec::new(), Vec::new());
        for item in items {
            match item {
                Value::Object(_) | Value::Array(_) => records.push(item),
                _ => strings.extend(scalar(item)),
            }
        }
        self.inner.extend((!records.is_empty()).then(|| InnerList { key: key.to_owned(), records }));
        join_items(&strings)
    }
}

fn dotted(key: &str, name: &str) -> String {
    if key.is_empty() { name.to_owned() } else { format!("{key}.{name}") }
}

/// A record's own text, if the first record in its list `key` has text under the same name.
fn shared_text<'a>(record: &'a Value, key: &str, wanted: Option<&str>) -> Option<&'a str> {
    let inner = record.get(key)?.get(0)?;
    let shared = |(name, _): &(&String, &Value)| inner.get(name).is_some() && is_text_heading(name, wanted);
    record
        .as_object()?
        .iter()
        .filter(shared)
        .find_map(|(_, text)| text.as_str().filter(|text| !text.is_empty()))
}

pub(super) fn scalar(value: Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    }
}

fn holds_records(value: &Value) -> bool {
    value.as_array().and_then(|items| items.first()).is_some_and(Value::is_object)
}

/// Adds a record's short values to those that the records inside it get, and puts its other lists aside.
fn inherit(
    prefix: &str,
    members: Map<String, Value>,
    around: &mut Map<String, Value>,
    lists: &mut Vec<InnerList>,
) {
    for (key, value) in members.into_iter().filter(|(key, _)| prefix.len() + key.len() < 200) {
        match value {
            Value::Object(members) => inherit(&format!("{prefix}{key}."), members, around, lists),
            Value::Array(records) => lists.push(InnerList { key: format!("{prefix}{key}"), records }),
            Value::Null => {}
            Value::String(text) if text.len() > VALUE_BYTES => {}
            _ if around.len() < INHERITED => _ = around.insert(format!("{prefix}{key}"), value),
            _ => {}
        }
    }
}

/// The keys of the lists of records within which a record's text lies. There are none if the text is its own, and
/// there is no answer if this record does not tell.
fn path_to_text(record: &Value, wanted: Option<&str>) -> Option<Vec<String>> {
    if own_text(record, "", wanted).0 {
        return Some(Vec::new());
    }
    let lists = record.as_object()?.iter().filter(|(_, value)| holds_records(value));
    let (weight, path) = lists.map(|(key, list)| inner_text(key, list, wanted)).max()?;
    let is_inside = weight.0 || (wanted.is_none() && weight.1 > 0);
    Some(if is_inside && (wanted.is_some() || weight.1 > own_text(record, "", wanted).1) {
        path
    } else {
        Vec::new()
    })
}

/// Whether a key names text, and the bytes in values of several words.
type Weight = (bool, usize);

/// The text of a list's first records, or of the lists in them, with the keys that lead there.
fn inner_text(key: &str, list: &Value, wanted: Option<&str>) -> (Weight, Vec<String>) {
    let wanted = wanted
        .map(|wanted| wanted.strip_prefix(key).and_then(|rest| rest.strip_prefix('.')).unwrap_or(wanted));
    let records = || list.as_array().into_iter().flatten().take(20);
    let own = records().map(|record| own_text(record, "", wanted)).fold((false, 0), sum);
    let lists = records()
        .take(1)
        .filter_map(Value::as_object)
        .flatten()
        .filter(|(_, value)| !own.0 && holds_records(value));
    let deeper = lists.map(|(key, list)| inner_text(key, list, wanted)).max();
    let (weight, path) = deeper.filter(|(weight, _)| *weight > own).unwrap_or((own, Vec::new()));
    (weight, [key.to_owned()].into_iter().chain(path).collect())
}

/// The text of a value, without that of any records in its lists. `key` leads to it.
fn own_text(value: &Value, key: &str, wanted: Option<&str>) -> Weight {
    match value {
        Value::String(_) | Value::Null => {
            let text = value.as_str().unwrap_or_default();
            let name = if wanted.is_some() { key } else { last_name(key) };
            (is_text_heading(name, wanted), if text.contains(' ') { text.len() } else { 0 })
        }
        Value::Object(members) if key.len() < 200 => members
            .iter()
            .map(|(name, value)| own_text(value, &dotted(key, name), wanted))
            .fold((false, 0), sum),
        Value::Array(items) if !holds_records(value) => {
            items.iter().map(|item| own_text(item, key, wanted)).fold((false, 0), sum)
        }
        _ => (false, 0),
    }
}

fn sum(first: Weight, second: Weight) -> Weight {
    (first.0 || second.0, first.1 + second.1)
}
