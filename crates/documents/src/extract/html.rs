//! Web pages: the text that a browser shows, without menus, footers and code.

use std::cell::RefCell;
use std::io::{self, Read};

use diathesis_decode::{TextStream, lists};
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};
use rustc_hash::FxHashMap;

use super::blocks::Extract;
use super::gutenberg;
use super::markup::{self, BLOCKS};
use super::wrapper::{Extractor, Inside, Start, Wrapper};
use crate::problem::Code;

pub(super) const WRAPPER: Wrapper = Wrapper { is_table: false, recognises, open };

/// Elements whose content is not shown as text.
const UNSHOWN: &str = "audio button canvas datalist iframe math noembed noframes noscript object rp rt script \
                       select style svg template textarea title video";

/// Elements that are shown, but belong to the site and not to the text, and the roles that say the same.
const FURNITURE: &str = "nav footer";
const FURNITURE_ROLES: &str =
    "navigation banner contentinfo search doc-toc doc-noteref doc-footnote doc-endnotes doc-pagebreak";

/// What an e-book calls such parts.
const FURNITURE_TYPES: &str = "noteref footnote footnotes endnote endnotes rearnote rearnotes pagebreak toc landmarks \
                               titlepage halftitlepage copyright-page imprint colophon index";

/// The classes of Project Gutenberg's licence and page numbers, of notes and their marks, and of Wikipedia's edit links.
const FURNITURE_CLASSES: &str =
    "pg-boilerplate pagenum fnanchor footnote footnotes footnote-ref reference mw-editsection";

/// Elements that always have an end tag, so that it is safe to skip to it.
const CLOSED: &str = "a article aside div footer form header nav ol section span sup table ul";

/// Elements that have no content, and those that pages hide only until they have loaded.
const NEVER_SKIPPED: &str =
    "area base body br col embed head hr html img input link meta param source track wbr";

/// Elements whose end tag may be left out: each with the tags that then end it, unless they stand in an inner list
/// or table.
const IMPLIED_ENDS: [(&str, &str); 6] = [
    ("p", BLOCKS),
    ("li", "li"),
    ("dd dt", "dd dt"),
    ("td th", "td th tr tbody tfoot"),
    ("tr", "tr tbody tfoot"),
    ("caption thead tbody tfoot", "tbody tfoot"),
];

/// What `<meta>` may say that is worth keeping.
const META_KEYS: &str = "author date keywords creator language subject publisher";

fn recognises(start: &Start<'_>) -> bool {
    let text = start.text.trim_start();
    let is_declared = text.get(..14).is_some_and(|first| first.eq_ignore_ascii_case("<!doctype html"));
    let is_page = |name| lists("html head meta title link script style", name) || markup::is_html(name);
    // `<s>`, `<u>` and `<p>` also start corpora, whose other elements then give them away.
    let is_all_html = || {
        let names = markup::pieces(text, |_| true).take(200).filter_map(|piece| match piece {
            markup::Piece::Open { name, .. } => Some(name),
            _ => None,
        });
        names.into_iter().all(|name| is_page(name) || lists("tbody thead del ins", name))
    };
    is_declared
        || markup::root(text).is_some_and(|name| {
            lists("html head body", name) || (is_page(name) && !lists("s u", name) && is_all_html())
        })
}

fn open(start: &Start<'_>, mut stream: TextStream) -> io::Result<Inside> {
    stream.declared = markup::declared_encoding(start.text);
    Ok(Inside::Text(Box::new(Page(stream))))
}

struct Page(TextStream);

impl Extractor for Page {
    /// The tokeniser cannot pass from thread to thread, so a page is one step.
    fn step(&mut self, out: &mut Extract) -> io::Result<bool> {
        let mut page = String::new();
        self.0.read_to_string(&mut page)?;
        write_page(&page, None, out);
        Ok(false)
    }
}

/// Writes a page of a book, whose lines are numbered from `line` on. What it says about itself is not the book's.
pub(crate) fn write_chapter(page: &str, line: u64, out: &mut Extract) {
    write_page(page, Some(line - 1), out);
}

fn write_page(page: &str, lines_before: Option<u64>, out: &mut Extract) {
    let input = BufferQueue::default();
    input.push_back(page.into());
    let line = lines_before.unwrap_or_default() + 1;
    let reader = Reader {
        out,
        line,
        lines_before,
        skipped: None,
        preformatted: false,
        after_break: false,
        is_at_end: false,
    };
    let tokenizer = Tokenizer::new(Sink(RefCell::new(reader)), Default::default());
    // Only a sink can ask it to pause, and this one never does.
    let _ = tokenizer.feed(&input);
    tokenizer.sink.0.borrow_mut().is_at_end = true;
    tokenizer.end();
}

struct Sink<'a>(RefCell<Reader<'a>>);

impl TokenSink for Sink<'_> {
    type Handle = ();

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<()> {
        let mut reader = self.0.borrow_mut();
        let mut next = TokenSinkResult::Continue;
        match token {
            Token::CharacterTokens(text) => reader.text(&text),
            Token::TagToken(tag) => {
                if tag.kind == TagKind::StartTag && !tag.self_closing {
                    next = match &*tag.name {
                        "script" => TokenSinkResult::RawData(RawKind::ScriptData),
                        "style" | "noscript" | "iframe" | "xmp" => TokenSinkResult::RawData(RawKind::Rawtext),
                        "title" | "textarea" => TokenSinkResult::RawData(RawKind::Rcdata),
                        _ => TokenSinkResult::Continue,
                    };
                }
                reader.tag(&tag);
            }
            Token::CommentToken(text) if reader.is_at_end => reader.report_open_comment(&text),
            Token::EOFToken => reader.end(),
            Token::ParseError(_) => return next,
            _ => {}
        }
        // The line that comes with a token is that of its end.
        reader.line = reader.lines_before.unwrap_or_default() + line;
        next
    }
}

struct Reader<'a> {
    out: &'a mut Extract,
    line: u64,
    /// The lines of the earlier pages, in a book.
    lines_before: Option<u64>,
    skipped: Option<Skipped>,
    preformatted: bool,
    /// Whether a `<br>` stands since the last text.
    after_break: bool,
    /// Whether the whole page has been given to the tokeniser, so that all it still holds was left open.
    is_at_end: bool,
}

/// An element that is being passed over.
struct Skipped {
    name: String,
    /// How many elements of each name have opened inside it, and not closed.
    inner: FxHashMap<String, usize>,
    line: u64,
    /// Whether a reader sees it.
    is_shown: bool,
    /// The start of its text, and the words in all of it.
    text: String,
    words: usize,
}

impl Skipped {
    /// Follows a tag, and says whether the element has ended with it or before it.
    fn ends_at(&mut self, tag: &Tag) -> bool {
        let name = &*tag.name;
        let is_open = |name: &str| self.inner.get(name).is_some_and(|&count| count > 0);
        if tag.kind == TagKind::StartTag {
            let is_nested = ["ul", "ol", "dl", "table"].into_iter().any(is_open);
            if !is_nested && self.implied_end().is_some_and(|ends| lists(ends, name)) {
                return true;
            }
            *self.inner.entry(name.to_owned()).or_default() += usize::from(!tag.self_closing);
            false
        } else if is_open(name) {
            self.inner.entry(name.to_owned()).and_modify(|count| *count -= 1);
            false
        } else {
            let is_sure_to_close = lists(CLOSED, &self.name) || lists(UNSHOWN, &self.name);
            name == self.name || (!is_sure_to_close && lists(BLOCKS, name))
        }
    }

    fn implied_end(&self) -> Option<&'static str> {
        IMPLIED_ENDS.into_iter().find(|(names, _)| lists(names, &self.name)).map(|(_, ends)| ends)
    }
}

impl Reader<'_> {
    fn text(&mut self, text: &str) {
        if let Some(skipped) = &mut self.skipped {
            skipped.text.push_str(if skipped.text.trim_start().len() < 400 { text } else { "" });
            skipped.words += text.split_whitespace().count();
            return;
        }
        // Verse and forms break lines inside a sentence, and then go on in lower case.
        if !text.trim().is_empty()
            && std::mem::take(&mut self.after_break)
            && !text.trim_start().starts_with(char::is_lowercase)
        {
            self.end_block();
        }
        self.out.write(self.line, text);
    }

    fn tag(&mut self, tag: &Tag) {
        let (name, starts) = (&*tag.name, tag.kind == TagKind::StartTag);
        if let Some(skipped) = &mut self.skipped {
            let (has_ended, is_own_end) = (skipped.ends_at(tag), !starts && skipped.name == name);
            self.skipped.take_if(|_| has_ended).into_iter().for_each(|skipped| self.count(&skipped));
            if !has_ended || is_own_end {
                return;
            }
        }
        let attribute = |name: &str| {
            tag.attrs
                .iter()
                .find(|attribute| &*attribute.name.local == name)
                .map(|attribute| &*attribute.value)
        };
        if lists(BLOCKS, name) {
            self.end_block();
        }
        match name {
            "br" if std::mem::replace(&mut self.after_break, true) => self.end_block(),
            "br" => self.out.write(self.line, " "),
            "pre" => (self.preformatted, self.out.is_laid_out) = (starts, starts),
            _ if self.lines_before.is_some() => {}
            "html" => self.out.describe("language", attribute("lang").unwrap_or_default()),
            "meta" => {
                let key = attribute("name").unwrap_or_default().to_lowercase();
                let key = key.trim_start_matches("dc.");
                if lists(META_KEYS, key) {
                    self.out.describe(key, attribute("content").unwrap_or_default());
                }
            }
            _ => {}
        }
        let has = |name, values| {
            attribute(name).is_some_and(|words| words.split_whitespace().any(|word| lists(values, word)))
        };
        let is_styled_away = attribute("style").is_some_and(|style| {
            let style = style.replace(char::is_whitespace, "").to_ascii_lowercase();
            style.contains("display:none") || style.contains("visibility:hidden")
        });
        let is_closed = || lists(CLOSED, name);
        let is_hidden = lists(UNSHOWN, name)
            || (name == "dialog" && attribute("open").is_none())
            || ((attribute("hidden").is_some() || is_styled_away) && !lists(NEVER_SKIPPED, name));
        let is_furniture = lists(FURNITURE, name)
            || name == "del"
            || has("epub:type", FURNITURE_TYPES)
            || (name == "code" && self.preformatted)
            || ((has("role", FURNITURE_ROLES) || has("class", FURNITURE_CLASSES)) && is_closed());
        if starts && !tag.self_closing && (is_hidden || is_furniture) {
            let (name, text) = (name.to_owned(), String::new());
            self.skipped = Some(Skipped {
                name,
                inner: FxHashMap::default(),
                line: self.line,
                is_shown: !is_hidden,
                text,
                words: 0,
            });
        }
    }

    fn count(&mut self, skipped: &Skipped) {
        if skipped.name == "title" && self.lines_before.is_none() {
            self.out.describe("title", &skipped.text);
        } else if skipped.is_shown && !skipped.text.trim().is_empty() {
            let what = format!("in a <{}> that is no part of the running text", skipped.name);
            self.out.leave_out(skipped.line, &skipped.text, &what);
        }
    }

    fn end_block(&mut self) {
        if gutenberg::is_boilerplate(self.out.open_text()) {
            self.out.discard_block(gutenberg::BOILERPLATE);
        }
        self.out.end_block();
        self.after_break = false;
    }

    fn report_open_comment(&mut self, text: &str) {
        let words = text.split_whitespace().count();
        self.out.report(
            Code::BadXml,
            self.line,
            format_args!("this comment is not closed, so the last {words} words are not read"),
        );
    }

    fn end(&mut self) {
        self.end_block();
        if let Some(Skipped { name, line, words, .. }) =
            self.skipped.take().filter(|open| open.implied_end().is_none())
        {
            self.out.report(
                Code::BadXml,
                line,
                format_args!("this <{name}> is not closed, so the last {words} words are not read"),
            );
        }
    }
}
