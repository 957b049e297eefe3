//! Page numbers and running heads, which a PDF or a scan leaves among the lines of its text.
//!
//! A page break is a form feed, or a page number that stands apart from the text. A running head stands beside one,
//! and either comes again or interrupts a sentence. Nothing is taken for a page break unless the text has a form
//! feed, or one such break falls within a sentence: numbers alone may well be those of chapters.

use std::ops::Range;

use diathesis_documents::has_stop;
use rustc_hash::FxHashMap;

/// The longest running head, in bytes, without the spaces that align it.
const HEAD_BYTES: usize = 100;

/// A line that a page has cut off is at least this long.
const FULL_BYTES: usize = 30;

/// The lines between two pages' text.
pub(super) struct PageBreak {
    pub lines: Range<usize>,
    /// Whether the sentence above goes on below.
    pub is_in_sentence: bool,
}

pub(super) fn page_breaks(lines: &[&str]) -> Vec<PageBreak> {
    let is_blank = |index: usize| lines.get(index).is_none_or(|line| line.trim().is_empty());
    let is_apart = |index: usize| index == 0 || is_blank(index - 1) || is_blank(index + 1);
    let has_feed = |index: usize| lines[index].trim_start_matches([' ', '\t']).starts_with('\u{c}');
    let is_numbered = |line: &str| {
        let line = line.trim();
        line.len() <= 2 * HEAD_BYTES
            && (is_page_number(line) || (without_number(line) != line && may_be_head(line)))
    };
    let anchors = Vec::from_iter(
        (0..lines.len()).filter(|&at| has_feed(at) || (is_apart(at) && is_numbered(lines[at]))),
    );
    if anchors.is_empty() {
        return Vec::new();
    }
    let mut heads = FxHashMap::<&str, usize>::default();
    let mut nearby =
        Vec::from_iter(anchors.iter().flat_map(|&at| at.saturating_sub(4)..(at + 5).min(lines.len())));
    nearby.sort_unstable();
    nearby.dedup();
    for line in nearby.into_iter().map(|at| lines[at].trim()).filter(|line| may_be_head(line)) {
        *heads.entry(without_number(line)).or_default() += 1;
    }
    let is_furniture = |at: usize| {
        let line = lines[at].trim();
        line.is_empty()
            || is_page_number(line)
            || (may_be_head(line) && heads.get(without_number(line)) > Some(&1))
    };
    let is_lone_head =
        |at: usize| is_furniture(at) || (is_apart(at) && is_blank(at + 1) && may_be_head(lines[at].trim()));
    let around = |at: usize, belongs: &dyn Fn(usize) -> bool| {
        let above = (0..at).rev().take(12).take_while(|&above| belongs(above)).count();
        at - above..at + (at..lines.len()).take(12).take_while(|&below| belongs(below)).count()
    };
    let is_open_above = |range: &Range<usize>| {
        let above = range.start.checked_sub(1).map_or("", |above| lines[above].trim());
        above.len() >= FULL_BYTES
            && !has_stop(above)
            && above.contains(char::is_lowercase)
            && !above.ends_with(':')
    };
    let interrupts = |range: &Range<usize>| {
        is_open_above(range)
            && lines.get(range.end).is_some_and(|below| below.trim().starts_with(char::is_lowercase))
    };
    let (mut breaks, mut is_paged) = (Vec::<PageBreak>::new(), false);
    for &at in &anchors {
        let is_sure = has_feed(at) || is_furniture(at);
        let range = Some(around(at, &is_furniture)).filter(|range| is_sure && interrupts(range));
        let range =
            range.or_else(|| Some(around(at, &is_lone_head)).filter(|range| is_sure && interrupts(range)));
        is_paged |= has_feed(at) || range.is_some();
        let range = range.or_else(|| is_sure.then(|| around(at, &is_furniture)));
        if let Some(lines) =
            range.filter(|range| breaks.last().is_none_or(|last| last.lines.end <= range.start))
        {
            breaks.push(PageBreak { is_in_sentence: is_open_above(&lines), lines });
        }
    }
    if is_paged && lines.iter().any(|line| has_stop(line)) { breaks } else { Vec::new() }
}

/// `12`, `- 12 -`, `[Pg 12]`, `Page 12 of 30` and `xii`.
fn is_page_number(line: &str) -> bool {
    let mut words =
        line.split([' ', '-', '–', '—', '[', ']', '(', ')', '/', '|']).filter(|word| !word.is_empty());
    let is_number = |word: &str| {
        word.len() <= 4
            && (word.bytes().all(|byte| byte.is_ascii_digit())
                || word.bytes().all(|byte| b"ivx".contains(&byte)))
    };
    line.len() <= 20
        && words.clone().any(is_number)
        && words.all(|word| is_number(word) || ["Page", "page", "PAGE", "Pg", "p.", "of"].contains(&word))
}

fn may_be_head(line: &str) -> bool {
    let words = without_number(line);
    words.len() <= HEAD_BYTES
        && words.starts_with(char::is_uppercase)
        && (!has_stop(words) || !words.contains(char::is_lowercase))
        && !words.ends_with([',', ';', ':', '"', '”'])
}

/// A running head without the page number at either end.
fn without_number(line: &str) -> &str {
    let bare = line.trim_matches(|digit: char| digit.is_ascii_digit());
    if bare.len() == line.len() { line } else { bare.trim_matches([' ', '\t', '|', '-', '–', '—', '·']) }
}
