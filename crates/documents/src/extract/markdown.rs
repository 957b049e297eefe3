//! Markdown: its prose, without code, tables, marks of structure and the addresses of links.

use std::borrow::Cow;

use super::blocks::Extract;
use super::documents::write_without_html;
use super::wrapper::{ByLine, Inside, Start, Wrapper, by_line};
use crate::problem::Code;

pub(super) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises,
    open: |_, stream| Ok(Inside::Text(by_line(stream, Markdown::default()))),
};

const FENCES: [&str; 2] = ["```", "~~~"];

/// The longest address of a link, or text of one, in bytes.
const LINK_BYTES: usize = 2_000;

fn recognises(start: &Start<'_>) -> bool {
    let text = start.text.trim_start();
    let has_fence = || text.contains("\n```") && !text.starts_with("```");
    let has_heading =
        || heading(text).is_some() && text.lines().nth(1).is_some_and(|line| line.trim().is_empty());
    let has_link = || matches!(without_links(text), Cow::Owned(_));
    let prose = || Vec::from_iter(text.split("\n```").step_by(2)).join("\n");
    !text.starts_with('<')
        && (has_heading() || has_fence() || has_link())
        && (start.readers.is_prose)(&without_links(&prose()))
}

/// What follows the marks of a heading.
fn heading(line: &str) -> Option<&str> {
    line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')
}

/// Text in which `[words](address)` is its words, and an image is nothing.
pub(super) fn without_links(text: &str) -> Cow<'_, str> {
    let (mut plain, mut done) = (String::new(), 0);
    for middle in memchr::memmem::find_iter(text.as_bytes(), "](") {
        let before = text.get(text.ceil_char_boundary(done.max(middle.saturating_sub(LINK_BYTES)))..middle);
        let after = &text[middle + 2..text.floor_char_boundary(middle + 2 + LINK_BYTES)];
        let Some(((_, words), end)) =
            before.and_then(|before| before.rsplit_once('[')).zip(closing_bracket(after))
        else {
            continue;
        };
        if after[..end].split(' ').next().is_some_and(|address| address.contains(['/', '.', '#'])) {
            let before = &text[done..middle - words.len() - 1];
            plain.extend(before.strip_suffix('!').map_or([before, words], |before| [before, ""]));
            done = middle + 2 + end + 1;
        }
    }
    if done == 0 { Cow::Borrowed(text) } else { Cow::Owned(plain + &text[done..]) }
}

fn closing_bracket(address: &str) -> Option<usize> {
    let mut depth = 1;
    address.bytes().take_while(|&byte| byte != b'\n').position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })
}

#[derive(Default)]
struct Markdown {
    /// The mark that will end the open block of code or settings, and the line that opened it.
    fence: Option<(&'static str, u64)>,
}

impl ByLine for Markdown {
    fn line(&mut self, number: u64, text: &str, out: &mut Extract) {
        out.is_laid_out = true;
        let text = text.trim_start_matches([' ', '\t', '>']).trim_end();
        if let Some((fence, _)) = self.fence {
            self.fence = self.fence.filter(|_| !text.starts_with(fence));
            return;
        }
        let is_fence = |fence: &&str| text.starts_with(fence) && !text.trim_start_matches('`').contains('`');
        let fence = FENCES.into_iter().find(is_fence).or((number == 1 && text == "---").then_some("---"));
        let is_rule = text.len() > 2 && text.chars().all(|mark| "-=*_ ".contains(mark));
        let is_address = text.starts_with('[') && text.contains("]: http");
        if fence.is_some() || text.starts_with('|') || is_address {
            self.fence = fence.map(|fence| (fence, number));
            out.leave_out(number, text, "code, a table or an address, and no prose");
            out.end_block();
        } else if is_rule {
            out.end_block();
        } else {
            let item = text.strip_prefix(['-', '*', '+']).and_then(|rest| rest.strip_prefix(' '));
            let title = heading(text).map(|title| title.trim_end_matches('#'));
            if item.or(title).is_some() {
                out.end_block();
            }
            let words = without_links(item.or(title).unwrap_or(text)).replace('`', "");
            write_without_html(&words, number, false, out);
            if title.is_some() { out.end_block() } else { out.end_line() }
        }
    }

    fn end(&mut self, out: &mut Extract) {
        if let Some((fence, line)) = self.fence {
            out.report(
                Code::BadXml,
                line,
                format_args!("this {fence} is not closed, so the rest is not read"),
            );
        }
    }
}
