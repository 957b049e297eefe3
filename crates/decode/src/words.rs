//! Two things that every reader does with words.

/// Whether a word is among those of a list that spaces part.
pub fn lists(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// The start of a text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let shown = text.floor_char_boundary(40);
    format!("`{}{}`", &text[..shown], if shown < text.len() { "..." } else { "" })
}
