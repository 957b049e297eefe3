//! What people call their columns.

use diathesis_decode::lists;

/// Headings of running text, as [`label`] spells them.
const TEXT: &str = "text texts fulltext rawtext body content contents sentence sentences utterance review \
                    reviewtext reviewbody comment commenttext tweet tweettext message post selftext transcript \
                    essay response article paragraph passage";

/// A heading in lower case, with only its letters and digits.
pub fn label(heading: &str) -> String {
    heading.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The last of some keys that are joined with dots.
pub fn last_name(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or(key)
}

/// Whether a heading is the one `wanted` or, if none is, a usual one for text.
pub fn is_text_heading(heading: &str, wanted: Option<&str>) -> bool {
    match wanted {
        Some(wanted) => heading.trim().eq_ignore_ascii_case(wanted.trim()),
        None => {
            heading.len() < 16 && !heading.ends_with(['.', ':', '!', '?']) && lists(TEXT, &label(heading))
        }
    }
}

/// Whether a cell could be a heading: it is no number, date or sentence.
pub(super) fn may_be_heading(cell: &str) -> bool {
    let is_sentence =
        cell.split_whitespace().nth(5).is_some() || (cell.contains(' ') && cell.ends_with(['.', '!']));
    !is_sentence && (cell.contains(char::is_alphabetic) || !cell.contains(char::is_numeric))
}
