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
