//! Answers in about a fifth of the bytes of their text.
//!
//! ```text
//! answer = word*
//! word   = length of the form  lemma  UPOS  XPOS  number of features  feature*  head  relation
//! lemma  = 0 (the form) | 1 (the form in ASCII lower case) | 2 + bytes shared with that, then the rest as text
//! label  = 1 + its line in labels.txt | 0, then text
//! text   = length  bytes
//! ```
//!
//! Numbers are LEB128. The forms spell the request, so they are not stored.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::answer::rows;

/// Part of the stored format: no line may change or move.
static LABELS: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("labels.txt").lines().collect());
static CODES: LazyLock<FxHashMap<&str, usize>> = LazyLock::new(|| LABELS.iter().copied().zip(1..).collect());

/// Packs an answer, if its forms spell `letters`.
pub(super) fn pack(answer: &str, mut letters: &str) -> Option<Vec<u8>> {
    let mut out = Writer(Vec::with_capacity(answer.len() / 4));
    for row in rows(answer) {
        letters = letters.strip_prefix(row.form)?;
        out.number(row.form.len());
        let pairs = row.form.bytes().zip(row.lemma.bytes());
        let shared = pairs.take_while(|(form, lemma)| form.to_ascii_lowercase() == *lemma).count();
        let shared = row.lemma.floor_char_boundary(shared);
        if row.lemma == row.form {
            out.number(0);
        } else if shared == row.form.len() && shared == row.lemma.len() {
            out.number(1);
        } else {
            out.number(2 + shared);
            out.text(&row.lemma[shared..]);
        }
        out.label(row.upos);
        out.label(row.xpos);
        if row.features.is_empty() {
            out.number(0);
        } else {
            out.number(1 + row.features.bytes().filter(|byte| *byte == b'|').count());
            row.features.split('|').for_each(|feature| out.label(feature));
        }
        out.number(row.head.map_or(0, |head| head + 1));
        out.label(row.relation);
    }
    letters.is_empty().then_some(out.0)
}

/// The answer that was packed for a request with these `letters`.
pub(super) fn unpack(packed: &[u8], mut letters: &str) -> Option<String> {
    let (mut input, mut answer) = (Reader(packed), String::with_capacity(6 * packed.len()));
    while !input.0.is_empty() {
        let form;
        (form, letters) = letters.split_at_checked(input.number()?)?;
        answer.push_str(form);
        answer.push('\t');
        match input.number()? {
            0 => answer.push_str(form),
            code => {
                let (shared, rest) =
                    if code == 1 { (form, "") } else { (form.get(..code - 2)?, input.text()?) };
                let start = answer.len();
                answer.push_str(shared);
                answer[start..].make_ascii_lowercase();
                answer.push_str(rest);
            }
        }
        for _ in 0..2 {
            answer.push('\t');
            answer.push_str(input.label()?);
        }
        answer.push('\t');
        for feature in 0..input.number()? {
            answer.extend((feature > 0).then_some('|'));
            answer.push_str(input.label()?);
        }
        answer.push('\t');
        push_digits(&mut answer, input.number()?);
        answer.push('\t');
        answer.push_str(input.label()?);
        answer.push('\n');
    }
    letters.is_empty().then_some(answer)
}

/// Several times as fast as `write!`.
fn push_digits(text: &mut String, number: usize) {
    if number >= 10 {
        push_digits(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

struct Writer(Vec<u8>);

impl Writer {
    fn number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn text(&mut self, text: &str) {
        self.number(text.len());
        self.0.extend(text.as_bytes());
    }

    fn label(&mut self, label: &str) {
        let code = CODES.get(label).copied();
        self.number(code.unwrap_or(0));
        if code.is_none() {
            self.text(label);
        }
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn number(&mut self) -> Option<usize> {
        if let [byte @ ..0x80, rest @ ..] = self.0 {
            self.0 = rest;
            return Some(usize::from(*byte));
        }
        let last = self.0.iter().take(5).position(|byte| *byte < 0x80)?;
        let bytes = self.0.split_off(..=last)?;
        Some(bytes.iter().rev().fold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)))
    }

    fn text(&mut self) -> Option<&'a str> {
        let length = self.number()?;
        str::from_utf8(self.0.split_off(..length)?).ok()
    }

    fn label(&mut self) -> Option<&'a str> {
        match self.number()? {
            0 => self.text(),
            code => LABELS.get(code - 1).copied(),
        }
    }
}
