//! No-break and other unusual spaces in tagged text and trees.
//!
//! Tokenisers put them inside words, as in `3 1/2/CD`, but editors and web pages also put them between
//! words. Those become plain spaces, byte for byte, so that every offset stays.

use std::borrow::Cow;

use diathesis_sentence::tagset::Tagset;
use memchr::{memchr_iter, memchr3_iter};

const VERTICAL_TAB: u8 = 0x0b;

/// How many bytes on each side of a space are looked at.
const REACH: usize = 64;

/// Tagged text in which a space that follows a tag or another space is plain.
pub(super) fn in_tagged(text: &str) -> Cow<'_, str> {
    plain(text, |before, after| {
        let token = before.rsplit(|letter: char| letter.is_ascii_whitespace()).next().unwrap_or_default();
        let next = after.split(char::is_whitespace).next().and_then(tag).unwrap_or_default();
        // In `lb/in 2/NN`, `in` is no tag.
        let fits = |tag: &str| !(tag.contains(char::is_lowercase) && next.contains(char::is_uppercase));
        !after.starts_with(['/', '_']) && (matches!(token, "" | "[" | "]") || tag(token).is_some_and(fits))
    })
}

/// Trees in which every space outside a leaf's word is plain.
pub(super) fn in_trees(text: &str) -> Cow<'_, str> {
    plain(text, |before, after| {
        let is_label = before.rsplit_once('(').is_some_and(|(_, label)| !label.contains(char::is_whitespace));
        is_label || after.starts_with('(') || before.trim_end().ends_with(')')
    })
}

fn tag(token: &str) -> Option<&str> {
    let (_, tag) = token.rsplit_once(['/', '_'])?;
    Tagset::ALL.iter().any(|tagset| tagset.read(tag).is_some()).then_some(tag)
}

/// `parts_words` sees what stands before and after a run of white space that starts with an unusual one.
fn plain(text: &str, parts_words: impl Fn(&str, &str) -> bool) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    // The first bytes of all unusual spaces but Ogham's.
    let mut starts =
        Vec::from_iter(memchr3_iter(0xc2, 0xe2, 0xe3, bytes).chain(memchr_iter(VERTICAL_TAB, bytes)));
    starts.sort_unstable();
    let (mut plain, mut end) = (String::new(), 0);
    for start in starts {
        if start < end || !text[start..].starts_with(char::is_whitespace) {
            continue;
        }
        end = text.len() - text[start..].trim_start().len();
        let before = &text[text.ceil_char_boundary(start.saturating_sub(REACH))..start];
        if parts_words(before, &text[end..text.floor_char_boundary(end + REACH)]) {
            plain.push_str(&text[plain.len()..start]);
            let space = |&byte: &u8| if byte.is_ascii_whitespace() { char::from(byte) } else { ' ' };
            plain.extend(bytes[start..end].iter().map(space));
        }
    }
    match plain.len() {
        0 => Cow::Borrowed(text),
        copied => Cow::Owned(plain + &text[copied..]),
    }
}
