//! JSON Lines, and JSON that holds a list of records. Records are cut from the stream one at a time.

use std::io::{self, BufRead, Read};

use diathesis_decode::TextStream;
use diathesis_sheet::{Notes, Row, Rows, Table, is_text_heading};
use serde_json::{Map, Value};

use super::exports::preamble_length;
use super::nested::{Nested, scalar};
use super::outer::{Next, Outer, first_value};

/// So many ways to start a record are remembered, each by this many bytes at most.
const OPENINGS: usize = 50;
const OPENING_BYTES: usize = 200;

pub(crate) fn recognises(head: &str) -> bool {
    let head = &head[preamble_length(head)..];
    let mut starts = head.chars().filter(|character| !character.is_whitespace());
    match (starts.next(), starts.next()) {
        (Some('{'), Some('"')) => true,
        (Some('['), Some('"')) if lists_strings(head) => true,
        (Some('['), Some('{' | '"' | '[')) => starts.next() == Some('"') || first_value(head).is_ok(),
        _ => false,
    }
}

/// Whether most quotation marks stand in pairs around a comma, as they do even in a damaged list of strings.
fn lists_strings(head: &str) -> bool {
    let marks = head.matches('"').count() - head.matches("\\\"").count();
    let pairs = head.split("\",").skip(1).filter(|rest| rest.trim_start().starts_with('"')).count();
    pairs * 4 > marks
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
        openings: Vec::new(),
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
    /// The ways in which the records of lists have started.
    openings: Vec<Vec<u8>>,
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
                    Next::Stray => {
                        self.in_list = true;
                        let fault = "a stray `]` ends the list before this record; reading goes on";
                        return Ok(Some(damaged(self.stream.line(), fault)));
                    }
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
            let (text, is_broken) = self.value()?;
            match serde_json::from_slice(&text).or_else(|_| serde_json::from_slice(&mended(&text))) {
                Err(error) => {
                    let lost = if is_broken { self.resume(line, text)? } else { String::new() };
                    return Ok(Some(damaged(line, &format!("this record is not JSON: {error}{lost}"))));
                }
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

    /// The text of the next value, and whether its marks went wrong within a list, so that its end is not known.
    /// Outside a list, a damaged one ends with its line.
    fn value(&mut self) -> io::Result<(Vec<u8>, bool)> {
        let (mut value, mut marks) = (Vec::new(), Marks { in_list: self.in_list, ..Marks::default() });
        loop {
            let bytes = self.stream.fill_buf()?;
            let end = bytes.iter().position(|&byte| marks.end_before(byte));
            let length = end.unwrap_or(bytes.len());
            value.extend_from_slice(&bytes[..length]);
            self.stream.consume(length);
            if end.is_some() || length == 0 {
                let opening = opening(&value);
                if self.in_list
                    && matches!(opening, [b'{', .., b'"'] | [b'"' | b'['])
                    && (self.openings.is_empty() || opening.len() > 1)
                    && self.openings.len() < OPENINGS
                    && !self.openings.iter().any(|known| known == opening)
                {
                    self.openings.push(opening.to_vec());
                }
                return Ok((value, marks.is_broken));
            }
        }
    }

    /// Goes on from a broken record on `line` to the next that starts as an earlier one did, and says what lies between.
    fn resume(&mut self, line: u64, mut text: Vec<u8>) -> io::Result<String> {
        let (mut passed, mut from) = (0, 1);
        loop {
            let starts = |&at: &usize| {
                self.openings.iter().any(|opening| text[at..].starts_with(opening))
                    && (text[at] == b'{' || text[..at].trim_ascii_end().ends_with(b","))
            };
            if let Some(at) = (from..text.len()).find(starts) {
                self.stream.put_back(&text[at..]);
                return Ok(format!("; reading goes on after {} bytes", passed + at));
            }
            let dropped = text.len().saturating_sub(2 * OPENING_BYTES);
            text.drain(..dropped);
            (passed, from) = (passed + dropped, from.saturating_sub(dropped));
            self.stream.start_record();
            if self.stream.by_ref().take(1024).read_to_end(&mut text)? == 0 {
                (self.in_list, self.outer) = (false, None);
                return Ok(format!(", so {}", self.stream.give_up(line, (passed + text.len()) as u64)?));
            }
        }
    }

    /// Passes over the rest of a file that turns out not to be one object.
    fn give_up(&mut self) -> io::Result<Row> {
        let line = self.stream.line();
        let rest = self.stream.give_up(line, 0)?;
        Ok(damaged(
            line,
            &format!("further records follow this list, so {rest}; save each on a line of its own"),
        ))
    }
}

/// How a record starts: an object up to the end of its first key, and any other with its first byte.
fn opening(record: &[u8]) -> &[u8] {
    let start = &record[..record.len().min(OPENING_BYTES)];
    let key_end = memchr::memchr_iter(b'"', start).nth(1).filter(|_| start.starts_with(b"{"));
    &start[..key_end.map_or(start.len().min(1), |end| end + 1)]
}

/// Follows the brackets and quotation marks of one value.
#[derive(Default)]
struct Marks {
    in_list: bool,
    /// The bracket that will close each open one.
    closers: Vec<u8>,
    in_string: bool,
    escaped: bool,
    /// The last byte, and the last that is no space and in no string. Both are 0 at first.
    last: u8,
    last_mark: u8,
    is_broken: bool,
}

impl Marks {
    fn end_before(&mut self, byte: u8) -> bool {
        let Self { in_list, in_string, last, last_mark, .. } = *self;
        let closer = self.closers.last().copied();
        let is_over = last != 0
            && closer.is_none()
            && !in_string
            && (byte == b'\n' || last == b'}' || (in_list && matches!(byte, b',' | b']')));
        let is_new_record = byte == b'{' && last == b'\n' || (in_string && byte == b'\n');
        self.is_broken = in_list
            && !is_over
            && last != 0
            && match byte {
                _ if in_string => byte == b'\n',
                b'}' | b']' => closer != Some(byte),
                b'{' if closer == Some(b'}') => last_mark != b':',
                b'"' => !matches!(last_mark, b'{' | b'[' | b',' | b':'),
                _ => last_mark == b'"' && !byte.is_ascii_whitespace() && !matches!(byte, b',' | b':'),
            };
        match byte {
            _ if self.escaped => self.escaped = false,
            b'\\' => self.escaped = in_string,
            b'"' => self.in_string = !in_string,
            b'{' if !in_string => self.closers.push(b'}'),
            b'[' if !in_string => self.closers.push(b']'),
            b'}' | b']' if !in_string => _ = self.closers.pop(),
            _ => {}
        }
        self.last = byte.max(1);
        self.last_mark = if self.in_string || byte.is_ascii_whitespace() { last_mark } else { self.last };
        is_over || self.is_broken || (is_new_record && !in_list)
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
