//! Short lists of English words, which the compiler turns into numbers.

/// Words that [`any_of`] has listed.
#[derive(Clone, Copy)]
pub(super) struct WordSet(pub &'static [u64]);

impl WordSet {
    /// Whether a word is among them, in any case.
    #[inline]
    pub fn has(self, word: &str) -> bool {
        self.has_key(key(word))
    }

    /// Where the list is known, this is a row of comparisons with no loop.
    #[inline(always)]
    pub fn has_key(self, key: u64) -> bool {
        self.0.iter().fold(false, |is_listed, &listed| is_listed | (listed == key))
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

/// The number that stands for a word in any ASCII case: a hash, taken eight bytes at a time.
#[inline]
pub(super) fn key(word: &str) -> u64 {
    key_of_bytes(word.as_bytes())
}

/// The [`key`] of a word in lower case that is the first `length` of these bytes, with no branch at all.
#[inline]
pub(super) fn key_of_start(bytes: [u8; 8], length: usize) -> u64 {
    mixed(seed(length), u64::from_le_bytes(bytes) & !u64::MAX.unbounded_shl(8 * length as u32))
}

#[inline]
const fn key_of_bytes(mut word: &[u8]) -> u64 {
    let mut key = seed(word.len());
    while let Some((&group, rest @ [_, ..])) = word.split_first_chunk() {
        (key, word) = (mixed(key, lowered(u64::from_le_bytes(group))), rest);
    }
    // Reads that overlap take in every byte that is left, with no loop whose end the processor must guess.
    let (middle, end) = (word.len() / 2, word.len().saturating_sub(1));
    let last = match (word.first_chunk(), word.last_chunk(), word) {
        (Some(&front), Some(&back), _) => {
            u32::from_le_bytes(front) as u64 | (u32::from_le_bytes(back) as u64) << (8 * (word.len() - 4))
        }
        (.., []) => 0,
        _ => word[0] as u64 | (word[middle] as u64) << (8 * middle) | (word[end] as u64) << (8 * end),
    };
    mixed(key, lowered(last))
}

#[inline]
const fn seed(length: usize) -> u64 {
    (length as u64 + 1).wrapping_mul(0xcbf2_9ce4_8422_2325)
}

#[inline]
const fn lowered(bytes: u64) -> u64 {
    const EACH: u64 = 0x0101_0101_0101_0101;
    // Each sum carries into the top bit of the bytes from `A` on, or of those after `Z`.
    let low = bytes & (0x7f * EACH);
    let capitals =
        (low + (0x80 - b'A' as u64) * EACH) & !(low + (0x7f - b'Z' as u64) * EACH) & !bytes & (0x80 * EACH);
    bytes | capitals >> 2
}

#[inline]
const fn mixed(key: u64, bytes: u64) -> u64 {
    let product = (key ^ bytes) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

pub(super) const fn count(words: &str) -> usize {
    let (mut rest, mut count) = (words.as_bytes(), 1);
    while let [letter, later @ ..] = rest {
        (rest, count) = (later, count + (*letter == b' ') as usize);
    }
    count
}

pub(super) const fn keys<const COUNT: usize>(words: &str) -> [u64; COUNT] {
    let (mut rest, mut keys, mut place) = (words.as_bytes(), [0; COUNT], 0);
    while place < COUNT {
        let mut length = 0;
        while length < rest.len() && rest[length] != b' ' {
            length += 1;
        }
        let (word, later) = rest.split_at(length);
        keys[place] = key_of_bytes(word);
        (rest, place) = (if let [_, later @ ..] = later { later } else { later }, place + 1);
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_ignore_ascii_case_and_nothing_else() {
        let mut keys = std::collections::HashMap::new();
        for length in 0..20 {
            for (at, letter) in (0..=length).flat_map(|at| ('\0'..='\u{ff}').map(move |letter| (at, letter)))
            {
                let word = format!("{}{letter}{}", "a".repeat(at), "a".repeat(length - at));
                let lower = word.to_ascii_lowercase();
                assert_eq!(key(&word), key(&lower), "{word:?}");
                if let Some(&start) =
                    format!("{lower}and more").as_bytes().first_chunk().filter(|_| lower.len() <= 8)
                {
                    assert_eq!(key_of_start(start, lower.len()), key(&word), "{word:?}");
                }
                assert_eq!(*keys.entry(key(&word)).or_insert(lower.clone()), lower);
            }
        }
        assert!(any_of!("of notwithstanding a").has("NotWithstanding") && !any_of!("of a").has(""));
    }
}
