//! What the network sees of a word. `xtask/training/spelling.py` must see the same.

use rustc_hash::FxHashMap;

use crate::characters::set_lower_case;

const SHAPES: usize = 10;
const ENDINGS: usize = 2_048;
pub(super) const MARKS: usize = SHAPES + ENDINGS;

const MOST_PIECES: usize = 8;
const LONGEST_PIECE: usize = 20;
/// Stands for any character that no piece has.
const UNKNOWN_PIECE: usize = 0;

enum Case {
    Uncased,
    Lower,
    Title,
    Upper,
    Mixed,
}

/// Added to a shape if the word has an apostrophe, which its norm then lacks.
const APOSTROPHE: usize = 5;

/// Puts the word in `norm`, in lower case and with one kind of quotation mark, and gives its shape.
pub(super) fn norm_and_shape(form: &str, norm: &mut String) -> usize {
    set_lower_case(norm, form);
    if !norm.bytes().all(|byte| byte.is_ascii_lowercase()) {
        let plain = |character| match character {
            '’' | '‘' | 'ʼ' | '`' => '\'',
            '“' | '”' | '„' | '«' | '»' => '"',
            other => other,
        };
        *norm = norm.chars().map(plain).collect();
    }
    let cased = form.chars().filter(|letter| letter.is_uppercase() || letter.is_lowercase());
    let mut capitals = cased.map(char::is_uppercase);
    let case = match (capitals.next(), capitals.clone().any(|capital| capital)) {
        (None, _) => {
            if norm == "''" {
                *norm = "\"".into();
            }
            return Case::Uncased as usize;
        }
        (Some(false), false) => Case::Lower,
        (Some(true), false) => Case::Title,
        (Some(true), true) if capitals.all(|capital| capital) => Case::Upper,
        _ => Case::Mixed,
    };
    let length = norm.len();
    norm.retain(|character| character != '\'');
    case as usize + if norm.len() < length { APOSTROPHE } else { 0 }
}

/// The rows of a word's shape, and of its last two and three characters, which are hashed by FNV-1a.
pub(super) fn marks(norm: &str, shape: usize) -> [usize; 3] {
    let ending = |count: usize| {
        let start = norm.char_indices().nth_back(count - 1).map_or(0, |(at, _)| at);
        let mix = |state: u32, byte: u8| (state ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        SHAPES + (norm[start..].bytes().fold(0x811c_9dc5, mix) >> 8) as usize % ENDINGS
    };
    [shape, ending(2), ending(3)]
}

/// The vocabulary. A piece that goes on from a letter or digit is told from one that starts a word.
pub(super) struct Pieces(FxHashMap<(bool, &'static str), usize>);

impl Pieces {
    /// A piece a line, with `##` before those that go on.
    pub fn new(lines: &'static str) -> Self {
        let key = |line: &'static str| line.strip_prefix("##").map_or((false, line), |rest| (true, rest));
        Self(lines.lines().map(key).zip(0..).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The commonest words come first.
    pub fn rank(&self, word: &str) -> Option<usize> {
        self.0.get(&(false, word)).copied()
    }

    /// The longest piece that fits, again and again. Every word has at least one.
    pub fn cut(&self, norm: &str, pieces: &mut Vec<usize>) {
        pieces.clear();
        let mut start = 0;
        while let Some(first) = norm[start..].chars().next().filter(|_| pieces.len() < MOST_PIECES) {
            let (rest, goes_on) =
                (&norm[start..], first.is_alphanumeric() && norm[..start].ends_with(char::is_alphanumeric));
            let longest = rest.char_indices().nth(LONGEST_PIECE).map_or(rest.len(), |(at, _)| at);
            let known = |end| Some((*self.0.get(&(goes_on, rest.get(..end)?))?, end));
            let (piece, length) =
                (1..=longest).rev().find_map(known).unwrap_or((UNKNOWN_PIECE, first.len_utf8()));
            pieces.push(piece);
            start += length;
        }
        if pieces.is_empty() {
            pieces.push(UNKNOWN_PIECE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shape_keeps_what_the_norm_loses() {
        let mut norm = String::new();
        let cases = [
            ("1984", "1984", 0),
            ("``", "\"", 0),
            ("’", "'", 0),
            ("café", "café", 1),
            ("I", "i", 2),
            ("NATO", "nato", 3),
            ("iPod", "ipod", 4),
            ("n’t", "nt", 6),
        ];
        for (form, expected, shape) in cases {
            assert_eq!((norm_and_shape(form, &mut norm), norm.as_str()), (shape, expected));
        }
    }

    #[test]
    fn the_longest_pieces_are_taken() {
        let (vocabulary, mut pieces) = (Pieces::new("[UNK]\nun\nund\n##o\n##ing\n-\ning\n"), Vec::new());
        let cases: [(_, &[usize]); 4] =
            [("undoing", &[2, 3, 4]), ("un-ing", &[1, 5, 6]), ("unéo", &[1, 0, 3]), ("", &[0])];
        for (norm, expected) in cases {
            vocabulary.cut(norm, &mut pieces);
            assert_eq!(pieces, expected, "{norm}");
        }
    }
}
