//! What people call their columns.

use diathesis_decode::lists;

/// Headings of running text, as [`label`] spells them.
const TEXT: &str = "text texts fulltext rawtext body content contents sentence sentences utterance review \
                    reviewtext reviewbody comment commenttext tweet tweettext message post selftext transcript \
                    essay response article paragraph passage";

/// Headings, as [`label`] spells them, of the columns of a concordance.
const LEFT: &str = "left leftcontext contextleft contextbefore before pre precedingcontext preceding lc";
const RIGHT: &str = "right rightcontext contextright contextafter after post followingcontext following rc";
const KEY: &str = "kwic key keyword node hit match queryitem pivot";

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

/// The columns of the left context, the key and the right context, if these are the headings of a concordance.
pub fn concordance_columns(headings: &[impl AsRef<str>]) -> Option<[usize; 3]> {
    let headed = |names| {
        headings
            .iter()
            .map(AsRef::as_ref)
            .position(|heading| heading.len() < 24 && lists(names, &label(heading)))
    };
    let (left, right) = (headed(LEFT)?, headed(RIGHT)?);
    let key = if left + 2 == right { left + 1 } else { headed(KEY)? };
    Some([left, key, right])
}

/// Whether a row has the heading `wanted` or, if none is, the usual headings of text.
pub(crate) fn names_text(cells: &[impl AsRef<str>], wanted: Option<&str>) -> bool {
    cells.iter().any(|cell| is_text_heading(cell.as_ref(), wanted))
        || (wanted.is_none()
            && cells.len() > 2
            && concordance_columns(cells).is_some()
            && cells.iter().all(|cell| cell.as_ref().len() < 40))
}

/// Whether a cell could be a heading: it is no number, date or sentence.
pub(super) fn may_be_heading(cell: &str) -> bool {
    let is_sentence =
        cell.split_whitespace().nth(5).is_some() || (cell.contains(' ') && cell.ends_with(['.', '!']));
    !is_sentence && (cell.contains(char::is_alphabetic) || !cell.contains(char::is_numeric))
}
