//! Text in `<doc>` or `<text>` elements, as WikiExtractor, Gigaword, TREC and Sketch Engine write it.
//!
//! Such files are seldom well-formed XML: they have no root, and leave `&` and `<` as they are.

use diathesis_decode::{excerpt, lists};
use diathesis_sentence::Metadata;

use super::blocks::{Extract, spoken_by};
use super::fields::{FIELDS, Fields, LINES, PROSE, SPEAKERS, Survey, may_be_text};
use super::markup::{self, BLOCKS, INLINE, Piece, attribute, attributes, pieces};
use super::wrapper::{ByLine, Inside, Start, Wrapper, by_line};
use crate::problem::Code;
use crate::readers::Layout;

pub(super) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises,
    open: |start, mut stream| {
        stream.declared = markup::declared_encoding(start.text);
        Ok(Inside::Text(by_line(stream, Documents::of(start.text))))
    },
};

/// Plain text with the `<br />` of the web page that it came from.
pub(super) const LINE_BREAKS: Wrapper = Wrapper {
    is_table: false,
    recognises: |start| {
        let has_breaks = ["<br />", "<br/>", "<br>"].iter().any(|tag| start.text.contains(tag));
        has_breaks
            && !start.text.trim_start().starts_with('<')
            && (start.readers.is_prose)(&without_tags(start.text))
    },
    open: |_, stream| Ok(Inside::Prose(by_line(stream, LineBreaks))),
};

/// The elements that hold a document.
const DOCUMENTS: &str = "doc document text";

/// The elements that hold a document's id.
const IDS: &str = "docno docid id";

fn recognises(start: &Start<'_>) -> bool {
    let text = markup::after_prolog(start.text);
    let opening =
        pieces(text, |_| true).filter(|piece| !matches!(piece, Piece::Text(text) if text.trim().is_empty()));
    let mut names = opening.map_while(|piece| match piece {
        Piece::Open { name, .. } => Some(name),
        _ => None,
    });
    let has_word_elements = || pieces(text, |name| lists("w wf tok token word", name)).nth(1).is_some();
    // Files with a word on each line have the same elements.
    let is_running_text = |text: &str| (start.readers.layout)(text).is_ok_and(Layout::is_running);
    text.starts_with('<')
        && names.by_ref().take(3).any(|name| lists(DOCUMENTS, name))
        && !has_word_elements()
        && (is_running_text(&without_tags(text)) || is_running_text(&without_fields(text)))
}

fn without_tags(text: &str) -> String {
    let text = pieces(text, |_| true).map(|piece| if let Piece::Text(text) = piece { text } else { " " });
    text.collect()
}

/// Fields such as the times of messages can make the whole look like a log.
fn without_fields(head: &str) -> String {
    let out = Documents::of(head).run_over(head);
    let text = String::from_iter(out.finished().flat_map(|block| [&block.text, "\n"]));
    if text.is_empty() { without_tags(head) } else { text }
}

#[derive(Default)]
struct Documents {
    fields: Fields,
    /// What the elements hold, while the head is being looked over.
    survey: Option<Survey>,
    /// The name of the element that holds the open document.
    document: Option<String>,
    /// The field whose text is being gathered, with that text.
    field: Option<(String, String)>,
    /// The start of a tag that runs over several lines, with its line.
    unfinished: Option<(u64, String)>,
    /// Whether an element marks the open paragraph, so that its line breaks are only spaces.
    in_paragraph: bool,
    /// Whether the open document starts with text outside any element, and so is laid out as a plain file is.
    is_plain: Option<bool>,
}

impl ByLine for Documents {
    fn line(&mut self, number: u64, text: &str, out: &mut Extract) {
        out.is_laid_out = !self.in_paragraph;
        if self.in_paragraph && text.trim().is_empty() {
            out.end_block();
        }
        let (number, line) = match self.unfinished.take() {
            Some((number, start)) => (number, format!("{start} {text}")),
            None => (number, text.to_owned()),
        };
        let opens_tag = line.trim_start().starts_with("<!--")
            || markup::root(&line).is_some_and(|name| lists(DOCUMENTS, name));
        if opens_tag && !line.contains('>') && line.len() < 4096 {
            return self.unfinished = Some((number, line));
        }
        let pieces: Vec<Piece<'_>> = pieces(&line, |_| true).collect();
        self.look_over(&pieces);
        let mut rest = &pieces[..];
        while let Some((&piece, after)) = rest.split_first() {
            rest = after;
            let is_outside = || !has_text_before(&pieces[..pieces.len() - after.len()]);
            match piece {
                Piece::Open { name, .. } if lists(DOCUMENTS, name) => self.is_plain = None,
                Piece::Text(text) if text.trim().is_empty() => {}
                _ => self.is_plain = self.is_plain.or(Some(matches!(piece, Piece::Text(_)))),
            }
            match (piece, after) {
                (Piece::Open { name, attributes }, [Piece::Text(value), Piece::Close(end), after @ ..])
                    if name == *end
                        && is_outside()
                        && self.leaf(name, attributes, value, after, number, out) =>
                {
                    rest = after;
                }
                (Piece::Open { name, attributes }, _) => {
                    self.open(name, attributes, number, out);
                    self.follow_paragraph(name, true, out);
                }
                (Piece::Close(name), _) => {
                    self.close(name, out);
                    self.follow_paragraph(name, false, out);
                }
                (Piece::Text(text), _) => match &mut self.field {
                    Some((_, value)) => value.extend([text, " "]),
                    None => write(number, text, out),
                },
                (Piece::Other, _) => {}
            }
        }
        // A field that is never closed must not swallow the text.
        if let Some((name, value)) = self.field.take_if(|(_, value)| value.len() > 300) {
            out.leave_out(number, &value, &format!("in a <{name}>"));
        }
        out.end_line();
    }
}

impl Documents {
    /// The reader of the file that starts with `head`.
    fn of(head: &str) -> Self {
        let mut first = Self { survey: Some(Survey::default()), ..Self::default() };
        first.run_over(head);
        Self { fields: first.survey.unwrap_or_default().fields(), ..Self::default() }
    }

    fn look_over(&mut self, pieces: &[Piece<'_>]) {
        let Some(survey) = &mut self.survey else { return };
        for (index, &piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Open { name, .. }
                    if lists(DOCUMENTS, name) && self.document.as_ref().is_none_or(|open| open == name) =>
                {
                    survey.start_document();
                }
                Piece::Open { name, attributes } if !has_text_before(&pieces[..=index]) => {
                    survey.open(name, attributes)
                }
                Piece::Text(text) => survey.text(text),
                Piece::Close(name) => survey.close(name),
                _ => {}
            }
        }
    }

    fn run_over(&mut self, head: &str) -> Extract {
        let mut out = Extract::default();
        head.lines().zip(1..).for_each(|(text, number)| self.line(number, text, &mut out));
        out.end_block();
        out
    }

    /// Deals with an element that holds only text, if it is a field or stands alone. Says whether it did.
    fn leaf(
        &self,
        name: &str,
        attributes: &str,
        text: &str,
        after: &[Piece<'_>],
        line: u64,
        out: &mut Extract,
    ) -> bool {
        let next = if let [Piece::Text(next), ..] = after { next.trim() } else { "" };
        if self.fields.is_field(name, attributes, text) {
            if may_be_text(name, text, next) {
                let text = excerpt(text.trim());
                let message =
                    format_args!("{text} in <{name}> was read as metadata; if it is text, put it in <p>");
                out.report(Code::Guess, line, message);
            }
            describe(name, text, out);
            return true;
        }
        if !next.is_empty()
            || self.field.is_some()
            || self.in_paragraph
            || is_block(name)
            || lists(INLINE, name)
        {
            return false;
        }
        if let Some(speaker) = attribute(attributes, SPEAKERS) {
            out.start_turn(spoken_by(&speaker));
            write(line, text, out);
            out.start_turn(Metadata::default());
        } else if lists(LINES, name) || self.is_plain == Some(true) {
            write(line, text, out);
            // The end of the file's line is a break already.
            if after.iter().any(|piece| matches!(piece, Piece::Open { .. })) {
                out.end_line();
            }
        } else {
            out.end_block();
            write(line, text, out);
            out.end_block();
        }
        true
    }

    fn follow_paragraph(&mut self, name: &str, opens: bool, out: &mut Extract) {
        if is_block(name) || name.eq_ignore_ascii_case("br") {
            self.in_paragraph = opens && lists("p s headline hl", name);
            out.is_laid_out = !self.in_paragraph;
        }
    }

    fn open(&mut self, name: &str, text: &str, line: u64, out: &mut Extract) {
        if lists(DOCUMENTS, name) {
            self.field = None;
            let id = attribute(text, &["id", "xml:id", "docid"]);
            // `<TEXT>` inside `<DOC>` is only its body.
            if id.is_some() || self.document.as_ref().is_none_or(|open| open == name) {
                out.start_document(id.unwrap_or_else(|| format!("line {line}")), Metadata::default());
                self.document = Some(name.to_owned());
            }
            out.end_block();
            attributes(text).iter().for_each(|(key, value)| out.describe(key, value));
        } else if lists(FIELDS, name) && out.open_text().is_empty() {
            self.field = Some((name.to_owned(), String::new()));
        } else if let Some(speaker) = attribute(text, SPEAKERS) {
            out.start_turn(spoken_by(&speaker));
        } else if name.eq_ignore_ascii_case("br") {
            out.end_line();
        } else if is_block(name) {
            out.end_block();
        }
    }

    fn close(&mut self, name: &str, out: &mut Extract) {
        if let Some((name, value)) = self.field.take() {
            describe(&name, &value, out);
        } else if self.document.take_if(|open| open == name).is_some() {
            out.start_document(String::new(), Metadata::default());
        } else if lists("u sp turn", name) {
            out.start_turn(Metadata::default());
        } else if is_block(name) {
            out.end_block();
        }
    }
}

fn is_block(name: &str) -> bool {
    lists(PROSE, name) || lists(BLOCKS, name) || lists("title post sentence paragraph", name)
}

fn write(line: u64, text: &str, out: &mut Extract) {
    out.write(line, &text.replace("<![CDATA[", "").replace("]]>", ""));
}

/// Whether the tag that ends these pieces stands in running text, as a marked name does.
fn has_text_before(pieces: &[Piece<'_>]) -> bool {
    match pieces {
        [.., Piece::Text(text), _] if !text.trim().is_empty() => true,
        [.., Piece::Open { name, .. }, _] => lists("p s seg u", name),
        _ => false,
    }
}

fn describe(name: &str, value: &str, out: &mut Extract) {
    out.end_block();
    if lists(IDS, name) {
        out.name_document(value);
    }
    out.describe(&name.to_lowercase(), value);
}

struct LineBreaks;

impl ByLine for LineBreaks {
    fn line(&mut self, number: u64, text: &str, out: &mut Extract) {
        out.is_laid_out = true;
        write_without_html(text, number, false, out);
        out.end_line();
    }
}

/// Writes text without the tags of HTML that scraping left in it. It starts on `line`, and may span lines.
pub(super) fn write_without_html(text: &str, mut line: u64, spans_lines: bool, out: &mut Extract) {
    for piece in pieces(text, markup::is_html) {
        out.written = out.written.filter(|_| matches!(piece, Piece::Text(_)));
        match piece {
            Piece::Text(text) if spans_lines => {
                out.write(line, text);
                line += text.matches('\n').count() as u64;
            }
            Piece::Text(text) => out.write_at(line, text),
            Piece::Open { name, .. } if name.eq_ignore_ascii_case("br") => out.end_line(),
            Piece::Open { name, .. } | Piece::Close(name) if lists(BLOCKS, name) => out.end_block(),
            _ => {}
        }
    }
}
