//! Static vectors: a row for each known word, or floret's mean of the rows that a word's parts hash to.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::files::Files;
use super::hash::{string_id, text_hashes};
use crate::error::Error;
use crate::packed::{Packed, unpack};

/// spaCy's number for the attribute that holds a token's form.
pub(super) const FORM: u64 = 65;

pub(crate) struct Vectors {
    /// NumPy's file, whose numbers start at `start`.
    file: Vec<u8>,
    start: usize,
    rows: usize,
    pub width: usize,
    keys: Keys,
}

enum Keys {
    /// By its id, a word's row and its place in the list, where common words come first.
    Words(FxHashMap<u64, (u32, u32)>),
    Parts(Floret),
}

struct Floret {
    /// The characters in a part.
    lengths: RangeInclusive<usize>,
    /// How many rows each part has.
    hashes: usize,
    seed: u64,
    /// What stands before and after the word.
    edges: [String; 2],
}

impl Vectors {
    pub(super) fn open(files: &mut Files<'_>) -> Result<Self, Error> {
        let settings = files.json("vocab/vectors.cfg")?;
        if settings.get("attr").is_some_and(|attribute| *attribute != FORM) {
            return Err(files.unsupported("its vectors are for another attribute than ORTH"));
        }
        let file = files.read("vocab/vectors")?;
        let (start, rows, width) = layout(&file).ok_or_else(|| files.damaged("vocab/vectors"))?;
        let keys = match settings["mode"].as_str() {
            Some("floret") => {
                Keys::Parts(Floret::of(&settings).ok_or_else(|| files.damaged("vocab/vectors.cfg"))?)
            }
            _ => Keys::Words(files.decode("vocab/key2row", |bytes| {
                let entry = |((id, row), rank): (&(rmpv::ValueRef<'_>, rmpv::ValueRef<'_>), u32)| {
                    Some((id.number()?, (row.number().filter(|row| *row < rows as u64)? as u32, rank)))
                };
                let list = unpack(bytes)?;
                let entries = list.entries()?;
                let mut words = FxHashMap::with_capacity_and_hasher(entries.len(), Default::default());
                for found in entries.iter().zip(0..).map(entry) {
                    let (id, place) = found?;
                    words.insert(id, place);
                }
                Some(words)
            })?),
        };
        Ok(Self { file, start, rows, width, keys })
    }

    pub fn rank(&self, word: &str) -> Option<u32> {
        let Keys::Words(words) = &self.keys else { return None };
        words.get(&string_id(word)).map(|&(_, rank)| rank)
    }

    /// Sets `vector`, which is as wide as a row, to a word's. An unknown word's is zero.
    #[inline(always)]
    pub fn find(&self, form: &str, vector: &mut [f32]) {
        vector.fill(0.0);
        let rows = match &self.keys {
            Keys::Words(words) => Vec::from_iter(words.get(&string_id(form)).map(|&(row, _)| row as usize)),
            Keys::Parts(floret) => floret.rows(form, self.rows),
        };
        for row in &rows {
            let numbers = self.file[self.start + 4 * row * self.width..].as_chunks().0;
            for (total, bytes) in vector.iter_mut().zip(numbers) {
                *total += f32::from_le_bytes(*bytes);
            }
        }
        if rows.len() > 1 {
            vector.iter_mut().for_each(|total| *total /= rows.len() as f32);
        }
    }
}

impl Floret {
    fn of(settings: &Value) -> Option<Self> {
        let number = |key: &str| settings.get(key)?.as_u64();
        let edge = |key: &str| Some(settings.get(key)?.as_str()?.to_owned());
        Some(Self {
            lengths: number("minn")?.max(1) as usize..=number("maxn")?.min(100) as usize,
            hashes: number("hash_count")? as usize,
            seed: number("hash_seed")?,
            edges: [edge("bow")?, edge("eow")?],
        })
    }

    fn rows(&self, form: &str, rows: usize) -> Vec<usize> {
        let word = [&self.edges[0], form, &self.edges[1]].concat();
        let bounds = Vec::from_iter(word.char_indices().map(|(at, _)| at).chain([word.len()]));
        let windows = self.lengths.clone().flat_map(|length| bounds.windows(length + 1));
        let parts = windows.map(|window| &word[window[0]..window[window.len() - 1]]).chain([&*word]);
        let hashes = parts.flat_map(|part| text_hashes(part, self.seed).into_iter().take(self.hashes));
        hashes.filter(|_| !form.is_empty()).map(|hash| hash as usize % rows).collect()
    }
}

/// Where the numbers of a NumPy file start, and the rows and columns that they fill.
fn layout(file: &[u8]) -> Option<(usize, usize, usize)> {
    let (length, rest) = file.strip_prefix(b"\x93NUMPY\x01\x00")?.split_first_chunk()?;
    let (header, numbers) = rest.split_at_checked(u16::from_le_bytes(*length).into())?;
    let header = str::from_utf8(header).ok().filter(|text| text.contains("'<f4', 'fortran_order': False"))?;
    let (rows, width) = header.split_once("'shape': (")?.1.split_once(')')?.0.split_once(", ")?;
    let (rows, width): (usize, usize) = (rows.parse().ok()?, width.parse().ok()?);
    let is_whole = !numbers.is_empty() && rows.checked_mul(width)?.checked_mul(4)? == numbers.len();
    is_whole.then_some((file.len() - numbers.len(), rows, width))
}
