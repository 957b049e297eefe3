//! JSON Lines, and JSON that holds a list of records. Records are cut from the stream one at a time.

use std::io::{self, BufRead, Read};

use diathesis_decode::TextStream;
use diathesis_sheet::{Notes, Row, Rows, Table, is_text_heading};
use serde_json::{Map, Value};

use super::exports::preamble_length;
use super::nested::{Nested, scalar};
use super::outer::{Next, Outer, first_value};

pub(crate) fn recognises(head: &str) -> bool {
    let head = &head[preamble_length(head)..];
    let mut starts = head.chars().filter(|character| !character.is_whitespace());
    match (starts.next(), starts.next()) {
        (Some('{'), Some('"')) => true,
        (Some('['), Some('{' | '"' | '[')) => starts.next() == Some('"') || first_value(head).is_ok(),
        _ => false,
    }
}

pub(super) fn open(head: &str, mut stream: TextStream, wanted: Option<&str>) -> io::Result<Table> {
    let start = preamble_length(head);
    io::copy(&mut stream.by_ref().take(start as u64), &mut io::sink())?;
    let records = Records {
        stream,
        wanted: wanted.map(str::to_owned),
        outer: Outer::of(&head[start..], wanted),
        in_list: false,
        is_first: true,
        nested: Nested::new(wanted),
    };
    Table::with_columns(Vec::new(), Box::new(records))
}

struct Records {
    stream: TextStream,
    wanted: Option<String>,
    /// The object around the lists of records, if there is one.
    outer: Option<Outer>,
    in_list: bool,
    is_first: bool,
    nested: Nested,
}

impl Rows for Records {
    fn next_row(&mut self, columns: &mut Vec<String>) -> io::Result<Option<Row>> {
        loop {
            if let Some(row) = self.nested.next_row(columns) {
                return Ok(Some(row));
            }
            if let Some(outer) = self.outer.as_mut().filter(|_| !self.in_list) {
                match outer.skip_to_list(&mut self.stream, &mut self.nested.notes)? {
                    Next::List => self.in_list = true,
                    Next::Object => return self.give_up().map(Some),
                    Next::End => return Ok(None),
                }
            }
            let Some(first) = self.peek()? else {
                let is_cut_short = std::mem::take(&mut self.in_list);
                return Ok(is_cut_short.then(|| damaged(self.stream.line(), "the file ends inside its list")));
            };
            let line = self.stream.line();
            if first == if self.in_list { b']' } else { b'[' } {
                self.stream.consume(1);
                self.in_list = !self.in_list;
                continue;
            }
            let text = self.value()?;
            match serde_json::from_slice(&text).or_else(|_| serde_json::from_slice(&mended(&text))) {
                Err(error) => return Ok(Some(damaged(line, &format!("this record is not JSON: {error}")))),
                Ok(Value::Object(object)) if self.is_first && !self.in_list && self.peek()?.is_none() => {
                    self.nested.add(line, records_in(object, self.wanted.as_deref()));
                }
                Ok(record) => {
                    let notes = &mut self.nested.notes;
                    if self.outer.as_mut().is_none_or(|outer| outer.admits(&record, line, notes)) {
                        self.nested.add(line, vec![record]);
                    }
                }
            }
            self.is_first = false;
        }
    }

    fn notes(&mut self) -> Option<&mut Notes> {
        Some(&mut self.nested.notes)
    }
}

impl Records {
    /// The next byte that is neither space nor a comma.
    fn peek(&mut self) -> io::Result<Option<u8>> {
        loop {
            self.stream.start_record();
            let bytes = self.stream.fill_buf()?;
            let length = bytes.iter().take_while(|&&byte| byte.is_ascii_whitespace() || byte == b',').count();
            let (next, is_end) = (bytes.get(length).copied(), bytes.is_empty());
            self.stream.consume(length);
            if next.is_some() || is_end {
                self.stream.start_record();
                return Ok(next);
            }
        }
    }

    /// The text of the next value. A damaged one ends with its line, so that it costs no other.
    fn value(&mut self) -> io::Result<Vec<u8>> {
        let (mut value, mut depth, mut in_string, mut escaped, mut last) =
            (Vec::new(), 0_usize, false, false, 0);
        let in_list = self.in_list;
        let mut ends_before = |byte: u8| {
            let is_new_record = last == b'\n' && byte == b'{' && !in_list;
            let is_over = last != 0
                && depth == 0
                && !in_string
                && (byte == b'\n' || last == b'}' || (in_list && matches!(byte, b',' | b']')));
            let ends = is_new_record || is_over || (in_string && byte == b'\n' && !in_list);
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = in_string,
                b'"' => in_string = !in_string,
                b'{' | b'[' if !in_string => depth += 1,
                b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
                _ => {}
            }
            last = byte.max(1);
            ends
        };
        loop {
            let bytes = self.stream.fill_buf()?;
            let end = bytes.iter().position(|&byte| ends_before(byte));
            let length = end.unwrap_or(bytes.len());
            value.extend_from_slice(&bytes[..length]);
            self.stream.consume(length);
            if end.is_some() || length == 0 {
                return Ok(value);
            }
        }
    }

    /// Passes over the rest of a file that turns out not to be one object.
    fn give_up(&mut self) -> io::Result<Row> {
        let line = self.stream.line();
        while self.peek()?.is_some() {
            let length = self.stream.fill_buf()?.len();
            self.stream.consume(length);
        }
        Ok(damaged(line, "further records follow this list; save each record on a line of its own"))
    }
}

/// A record without what Python writes and JSON forbids: `NaN`, `Infinity` and half a surrogate pair. A
/// comma before a closing bracket goes too.
fn mended(mut rest: &[u8]) -> Vec<u8> {
    let is_half = |text: &[u8], digits: &[u8]| matches!(text, [b'\\', b'u', b'd' | b'D', third, _, _, ..] if digits.contains(&third.to_ascii_lowercase()));
    let (mut text, mut in_string) = (Vec::with_capacity(rest.len()), false);
    while let [first, after @ ..] = rest {
        let number = [&b"NaN"[..], b"Infinity", b"-Infinity"].into_iter().find(|name| rest.starts_with(name));
        let (kept, length): (&[u8], usize) = match (first, number) {
            (b'\\', _) if is_half(rest, b"89ab") && is_half(&rest[6..], b"cdef") => (&rest[..12], 12),
            (b'\\', _) if is_half(rest, b"89abcdef") => (b"", 6),
            (b'\\', _) if !after.is_empty() => (&rest[..2], 2),
            (b',', _) if !in_string && matches!(after.trim_ascii_start(), [b'}' | b']', ..]) => (b"", 1),
            (_, Some(number)) if !in_string => (b"null", number.len()),
            _ => (&rest[..1], 1),
        };
        in_string ^= *first == b'"';
        text.extend_from_slice(kept);
        rest = &rest[length..];
    }
    text
}

fn damaged(line: u64, fault: &str) -> Row {
    Row { line, fault: Some(fault.to_owned()), ..Row::default() }
}

/// The records of a file that is one object: in the shapes that pandas and R write, or the object itself.
fn records_in(mut object: Map<String, Value>, wanted: Option<&str>) -> Vec<Value> {
    let entries = |value: Value| -> Vec<(String, Value)> {
        match value {
            Value::Array(items) => {
                items.into_iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
            }
            Value::Object(members) => members.into_iter().collect(),
            _ => Vec::new(),
        }
    };
    if let (Some(Value::Array(names)), Some(Value::Array(_))) =
        (object.get("columns").cloned(), object.get("data"))
    {
        let names = || names.iter().cloned().map(|name| scalar(name).unwrap_or_default());
        let record =
            |(_, row)| Value::Object(names().zip(entries(row).into_iter().map(|(_, cell)| cell)).collect());
        return entries(object.remove("data").unwrap_or_default()).into_iter().map(record).collect();
    }
    let is_record = |value: &Value| {
        value.as_object().is_some_and(|inner| inner.keys().any(|key| is_text_heading(key, wanted)))
    };
    let by_id = object.values().all(is_record);
    let by_column = object.values().all(Value::is_array) || object.values().all(Value::is_object);
    if wanted.is_some_and(|wanted| wanted.contains('.')) || !(by_id || by_column) {
        return vec![Value::Object(object)];
    }
    // By length first, so that row numbers come in order.
    let mut records = std::collections::BTreeMap::<(usize, String), Map<String, Value>>::new();
    for (outer, value) in object {
        for (inner, cell) in entries(value) {
            let (id, column) = if by_id { (outer.clone(), inner) } else { (inner, outer.clone()) };
            let new = || Map::from_iter(by_id.then(|| ("id".to_owned(), Value::from(outer.clone()))));
            records.entry((id.len(), id)).or_insert_with(new).insert(column, cell);
        }
    }
    records.into_values().map(Value::Object).collect()
}
