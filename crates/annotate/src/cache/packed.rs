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

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::answer::{Row, rows};

/// Part of the stored format: no line may change or move.
static LABELS: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("labels.txt").lines().collect());
static CODES: LazyLock<FxHashMap<&str, usize>> = LazyLock::new(|| LABELS.iter().copied().zip(1..).collect());

/// Packs an answer, if its forms spell `letters`, between whose spaces they must lie.
pub(super) fn pack(answer: &str, mut letters: &str) -> Option<Vec<u8>> {
    let mut out = Writer(Vec::with_capacity(answer.len() / 4));
    for row in rows(answer) {
        letters = after_space(letters.strip_prefix(row.form)?);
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

/// The rows that were packed for a request with these `letters`.
pub(super) fn unpack<'a>(packed: &'a [u8], mut letters: &'a str) -> Option<Vec<Row<'a>>> {
    let (mut input, mut rows) = (Reader(packed, &LABELS), Vec::with_capacity(packed.len() / 7));
    while !input.0.is_empty() {
        let (form, rest) = letters.split_at_checked(input.number()?)?;
        letters = after_space(rest);
        let lemma = match input.number()? {
            0 => form.into(),
            1 => form.to_ascii_lowercase().into(),
            code => match (form.get(..code - 2)?, input.text()?) {
                (shared, "") if !shared.bytes().any(|byte| byte.is_ascii_uppercase()) => shared.into(),
                (shared, rest) => Cow::Owned(shared.to_ascii_lowercase() + rest),
            },
        };
        let (upos, xpos) = (input.label()?, input.label()?);
        let features = match input.number()? {
            0 => "".into(),
            1 => input.label()?.into(),
            count => {
                let mut features = String::with_capacity(64);
                for feature in 0..count {
                    features.extend((feature > 0).then_some('|'));
                    features.push_str(input.label()?);
                }
                features.into()
            }
        };
        let (head, relation) = (input.number()?.checked_sub(1), input.label()?);
        rows.push(Row { form, lemma, upos, xpos, features, head, relation });
    }
    letters.is_empty().then_some(rows)
}

#[inline]
fn after_space(letters: &str) -> &str {
    letters.strip_prefix(' ').unwrap_or(letters)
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

/// The bytes that are left, and the labels.
struct Reader<'a>(&'a [u8], &'a [&'a str]);

impl<'a> Reader<'a> {
    #[inline(always)]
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
        if length == 0 { Some("") } else { str::from_utf8(self.0.split_off(..length)?).ok() }
    }

    #[inline(always)]
    fn label(&mut self) -> Option<&'a str> {
        match self.number()? {
            0 => self.text(),
            code => self.1.get(code - 1).copied(),
        }
    }
}
