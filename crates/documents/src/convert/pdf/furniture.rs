//! What a page holds besides its running text: its number, running heads, watermarks and footnotes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::{Line, Page, commonest};
use crate::extract::Extract;
use crate::pages::{Heads, is_page_number};
use crate::stops::has_stop;

/// Running heads lie within this part of the page's height from its top or foot, and no text lies within the second.
const MARGIN: f64 = 0.2;
const OUTER_MARGIN: f64 = 0.07;

/// Type is small below this part of the usual size.
const SMALL: f64 = 0.93;

/// Takes the furniture off the pages, and counts it. Most of the text is set in `size`.
pub(super) fn remove(pages: &mut [Page], size: f64, out: &mut Extract) {
    for (page, number) in pages.iter_mut().zip(1..) {
        let angle = commonest(page.lines.iter(), |line| line.angle);
        let is_aside = |line: &mut Line| line.is_marked || line.angle != angle;
        for line in page.lines.extract_if(.., is_aside) {
            out.leave_out(number, &line.text, "a running head, or lies across the page");
        }
    }
    // A head or a foot may have a second line.
    for _ in 0..2 {
        remove_edges(pages, size, out);
    }
    for (page, number) in pages.iter_mut().zip(1..) {
        // The numbers of lines, and the cells of tables.
        page.lines.retain(|line| !line.text.bytes().all(|byte| byte.is_ascii_digit()));
        remove_footnotes(page, number, size, out);
    }
}

/// A line at the top or foot goes if it is the page's number, or stands apart and comes again on another page. So do
/// the other lines that stand apart at a height where most have gone, since each chapter has its own head.
fn remove_edges(pages: &mut [Page], size: f64, out: &mut Extract) {
    let edges: Vec<Vec<(usize, bool)>> = pages.iter().map(edges).collect();
    let all = || {
        let pages = pages.iter().zip(&edges).zip(1..);
        pages.flat_map(|((page, edges), number)| {
            edges.iter().map(move |&(index, apart)| (number, index, apart, page))
        })
    };
    let height = |line: &Line| (line.y / 3.0).round() as i64;
    let mut heads = Heads::default();
    for (page, edges) in pages.iter().zip(&edges) {
        for (index, line) in page.lines.iter().enumerate() {
            heads.add(
                &line.text,
                edges.binary_search_by_key(&index, |edge| edge.0).is_ok().then(|| height(line)),
            );
        }
    }
    let (mut found, mut votes) = (FxHashSet::<(u64, usize)>::default(), FxHashMap::<i64, i64>::default());
    let mut others = Vec::new();
    for (number, index, is_apart, page) in all() {
        let line = &page.lines[index];
        let is_outside = line.y.min(page.height - line.y) < page.height * OUTER_MARGIN;
        let count = heads.copies(&line.text, height(line));
        let may_be_head = is_outside || line.size < size * SMALL || (count > 0 && !has_stop(&line.text));
        let ends = [line.text.split(' ').next(), line.text.rsplit(' ').next()];
        let has_number = number > 1 && ends.contains(&Some(&number.to_string()));
        let is_head = may_be_head
            && ((is_apart
                && (count > 1 || has_number || (is_outside && line.size <= size && !has_stop(&line.text))))
                || (count > 2 && count * 3 > pages.len()));
        if is_head || is_page_number(&line.text) {
            found.insert((number, index));
            *votes.entry(height(line)).or_default() += 1;
        } else {
            *votes.entry(height(line)).or_default() -= 1;
            others.extend((is_apart && may_be_head).then_some((number, index, height(line))));
        }
    }
    found.extend(
        others
            .into_iter()
            .filter(|(.., height)| votes[height] >= 0)
            .map(|(number, index, _)| (number, index)),
    );
    for (page, number) in pages.iter_mut().zip(1..) {
        let mut indices = 0..;
        for line in page
            .lines
            .extract_if(.., |_| indices.next().is_some_and(|index| found.contains(&(number, index))))
        {
            out.leave_out(number, &line.text, "a page number or running head");
        }
    }
}

/// The highest and lowest lines, if they lie in a margin, each with whether more than a line's space parts it from the rest.
fn edges(page: &Page) -> Vec<(usize, bool)> {
    let heights = || page.lines.iter().map(|line| line.y);
    let (top, foot) = (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
    let mut found = Vec::new();
    for (edge, margin) in [(top, top), (foot, page.height - foot)] {
        let is_level = |line: &Line| (line.y - edge).abs() < line.size / 2.0;
        let gap = page
            .lines
            .iter()
            .filter(|line| !is_level(line))
            .map(|line| (line.y - edge).abs())
            .fold(f64::MAX, f64::min);
        let level =
            page.lines.iter().enumerate().filter(|(_, line)| is_level(line) && margin < page.height * MARGIN);
        found.extend(level.map(|(index, line)| (index, gap > line.size * 1.6)));
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// Footnotes are small lines at the foot of a column, from the first that starts with a mark. The small lines straight
/// above that are the end of the last page's note.
fn remove_footnotes(page: &mut Page, number: u64, size: f64, out: &mut Extract) {
    let is_small = |line: &Line| line.size < size * SMALL;
    let overlaps = |line: &Line, other: &Line| other.left < line.right && line.left < other.right;
    let is_marked = |line: &Line| {
        let rest = line.text.trim_start_matches(|mark: char| mark.is_ascii_digit() || "*∗†‡§".contains(mark));
        line.text.len() - rest.len() > 0 && line.text.len() - rest.len() < 4 && !rest.starts_with('.')
    };
    let body = || page.lines.iter().filter(|line| !is_small(line));
    let is_at_foot = |line: &&Line| {
        let column = || body().filter(|other| overlaps(line, other));
        is_small(line) && column().next().is_some() && column().all(|other| other.y < line.y)
    };
    // Comparing each line with each is quick for any page of prose.
    let feet =
        Vec::from_iter(page.lines.iter().filter(|_| page.lines.len() < 1_000).filter(is_at_foot).cloned());
    let marks = Vec::from_iter(feet.iter().filter(|line| is_marked(line)));
    let is_note = |line: &Line| {
        feet.iter().any(|foot| (foot.left, foot.y) == (line.left, line.y))
            && marks
                .iter()
                .any(|mark| line.y > mark.y - 6.0 * line.size && (overlaps(line, mark) || line.y > mark.y))
    };
    for line in page.lines.extract_if(.., |line| is_note(line)).filter(is_marked) {
        out.leave_out(number, &line.text, "a footnote");
    }
}
