//! Markdown: its prose, without code, tables, marks of structure and the addresses of links.

use std::borrow::Cow;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::blocks::Extract;
use super::documents::write_without_html;
use super::wrapper::{ByLine, Inside, Start, Wrapper, by_line};
use crate::problem::Code;

pub(super) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises,
    open: |_, stream| Ok(Inside::Text(by_line(stream, Markdown::default()))),
};

/// A file is parsed in pieces of about this many bytes, each of which ends at a blank line.
const PIECE_BYTES: usize = 256 << 10;

const NO_PROSE: &str = "code, a table or settings, and no prose";

fn recognises(start: &Start<'_>) -> bool {
    let text = start.text.trim_start();
    let has_fence = || text.contains("\n```") && !text.starts_with("```");
    let has_heading = || {
        text.starts_with('#')
            && text.trim_start_matches('#').starts_with(' ')
            && text.lines().nth(1).is_some_and(|line| line.trim().is_empty())
    };
    let has_link = || matches!(without_links(text), Cow::Owned(_));
    let prose = || Vec::from_iter(text.split("\n```").step_by(2)).join("\n");
    !text.starts_with('<')
        && (has_heading() || has_fence() || has_link())
        && (start.readers.is_prose)(&without_links(&prose()))
}

/// Text in which `[words](address)` is its words, and an image is nothing.
pub(super) fn without_links(text: &str) -> Cow<'_, str> {
    let (mut plain, mut done) = (String::new(), 0);
    for (event, span) in
        text.contains("](").then(|| Parser::new(text).into_offset_iter()).into_iter().flatten()
    {
        if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            && dest_url.contains(['/', '.', '#'])
            && span.start >= done
            && let Some((words, _)) = text[span.clone()].rsplit_once("](")
        {
            let words = words.strip_prefix('[').filter(|words| !words.starts_with("!["));
            plain.extend([&text[done..span.start], words.unwrap_or_default()]);
            done = span.end;
        }
    }
    if done == 0 { Cow::Borrowed(text) } else { Cow::Owned(plain + &text[done..]) }
}

#[derive(Default)]
struct Markdown {
    /// The lines that wait to be parsed, and how many stand before them.
    piece: String,
    lines_before: u64,
    /// The mark that will end the open block of code, and its line.
    fence: Option<(&'static str, u64)>,
}

impl ByLine for Markdown {
    fn line(&mut self, number: u64, text: &str, out: &mut Extract) {
        let bare = text.trim_start_matches([' ', '\t', '>']);
        let is_fence = |mark: &&str| bare.starts_with(mark) && !bare.trim_start_matches('`').contains('`');
        self.fence = match self.fence {
            Some(open) => Some(open).filter(|(mark, _)| !is_fence(mark)),
            None => ["```", "~~~"].into_iter().find(is_fence).map(|mark| (mark, number)),
        };
        // Prose is often indented, which would make it code.
        self.piece.extend([text.trim_start(), "\n"]);
        if self.piece.len() > PIECE_BYTES * if bare.is_empty() && self.fence.is_none() { 1 } else { 32 } {
            self.write(out);
            self.lines_before = number;
            self.piece.extend(self.fence.iter().map(|(mark, _)| *mark));
        }
    }

    fn end(&mut self, out: &mut Extract) {
        let last = self.lines_before + self.piece.lines().count() as u64;
        self.write(out);
        if let Some((fence, line)) = self.fence {
            let lost = last - line;
            out.report(
                Code::BadXml,
                line,
                format_args!("this {fence} is not closed, so the last {lost} lines are not read"),
            );
        }
    }
}

impl Markdown {
    fn write(&mut self, out: &mut Extract) {
        let piece = std::mem::take(&mut self.piece);
        let mut options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_TASKLISTS;
        options.set(
            Options::ENABLE_YAML_STYLE_METADATA_BLOCKS,
            self.lines_before == 0 && piece.starts_with("---"),
        );
        let (mut line, mut counted, mut skipped_to) = (self.lines_before + 1, 0, 0);
        out.is_laid_out = true;
        for (event, span) in Parser::new_ext(&piece, options).into_offset_iter() {
            if span.start < skipped_to {
                continue;
            }
            line += piece.get(counted..span.start).map_or(0, |passed| passed.matches('\n').count() as u64);
            counted = counted.max(span.start);
            match event {
                Event::Start(Tag::CodeBlock(_) | Tag::Table(_) | Tag::MetadataBlock(_)) => {
                    out.leave_out(line, &piece[span.clone()], NO_PROSE);
                    out.end_block();
                    skipped_to = span.end;
                }
                Event::Start(Tag::Image { .. }) => skipped_to = span.end,
                Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::Item | Tag::HtmlBlock)
                | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item) => out.end_block(),
                Event::Text(text) | Event::Code(text) => out.write(line, &text),
                Event::Html(html) | Event::InlineHtml(html) => write_without_html(&html, line, true, out),
                Event::SoftBreak | Event::HardBreak => out.end_line(),
                _ => {}
            }
        }
        out.end_block();
    }
}
