//! No-break and other unusual spaces in tagged text and trees.
//!
//! Tokenisers put them inside words, as in `3 1/2/CD`, but editors and web pages also put them between words.

use std::borrow::Cow;

use diathesis_sentence::tagset::Tagset;
use memchr::{memchr, memchr3_iter};

const VERTICAL_TAB: u8 = 0x0b;

/// The text with plain spaces for the unusual ones that follow a tag or a space. Every offset stays.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    // The first bytes of all unusual spaces but Ogham's.
    let mut starts: Vec<usize> = memchr3_iter(0xc2, 0xe2, 0xe3, bytes).collect();
    if memchr(VERTICAL_TAB, bytes).is_some() {
        starts =
            (0..bytes.len()).filter(|&at| matches!(bytes[at], 0xc2 | 0xe2 | 0xe3 | VERTICAL_TAB)).collect();
    }
    let (mut plain, mut copied) = (String::new(), 0);
    for start in starts {
        let Some(space) = text[start..].chars().next().filter(|space| space.is_whitespace()) else {
            continue;
        };
        if ends_token(&text[copied..start]) {
            plain.push_str(&text[copied..start]);
            plain.push_str(&"   "[..space.len_utf8()]);
            copied = start + space.len_utf8();
        }
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(plain + &text[copied..]) }
}

fn ends_token(before: &str) -> bool {
    let tail = &before[before.ceil_char_boundary(before.len().saturating_sub(32))..];
    let token = tail.rsplit(|letter: char| letter.is_ascii_whitespace()).next().unwrap_or_default();
    let is_tag = |(_, tag)| Tagset::ALL.iter().any(|tagset| tagset.read(tag).is_some());
    matches!(token, "" | "[" | "]") || token.rsplit_once(['/', '_']).is_some_and(is_tag)
}
