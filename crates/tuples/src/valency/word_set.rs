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

/// The number that stands for a word in any ASCII case: a hash, taken eight bytes at a time.
#[inline]
pub(super) fn key(word: &str) -> u64 {
    key_of_bytes(word.as_bytes())
}

#[inline]
const fn key_of_bytes(mut word: &[u8]) -> u64 {
    let mut key = (word.len() as u64 + 1).wrapping_mul(0xcbf2_9ce4_8422_2325);
    while let Some((&group, rest @ [_, ..])) = word.split_first_chunk() {
        (key, word) = (extended(key, u64::from_le_bytes(group)), rest);
    }
    // Reads that overlap take in every byte that is left, with no loop whose end the processor must guess.
    let last = match (word.first_chunk(), word.last_chunk(), word) {
        (Some(&front), Some(&back), _) => {
            u32::from_le_bytes(front) as u64 | (u32::from_le_bytes(back) as u64) << 32
        }
        (.., []) => 0,
        _ => u32::from_le_bytes([word[0], word[word.len() / 2], word[word.len() - 1], 0]) as u64,
    };
    extended(key, last)
}

#[inline]
const fn extended(key: u64, bytes: u64) -> u64 {
    const EACH: u64 = 0x0101_0101_0101_0101;
    // Each sum carries into the top bit of the bytes from `A` on, or of those after `Z`.
    let low = bytes & (0x7f * EACH);
    let capitals =
        (low + (0x80 - b'A' as u64) * EACH) & !(low + (0x7f - b'Z' as u64) * EACH) & !bytes & (0x80 * EACH);
    let product = (key ^ (bytes | capitals >> 2)) as u128 * 0x9e37_79b9_7f4a_7c15;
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
                assert_eq!(*keys.entry(key(&word)).or_insert(lower.clone()), lower);
            }
        }
        assert!(any_of!("of notwithstanding a").has("NotWithstanding") && !any_of!("of a").has(""));
    }
}
