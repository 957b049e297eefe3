//! Page numbers and running heads, which a PDF or a scan leaves among the lines of its text.
//!
//! [`is_page_number`] and [`Heads`] tell them by their words, for PDF and plain text alike.
//!
//! In plain text, a page break is a form feed, or a page number that stands apart from the text. A running head stands
//! beside one, and either comes again or interrupts a sentence. Nothing is taken for a page break unless the text has a
//! form feed, or one such break falls within a sentence: numbers alone may well be those of chapters.

use std::ops::Range;

use diathesis_decode::lists;
use rustc_hash::FxHashMap;

use crate::stops::has_stop;

/// The longest running head, in bytes, without the spaces that align it.
const HEAD_BYTES: usize = 100;

/// A line that a page has cut off is at least this long.
const FULL_BYTES: usize = 30;

/// How often the words of each line stand at some height at the edge of a page, and how often within a page.
#[derive(Default)]
pub(crate) struct Heads(FxHashMap<(Option<i64>, String), usize>);

impl Heads {
    /// Counts a line, which has a height if it is at an edge.
    pub fn add(&mut self, line: &str, height: Option<i64>) {
        *self.0.entry((height, letters(line))).or_default() += 1;
    }

    /// The pages that have a line at this height. None counts if it is as common within pages, as a refrain is.
    pub fn copies(&self, line: &str, height: i64) -> usize {
        let [at_edges, within] =
            [Some(height), None].map(|height| self.0.get(&(height, letters(line))).copied().unwrap_or(0));
        if within < at_edges || !line.contains(char::is_alphabetic) { at_edges } else { 0 }
    }
}

fn letters(line: &str) -> String {
    line.matches(char::is_alphabetic).collect()
}

/// The lines between two pages' text.
pub struct PageBreak {
    /// Their indices.
    pub lines: Range<usize>,
    /// Whether the sentence above goes on below.
    pub is_in_sentence: bool,
}

/// The page breaks among the lines of plain text, in order.
pub fn page_breaks(lines: &[&str]) -> Vec<PageBreak> {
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
    let is_at_edge = |at: usize| {
        let is_near = anchors
            .get(anchors.partition_point(|&anchor| anchor + 4 < at))
            .is_some_and(|&anchor| anchor <= at + 4);
        let starts_page = (at.saturating_sub(2)..=at).any(|above| anchors.binary_search(&above).is_ok());
        // A foot may stand straight under wrapped prose, but the last line of a stanza is none.
        let is_wrapped = |line: &str| line.len() >= FULL_BYTES && line.starts_with(char::is_lowercase);
        is_near && (at == 0 || is_blank(at - 1) || starts_page || is_wrapped(lines[at - 1].trim()))
    };
    let mut heads = Heads::default();
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| may_be_head(line.trim())) {
        heads.add(line, is_at_edge(at).then_some(0));
    }
    let is_furniture = |at: usize| {
        let line = lines[at].trim();
        line.is_empty() || is_page_number(line) || (may_be_head(line) && heads.copies(line, 0) > 1)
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

/// `12`, `- 12 -`, `[Pg 12]`, `12/30`, `Page 12 of 30` and `xii`.
pub(crate) fn is_page_number(line: &str) -> bool {
    let mut words = line.split(|mark| " -–—[]()/|·•~".contains(mark)).filter(|word| !word.is_empty());
    let is_number = |word: &str| {
        (word.len() <= 4 && word.bytes().all(|byte| byte.is_ascii_digit()))
            || (word.len() <= 5 && word.bytes().all(|byte| b"ivx".contains(&byte)))
    };
    line.len() <= 20
        && words.clone().any(is_number)
        && words.all(|word| is_number(word) || lists("page pg p. of", word))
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
