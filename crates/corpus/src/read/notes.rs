//! The marks that point to notes and references: `fell.[12]`, `fell[citation needed]`, `fell.¹²` and `fell.12`.

use std::borrow::Cow;

use diathesis_decode::lists;
use diathesis_documents::without_closers;

/// The first words of the remarks that Wikipedia sets as note marks.
const REMARKS: &str = "citation clarification dubious edit failed note nb n fn footnote update verification better \
                       unreliable original when? who? which? where? why? according by";

/// After these, a reference is a noun: *as shown in [3]*.
const BEFORE_NOUNS: &str = "in by see of from to with and or";

const SUPERSCRIPTS: [char; 12] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '†', '‡'];

/// A line without the marks in square brackets, and their number.
pub(super) fn without_bracketed_marks(line: &str) -> (Cow<'_, str>, usize) {
    let (mut kept, mut done, mut marks) = (String::new(), 0, 0);
    for start in memchr::memchr_iter(b'[', line.as_bytes()) {
        let Some(length) = line.as_bytes()[start..].iter().take(40).position(|&byte| byte == b']') else {
            continue;
        };
        let (before, inside, after) =
            (&line[..start], &line[start + 1..start + length], &line[start + length + 1..]);
        let (last, is_attached) = (before.split_whitespace().next_back(), !before.ends_with(' '));
        let is_mark = last.is_some_and(|last| is_attached || !lists(BEFORE_NOUNS, last))
            && !after.starts_with(char::is_lowercase)
            && is_mark(inside, is_attached);
        if is_mark && start >= done {
            kept.push_str(line[done..start].trim_end());
            kept.extend(after.starts_with(char::is_alphanumeric).then_some(' '));
            // Wikipedia adds the page of a source, as in `[3]:12`.
            let page = after.strip_prefix(':').map(|page| {
                page.trim_start_matches(|mark: char| mark.is_numeric() || "–\u{200a}".contains(mark))
            });
            done = line.len() - page.filter(|page| page.len() + 1 < after.len()).unwrap_or(after).len();
            marks += 1;
        }
    }
    (if marks == 0 { line.into() } else { (kept + &line[done..]).into() }, marks)
}

fn is_mark(inside: &str, is_attached: bool) -> bool {
    let is_numbers = inside.starts_with(|first: char| first.is_ascii_digit() || first == '^')
        && inside.chars().all(|mark| mark.is_ascii_digit() || "^,;-– ".contains(mark));
    let first = inside.split(' ').next().unwrap_or_default();
    let is_short = inside.len() == 1 || matches!(inside, "ii" | "iii" | "iv" | "vi" | "†" | "‡");
    is_numbers || (is_attached && (is_short || lists(REMARKS, first))) || inside.ends_with(" needed")
}

/// A token without a raised number, or a number that follows its word's punctuation.
pub(super) fn without_number(token: &str) -> Option<String> {
    if !token.is_ascii() && token.contains(SUPERSCRIPTS) {
        // Units such as km² are short.
        let is_word = token.chars().filter(char::is_ascii_alphabetic).count() > 2
            || token.contains(['.', ',']) && token.ends_with(SUPERSCRIPTS);
        return is_word.then(|| token.replace(SUPERSCRIPTS, ""));
    }
    let start = token.find(|digit: char| digit.is_ascii_digit())?;
    let (word, number) = token.split_at(start);
    let letters = without_closers(word).strip_suffix(['.', ',', ';', '?', '!']).map(without_closers)?;
    let is_number = number
        .split([',', '-', '–'])
        .all(|part| (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit()));
    let is_word = letters.len() > 1
        && letters.chars().all(char::is_alphabetic)
        && !lists("no nos pp fig figs vol ch chap art sec para ver op", letters);
    (is_number && is_word && letters.ends_with(char::is_lowercase)).then(|| word.to_owned())
}
