//! The numbers by which the model knows strings, and the rows that a number picks in a table.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// spaCy numbers its own names instead of hashing them. These are the ones that a word's norm, prefix,
/// suffix or shape can equal: those in lower case, and those of up to three characters.
#[rustfmt::skip]
const RESERVED: [(&str, u16); 74] = [
    ("", 0), ("ADJ", 84), ("ADP", 85), ("ADV", 86), ("AUX", 87), ("DEP", 76), ("DET", 90), ("EOL", 102),
    ("GPE", 384), ("ID", 64), ("IDX", 455), ("LAW", 390), ("LOC", 385), ("NUM", 93), ("ORG", 383),
    ("POS", 74), ("SYM", 99), ("TAG", 75), ("X", 101), ("_", 456), ("acl", 451), ("acomp", 398),
    ("advcl", 399), ("advmod", 400), ("agent", 401), ("amod", 402), ("appos", 403), ("attr", 404),
    ("aux", 405), ("auxpass", 406), ("cc", 407), ("ccomp", 408), ("complm", 409), ("conj", 410), ("cop", 411),
    ("csubj", 412), ("csubjpass", 413), ("dep", 414), ("det", 415), ("dobj", 416), ("expl", 417),
    ("hmod", 418), ("hyph", 419), ("infmod", 420), ("intj", 421), ("iobj", 422), ("mark", 423), ("meta", 424),
    ("neg", 425), ("nmod", 426), ("nn", 427), ("npadvmod", 428), ("nsubj", 429), ("nsubjpass", 430),
    ("num", 431), ("number", 432), ("obj", 434), ("obl", 435), ("oprd", 433), ("parataxis", 436),
    ("partmod", 437), ("pcomp", 438), ("pobj", 439), ("poss", 440), ("possessive", 441), ("preconj", 442),
    ("prep", 443), ("prt", 444), ("punct", 445), ("quantmod", 446), ("rcmod", 448), ("relcl", 447),
    ("root", 449), ("xcomp", 450),
];

pub(crate) fn string_id(text: &str) -> u64 {
    static IDS: LazyLock<FxHashMap<&str, u16>> = LazyLock::new(|| RESERVED.into_iter().collect());
    IDS.get(text).map_or_else(|| string_hash(text), |id| u64::from(*id))
}

/// The string that has a reserved id.
pub(crate) fn reserved(id: u64) -> Option<&'static str> {
    RESERVED.iter().find(|(_, known)| u64::from(*known) == id).map(|(text, _)| *text)
}

/// MurmurHash64A with the seed 1.
pub(crate) fn string_hash(text: &str) -> u64 {
    const FACTOR: u64 = 0xc6a4_a793_5bd1_e995;
    let spread = |value: u64| value ^ (value >> 47);
    let (words, tail) = text.as_bytes().as_chunks::<8>();
    let mut hash = 1 ^ (text.len() as u64).wrapping_mul(FACTOR);
    for word in words {
        let mixed = spread(u64::from_le_bytes(*word).wrapping_mul(FACTOR)).wrapping_mul(FACTOR);
        hash = (hash ^ mixed).wrapping_mul(FACTOR);
    }
    if !tail.is_empty() {
        let word = tail.iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte));
        hash = (hash ^ word).wrapping_mul(FACTOR);
    }
    spread(spread(hash).wrapping_mul(FACTOR))
}

/// The four 32-bit parts of MurmurHash3_x64_128 of a number's eight bytes.
pub(crate) fn row_hashes(id: u64, seed: u64) -> [u32; 4] {
    finish([seed ^ mix(id, 0), seed], size_of::<u64>())
}

/// The same of a text.
pub(crate) fn text_hashes(text: &str, seed: u64) -> [u32; 4] {
    let halves = |bytes: &[u8]| {
        let number = bytes.iter().rev().fold(0, |number, byte| number << 8 | u128::from(*byte));
        [mix(number as u64, 0), mix((number >> 64) as u64, 1)]
    };
    let ((blocks, tail), mut state) = (text.as_bytes().as_chunks::<16>(), [seed; 2]);
    for block in blocks {
        for (half, (mixed, (turn, added))) in
            halves(block).into_iter().zip([(27, 0x52dc_e729), (31, 0x3849_5ab5)]).enumerate()
        {
            let turned = (state[half] ^ mixed).rotate_left(turn);
            state[half] = turned.wrapping_add(state[1 - half]).wrapping_mul(5).wrapping_add(added);
        }
    }
    let [low, high] = halves(tail);
    finish([state[0] ^ low, state[1] ^ high], text.len())
}

/// Scrambles the first or the second half of sixteen bytes.
fn mix(number: u64, half: usize) -> u64 {
    const FACTORS: [u64; 2] = [0x87c3_7b91_1142_53d5, 0x4cf5_ad43_2745_937f];
    number.wrapping_mul(FACTORS[half]).rotate_left([31, 33][half]).wrapping_mul(FACTORS[1 - half])
}

fn finish(state: [u64; 2], length: usize) -> [u32; 4] {
    let stir = |hash: u64| {
        let spread = |value: u64| value ^ (value >> 33);
        spread(spread(spread(hash).wrapping_mul(0xff51_afd7_ed55_8ccd)).wrapping_mul(0xc4ce_b9fe_1a85_ec53))
    };
    let [first, second] = state.map(|half| half ^ length as u64);
    let first = first.wrapping_add(second);
    let second = stir(first.wrapping_add(second));
    let low = stir(first).wrapping_add(second);
    let high = low.wrapping_add(second);
    [low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_those_of_spacys_string_store() {
        assert_eq!(["", "X", "root"].map(string_id), [0, 101, 449]);
        assert_eq!(string_id("coffee"), 3_197_928_453_018_144_401);
        assert_eq!(string_id("abcdefgh"), 17_751_780_907_874_141_760);
        assert_eq!(string_id("naïveté-like words"), 8_477_991_969_854_678_317);
    }

    #[test]
    fn rows_are_those_of_thincs_hash() {
        assert_eq!(
            row_hashes(string_id("coffee"), 8),
            [2_399_055_680, 1_118_310_852, 3_598_583_520, 1_677_466_278]
        );
    }
}
