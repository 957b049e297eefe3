//! The pages that we write: which cells are filled, as one bit-packed run, then their values in `PLAIN`.
//!
//! This is the only work done for each cell of a stored table. It is here because polars is not optimised.

use std::mem::take;

use polars_parquet::parquet::encoding::uleb128;
use polars_parquet::read::PhysicalType;

use crate::Value;

/// A page is closed once it has this many bytes of values.
const PAGE_BYTES: usize = 1 << 20;

/// The bytes of a page, and its number of cells.
pub(super) type Page = (Vec<u8>, usize);

/// Encodes one column of one row group. Its values all have the column's type.
#[derive(Default)]
pub(super) struct Encoder {
    pages: Vec<Page>,
    filled: Vec<u8>,
    values: Vec<u8>,
    cells: usize,
    flags: usize,
}

#[inline]
fn push_bit(bits: &mut Vec<u8>, count: &mut usize, bit: bool) {
    if count.is_multiple_of(8) {
        bits.push(0);
    }
    bits[*count / 8] |= u8::from(bit) << (*count % 8);
    *count += 1;
}

#[inline]
fn next_bit(bits: &[u8], count: &mut usize) -> Option<bool> {
    let bit = bits.get(*count / 8)? >> (*count % 8) & 1 == 1;
    *count += 1;
    Some(bit)
}

impl Encoder {
    #[inline]
    pub(super) fn push(&mut self, value: Value<'_>) {
        push_bit(&mut self.filled, &mut self.cells, !matches!(value, Value::Null));
        match value {
            Value::Null => {}
            Value::Text(text) => {
                self.values.extend_from_slice(&(text.len() as u32).to_le_bytes());
                self.values.extend_from_slice(text.as_bytes());
            }
            Value::Int(number) => self.values.extend_from_slice(&number.to_le_bytes()),
            Value::Float(number) => self.values.extend_from_slice(&number.to_le_bytes()),
            Value::Bool(flag) => push_bit(&mut self.values, &mut self.flags, flag),
        }
        if self.values.len() >= PAGE_BYTES {
            self.close_page();
        }
    }

    fn close_page(&mut self) {
        let mut run = [0; 10];
        let used = uleb128::encode((self.filled.len() as u64) << 1 | 1, &mut run);
        let length = ((used + self.filled.len()) as u32).to_le_bytes();
        self.pages
            .push(([&length, &run[..used], &self.filled, &self.values].concat(), take(&mut self.cells)));
        self.filled.clear();
        self.values.clear();
        self.flags = 0;
    }

    pub(super) fn into_pages(mut self) -> Vec<Page> {
        if self.cells > 0 {
            self.close_page();
        }
        self.pages
    }
}

/// The cells of one page. They end early if it is damaged.
pub(super) struct Decoder<'a> {
    kind: PhysicalType,
    filled: &'a [u8],
    values: &'a [u8],
    cells: usize,
    read: usize,
    flags: usize,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(kind: PhysicalType, page: &'a [u8], cells: usize) -> Option<Self> {
        let (length, rest) = page.split_first_chunk()?;
        let (run, values) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        let filled = run.get(run.len().checked_sub(cells.div_ceil(8))?..)?;
        Some(Self { kind, filled, values, cells, read: 0, flags: 0 })
    }

    #[inline]
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.values.split_off(..N)?.try_into().ok()
    }
}

impl<'a> Iterator for Decoder<'a> {
    type Item = Value<'a>;

    #[inline]
    fn next(&mut self) -> Option<Value<'a>> {
        if self.read == self.cells {
            return None;
        }
        if !next_bit(self.filled, &mut self.read)? {
            return Some(Value::Null);
        }
        Some(match self.kind {
            PhysicalType::ByteArray => {
                let length = u32::from_le_bytes(self.bytes()?) as usize;
                Value::Text(str::from_utf8(self.values.split_off(..length)?).ok()?)
            }
            PhysicalType::Int64 => Value::Int(i64::from_le_bytes(self.bytes()?)),
            PhysicalType::Double => Value::Float(f64::from_le_bytes(self.bytes()?)),
            PhysicalType::Boolean => Value::Bool(next_bit(self.values, &mut self.flags)?),
            _ => return None,
        })
    }
}
