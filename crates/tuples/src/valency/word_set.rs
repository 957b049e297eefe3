//! Short lists of English words, which the compiler turns into numbers.

/// Words that [`any_of`] has listed.
#[derive(Clone, Copy)]
pub(super) struct WordSet(pub &'static [u64]);

impl WordSet {
    /// Whether a word is among them, in any case.
    #[inline]
    pub fn has(self, word: &str) -> bool {
        self.0.contains(&key(word))
    }
}

/// The set of some words that spaces part.
macro_rules! any_of {
    ($words:literal) => {{
        use $crate::valency::word_set::{WordSet, count, keys};
        WordSet(&const { keys::<{ count($words) }>($words) })
    }};
}
pub(super) use any_of;

/// The number that stands for a word in any case: its FNV-1a hash.
#[inline]
pub(super) fn key(word: &str) -> u64 {
    word.bytes().fold(EMPTY, extended)
}

const EMPTY: u64 = 0xcbf2_9ce4_8422_2325;

#[inline]
const fn extended(key: u64, letter: u8) -> u64 {
    (key ^ letter.to_ascii_lowercase() as u64).wrapping_mul(0x0100_0000_01b3)
}

pub(super) const fn count(words: &str) -> usize {
    let (mut rest, mut count) = (words.as_bytes(), 1);
    while let [letter, later @ ..] = rest {
        (rest, count) = (later, count + (*letter == b' ') as usize);
    }
    count
}

pub(super) const fn keys<const COUNT: usize>(words: &str) -> [u64; COUNT] {
    let (mut rest, mut keys, mut place) = (words.as_bytes(), [EMPTY; COUNT], 0);
    while let [letter, later @ ..] = rest {
        match *letter {
            b' ' => place += 1,
            letter => keys[place] = extended(keys[place], letter),
        }
        rest = later;
    }
    keys
}
