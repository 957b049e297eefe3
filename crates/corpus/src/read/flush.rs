//! Trees that run over several lines without indentation, so that only their brackets show where they start.

use memchr::memchr_iter;

/// Follows such trees line by line.
#[derive(Default)]
pub(super) struct Flush {
    depth: isize,
    after_blank: bool,
}

impl Flush {
    /// Whether the next line starts a tree. A root or a blank line ends the damage of a stray bracket.
    pub fn starts_tree(&mut self, line: &[u8]) -> bool {
        let line = line.trim_ascii();
        let after_blank = std::mem::replace(&mut self.after_blank, line.is_empty());
        let starts = line.starts_with(b"(") && (self.depth <= 0 || after_blank || is_root(line));
        self.depth = if starts { 0 } else { self.depth } + balance(line);
        starts
    }
}

/// Whether a file that starts with these trees is written so.
pub(super) fn matches(trees: &str) -> bool {
    let (mut flush, mut inner_lines) = (Flush::default(), 0);
    let (mut one_line, mut several_lines) = (0, 0);
    for line in trees.lines() {
        if line.starts_with([' ', '\t']) && line.trim_ascii_start().starts_with('(') {
            return false;
        }
        let starts = flush.starts_tree(line.as_bytes());
        inner_lines = if starts { 0 } else { inner_lines + usize::from(line.starts_with('(')) };
        if flush.depth == 0 && line.contains(')') {
            *if inner_lines == 0 { &mut one_line } else { &mut several_lines } += 1;
        }
    }
    several_lines > 0 && 2 * several_lines >= one_line
}

/// The start of the last tree whose first line is whole.
pub(super) fn last_boundary(bytes: &[u8]) -> Option<usize> {
    let (mut flush, mut start, mut last) = (Flush::default(), 0, None);
    for end in memchr_iter(b'\n', bytes) {
        if flush.starts_tree(&bytes[start..end]) {
            last = Some(start);
        }
        start = end + 1;
    }
    last
}

/// How many more brackets a line opens than it closes.
pub(super) fn balance(line: &[u8]) -> isize {
    memchr_iter(b'(', line).count() as isize - memchr_iter(b')', line).count() as isize
}

fn is_root(line: &[u8]) -> bool {
    let label = line[1..].trim_ascii_start().split(|&byte| byte == b'(' || byte.is_ascii_whitespace()).next();
    matches!(label, Some(b"" | b"ROOT" | b"TOP" | b"S1"))
}
