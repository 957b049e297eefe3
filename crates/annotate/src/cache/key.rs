//! What a parse is kept under.

/// A hash of the text that a parser is sent.
pub(crate) type Key = u128;

pub(crate) fn key_of(text: &str) -> Key {
    let mut bytes = [0; 16];
    blake3::Hasher::new().update(text.as_bytes()).finalize_xof().fill(&mut bytes);
    Key::from_le_bytes(bytes)
}
