//! Lines joined into paragraphs, across columns and pages, and around the captions and tables that float between them.

use diathesis_decode::lists;

use super::lines::{Line, Page};
use crate::extract::Extract;
use crate::stops::has_stop;

/// A line is full if the next word would have taken it past this part of its column's width.
const FULL: f64 = 0.85;

/// Words that end no heading or item.
const OPEN_ENDS: &str = "a an the of to and or but that with";

/// How many paragraphs may float within a sentence.
const FLOATS: usize = 60;

const BULLETS: [char; 8] = ['•', '◦', '▪', '‣', '●', '■', '∙', '·'];

/// A line, with its page and the right edge of its column.
struct Placed {
    line: Line,
    page: u64,
    edge: f64,
    /// Whether it is a word or two beside other text.
    is_cell: bool,
}

/// Writes the paragraphs of some pages, most of whose text is set in `size`.
pub(super) fn write(pages: Vec<Page>, size: f64, out: &mut Extract) {
    let mut paragraphs: Vec<Vec<Placed>> = Vec::new();
    for (mut page, number) in pages.into_iter().zip(1..) {
        order_columns(&mut page.lines);
        for (index, line) in page.lines.iter().enumerate() {
            let near = &page.lines[index.saturating_sub(8)..page.lines.len().min(index + 9)];
            let column = near.iter().filter(|other| (other.left - line.left).abs() < 4.0 * line.size);
            let edge = column.map(|other| other.right).fold(line.right, f64::max);
            let is_level = |other: &&Line| (other.y - line.y).abs() < line.size / 2.0;
            let beside = &page.lines[index.saturating_sub(1)..page.lines.len().min(index + 2)];
            let is_cell = beside.iter().filter(is_level).count() > 1 && line.text.split(' ').nth(2).is_none();
            let mut next = Placed { line: line.clone(), page: number, edge, is_cell };
            let is_item = next.line.text.starts_with(BULLETS);
            next.line.text = next.line.text.trim_start_matches(BULLETS).trim_start().to_owned();
            let goes_on =
                paragraphs.last().is_some_and(|last| continues(last, &next)).then(|| paragraphs.len() - 1);
            let is_broken_off = |paragraph: &Vec<Placed>| {
                let last = &paragraph[paragraph.len() - 1];
                !is_caption(&paragraph[0].line.text)
                    && (paragraph.len() > 1 || last.line.text.len() > 30)
                    && is_alike(last.line.size, size)
                    && last.page + 2 >= number
                    && !has_stop(&last.line.text)
                    && is_full(last, line)
            };
            let resumed = || {
                let first = paragraphs.len().saturating_sub(FLOATS);
                let may_resume = (has_stop(&line.text) || line.text.split(' ').nth(2).is_some())
                    && is_alike(line.size, size);
                let back = may_resume.then(|| paragraphs[first..].iter().rposition(is_broken_off))??;
                // Only what is no prose may lie between.
                let is_prose = |other: &Vec<Placed>| {
                    other.len() > 1
                        && has_prose(other)
                        && is_alike(other[0].line.size, size)
                        && !is_caption(&other[0].line.text)
                };
                let (broken, between) = (&paragraphs[first + back], &paragraphs[first + back + 1..]);
                let goes_on = line.text.starts_with(char::is_lowercase)
                    || (has_prose(broken) && between.iter().any(|other| is_caption(&other[0].line.text)));
                (goes_on && !between.iter().any(is_prose)).then_some(first + back)
            };
            match goes_on.or_else(resumed).filter(|_| !is_item) {
                Some(index) => paragraphs[index].push(next),
                None => paragraphs.push(vec![next]),
            }
        }
    }
    let mut page = 0;
    for paragraph in paragraphs {
        for placed in paragraph {
            // Places must rise.
            page = placed.page.max(page);
            out.write_at(page, &placed.line.text);
            out.end_line();
        }
        out.end_block();
    }
}

fn continues(paragraph: &[Placed], next: &Placed) -> bool {
    let last = &paragraph[paragraph.len() - 1];
    let (above, line) = (&last.line, &next.line);
    let drop = (line.y - above.y) / line.size;
    let is_next_line = last.page == next.page && (-0.5..2.6).contains(&drop);
    let is_next_cell = last.page == next.page && drop.abs() < 0.5;
    let is_next_column = last.page < next.page || (drop < -0.5 && line.left > above.left + line.size);
    let is_open = above.text.ends_with([',', '-', '\u{ad}'])
        || above.text.rsplit(' ').next().is_some_and(|word| lists(OPEN_ENDS, word) && word != "A");
    let is_lower = line.text.starts_with(char::is_lowercase);
    let is_below_caption = is_caption(&paragraph[0].line.text) && !(is_next_line && drop < 1.5);
    let is_in_table = (last.is_cell || next.is_cell)
        && !has_stop(&line.text)
        && !is_next_cell
        && !((is_next_line || !next.is_cell) && is_lower && has_prose(paragraph));
    // What heads the next column may be a table.
    let is_stub = !is_next_line
        && !is_lower
        && !has_stop(&line.text)
        && (line.right - line.left) * 2.0 < above.right - above.left;
    if !is_alike(above.size, line.size)
        || is_caption(&line.text)
        || is_below_caption
        || is_in_table
        || is_stub
    {
        false
    } else if has_stop(&above.text) {
        // The stop may be an abbreviation's.
        is_full(last, line) && (is_next_line || is_next_column)
    } else {
        is_open || ((is_next_line || is_next_column) && (is_lower || (is_full(last, line) && !is_next_cell)))
    }
}

fn has_prose(paragraph: &[Placed]) -> bool {
    paragraph.iter().rev().take(8).any(|placed| placed.line.text.split(' ').nth(4).is_some())
}

fn is_alike(size: f64, other: f64) -> bool {
    (size - other).abs() < size * 0.07
}

fn is_full(Placed { line, edge, .. }: &Placed, next: &Line) -> bool {
    let word = next.text.split(' ').next().unwrap_or_default();
    let wanted = (next.right - next.left) * (word.len() + 1) as f64 / next.text.len().max(1) as f64;
    line.right - line.left + wanted >= (edge - line.left) * FULL && line.text.split(' ').nth(2).is_some()
}

/// Whether a line starts as `Table 2:` or `Figure 3.` does.
fn is_caption(text: &str) -> bool {
    let mut words = text.split(' ');
    words.next().is_some_and(|word| matches!(word, "Table" | "Figure" | "Fig."))
        && words
            .next()
            .is_some_and(|number| number.starts_with(char::is_numeric) && number.ends_with([':', '.']))
}

/// Some programs draw two columns of prose row by row. The left one is then put first.
fn order_columns(lines: &mut [Line]) {
    let is_prose = |line: &Line| line.text.split(' ').nth(2).is_some();
    let is_beside = |pair: &&[Line]| {
        (pair[0].y - pair[1].y).abs() < pair[0].size / 2.0
            && pair[0].right < pair[1].left
            && pair.iter().all(is_prose)
    };
    let rows = || lines.windows(2).filter(is_beside);
    let gutter = rows().map(|pair| pair[1].left).fold(f64::MAX, f64::min);
    let running = rows().flatten().filter(|line| line.text.starts_with(char::is_lowercase)).count();
    if rows().count() > 1
        && rows().count() * 4 > lines.len()
        && running * 2 >= rows().count()
        && rows().all(|pair| pair[0].right < gutter)
    {
        lines.sort_by_key(|line| line.left >= gutter - line.size);
    }
}
