//! Colloquial spellings, which a parser has not seen and so is sent in full.

use diathesis_sentence::Tag;
use diathesis_sentence::lemma::{APOSTROPHES, lemma};

/// Each as written, then as written and as sent, letter by letter. `_` stands for a letter that is not written.
const CONTRACTIONS: [(&str, &str, &str); 5] = [
    ("wanna", "wan_ na", "want to"),
    ("wanta", "wan_ ta", "want to"),
    ("gimme", "gim_ me", "give me"),
    ("lemme", "lem me", "let me"),
    ("dunno", "du n__ no__", "do n't know"),
];

/// Whether a text is sure to have nothing to spell out: it is ASCII, with no *in'* and none of the words above.
pub(crate) fn is_spelled_out(text: &str) -> bool {
    let is_sign = |bytes: &[u8]| {
        let [first, second, third] = [0, 1, 2].map(|at| bytes[at] | 0x20);
        let is = |a: u8, b: u8, c: u8| (first == a) & (second == b) & (third == c);
        is(b'i', b'n', b'\'') | is(b'w', b'a', b'n') | is(b'm', b'm', b'e') | is(b'n', b'n', b'o')
    };
    text.is_ascii() && !text.as_bytes().windows(3).fold(false, |so_far, bytes| so_far | is_sign(bytes))
}

/// For each character that is sent of a piece of text, the written one that it stands for, if any. `None` if the
/// piece is sent as it is. `in_quotes` says that an apostrophe may close a quotation, as in *‘the cabin’*.
pub(crate) fn spelled_out(piece: &str, in_quotes: bool) -> Option<Vec<(Option<char>, char)>> {
    if piece.len() < 5 || (piece.len() > 5 && piece.bytes().all(|byte| byte.is_ascii_alphabetic())) {
        return None;
    }
    let (front, rest) = piece.split_at(piece.find(char::is_alphanumeric)?);
    let (word, back) =
        rest.split_at(rest.find(|sign: char| !sign.is_ascii_alphabetic()).unwrap_or(rest.len()));
    let as_written = |text: &str| Vec::from_iter(text.chars().map(|letter| (Some(letter), letter)));
    if back.contains(char::is_alphanumeric) {
        return None;
    }
    if let Some(after) = back.strip_prefix(APOSTROPHES).filter(|_| word.len() > 3 && word.ends_with("in")) {
        let is_known_verb = || lemma(word, Tag::Vb) == lemma(&format!("{word}g"), Tag::Vbg);
        let letters =
            [as_written(front), as_written(word), vec![(back.chars().next(), 'g')], as_written(after)];
        return (!in_quotes || is_known_verb()).then(|| letters.concat());
    }
    let (_, pattern, full) = CONTRACTIONS.into_iter().find(|(known, ..)| known.eq_ignore_ascii_case(word))?;
    let mut written = word.chars();
    let letters = pattern.chars().zip(full.chars()).map(|(place, sent)| {
        let letter = place.is_ascii_alphabetic().then(|| written.next()).flatten();
        (letter, if letter.is_some_and(char::is_uppercase) { sent.to_ascii_uppercase() } else { sent })
    });
    Some([as_written(front), letters.collect(), as_written(back)].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_contraction_passes_for_spelled_out() {
        for word in CONTRACTIONS.map(|(word, ..)| word).into_iter().chain(["makin'", "makin’", "WANNA"]) {
            assert!(spelled_out(word, false).is_some() && !is_spelled_out(word), "{word}");
        }
    }
}
