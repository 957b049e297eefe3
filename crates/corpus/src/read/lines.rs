//! Fast ways through lines and fields.

use diathesis_decode::decode;
pub(crate) use diathesis_decode::excerpt;
use memchr::{memchr, memchr_iter, memmem, memrchr};

/// Text that starts and ends at a sentence boundary.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Passage<'a> {
    pub text: &'a str,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The offset of its start within that line.
    pub column: u64,
}

impl<'a> Passage<'a> {
    /// Each line without its line feed, as a passage of its own.
    pub(crate) fn lines(self) -> impl Iterator<Item = Passage<'a>> + Clone {
        let (mut start, mut line, mut column) = (0, self.line, self.column);
        memchr_iter(b'\n', self.text.as_bytes()).chain([self.text.len()]).map(move |end| {
            let passage = Passage { text: &self.text[start..end], line, column };
            (start, line, column) = (end + 1, line + 1, 0);
            passage
        })
    }

    /// The column of `part`, a slice of this one-line passage.
    pub(super) fn column_of(self, part: &str) -> u64 {
        self.column + (part.as_ptr() as usize - self.text.as_ptr() as usize) as u64
    }
}

/// Turns growing offsets in a passage into lines and columns.
pub(super) struct Position<'a> {
    bytes: &'a [u8],
    offset: usize,
    line: u64,
    column: u64,
}

impl<'a> Position<'a> {
    pub fn new(passage: Passage<'a>) -> Self {
        Self { bytes: passage.text.as_bytes(), offset: 0, line: passage.line, column: passage.column }
    }

    /// The line and column at `offset`, or at the furthest offset asked for so far.
    pub fn at(&mut self, offset: usize) -> (u64, u64) {
        if let Some(passed) = self.bytes.get(self.offset..offset) {
            self.line += memchr_iter(b'\n', passed).count() as u64;
            self.column = match memrchr(b'\n', passed) {
                Some(last) => (passed.len() - last - 1) as u64,
                None => self.column + passed.len() as u64,
            };
            self.offset = offset;
        }
        (self.line, self.column)
    }
}

/// The offset after the last whole line that `ends` accepts once trimmed.
pub(super) fn after_last(bytes: &[u8], ends: impl Fn(&[u8]) -> bool) -> Option<usize> {
    let mut end = memrchr(b'\n', bytes)?;
    loop {
        let before = memrchr(b'\n', &bytes[..end]);
        if ends(bytes[before.map_or(0, |at| at + 1)..end].trim_ascii()) {
            return Some(end + 1);
        }
        end = before?;
    }
}

pub(super) fn count_lines(bytes: &[u8]) -> u64 {
    memchr_iter(b'\n', bytes).count() as u64
}

/// Each line that holds one of `marks`, trimmed, with its number. `bytes` end on `last_line`.
pub(super) fn lines_holding<'a>(
    bytes: &'a [u8],
    last_line: u64,
    marks: &[&str],
) -> impl Iterator<Item = (String, u64)> + use<'a> {
    let mut offsets: Vec<usize> = marks.iter().flat_map(|mark| memmem::find_iter(bytes, mark)).collect();
    offsets.sort_unstable();
    let mut end = offsets.first().copied().unwrap_or(bytes.len());
    let mut line = last_line - count_lines(&bytes[end..]);
    offsets.into_iter().filter_map(move |offset| {
        line += count_lines(bytes.get(end..offset)?);
        let start = memrchr(b'\n', &bytes[..offset]).map_or(0, |at| at + 1);
        end = memchr(b'\n', &bytes[offset..]).map_or(bytes.len(), |at| offset + at);
        let text = decode(&bytes[start..end], None).text;
        Some((text.trim_start_matches('\u{feff}').trim_ascii().to_owned(), line))
    })
}

/// The offset of the last token that follows one for which `ends(token, next)` holds.
pub(super) fn last_token_boundary(bytes: &[u8], ends: impl Fn(&str, &str) -> bool) -> Option<usize> {
    // The very last token may be cut short.
    let mut tokens = bytes.rsplit(u8::is_ascii_whitespace).skip(1).filter(|token| !token.is_empty());
    let mut next = tokens.next()?;
    for token in tokens {
        if ends(&String::from_utf8_lossy(token), &String::from_utf8_lossy(next)) {
            return Some(next.as_ptr() as usize - bytes.as_ptr() as usize);
        }
        next = token;
    }
    None
}
