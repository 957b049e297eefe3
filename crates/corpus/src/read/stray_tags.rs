//! Tells text that holds tags in a layout that no reader knows, such as `('broke', 'VBD')` or `broke <VBD>`.

use diathesis_decode::lists;
use diathesis_sentence::tagset::Tagset;

use super::tags::universal_name;

/// Tags that are also words, names or usual abbreviations, and so stand in prose that is in capitals.
const WORDS: &str = "add at be bed beg ben cd da do ex if ii in md nil null part pun sent to uh";

/// One word in so many must be a tag. A table may have several other cells for each.
const RAREST: usize = 8;

/// Whether there are enough capitals for [`has_tags`] to be worth asking.
pub(super) fn may_have_tags(glance: &str) -> bool {
    let pairs = glance.as_bytes().windows(2).filter(|pair| pair.iter().all(u8::is_ascii_uppercase));
    pairs.count() * 64 >= glance.len()
}

/// Whether many of the words are known tags in capitals, of verbs and of other words.
pub(super) fn has_tags(text: &str) -> bool {
    let (mut words, mut tags, mut verbs) = (0, 0, 0);
    let pieces = text.split(|mark: char| !mark.is_alphanumeric());
    for word in pieces.filter(|piece| piece.starts_with(char::is_alphabetic)) {
        words += 1;
        if is_tag(word) {
            tags += 1;
            verbs += usize::from(word.starts_with('V'));
        }
    }
    tags >= 3 && tags * RAREST >= words && (1..tags).contains(&verbs)
}

fn is_tag(word: &str) -> bool {
    word.len() > 1
        && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
        && (universal_name(word).is_some() || Tagset::ALL.iter().any(|tagset| tagset.read(word).is_some()))
        && !lists(WORDS, word)
}
