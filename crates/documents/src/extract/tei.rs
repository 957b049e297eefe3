//! TEI: the author's or speaker's words in `<text>`, without the editor's.

use std::borrow::Cow;
use std::io;

use diathesis_decode::{PastLimit, TextStream, lists};
use diathesis_sentence::Metadata;
use quick_xml::events::{BytesStart, Event};

use super::blocks::{Extract, spoken_by};
use super::entities::Entities;
use super::markup::{self, attribute};
use super::tei_header::Header;
use super::transcripts::{Notation, Talk, Turn, anonymous};
use super::wrapper::{Extractor, Inside, Wrapper};
use crate::limits::{CHUNK_BYTES, NESTING};
use crate::problem::Code;
use crate::stops::GAP;

pub(super) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises: |start| {
        markup::root(start.text).is_some_and(|root| lists(ROOTS, root) || root == "teiCorpus")
            || has_utterances(start.text)
    },
    open: |start, mut stream| {
        stream.declared = markup::declared_encoding(start.text);
        let mut reader = quick_xml::Reader::from_reader(stream);
        reader.config_mut().allow_dangling_amp = true;
        Ok(Inside::Prose(Box::new(Tei { reader, buffer: Vec::new(), state: State::default() })))
    },
};

/// The elements that hold one document, in P5 and P4.
const ROOTS: &str = "TEI TEI.2";

/// Elements that no sentence crosses.
const BLOCKS: &str = "ab argument back body byline cell closer dateline div div1 div2 div3 div4 div5 div6 div7 \
                      epigraph front head item label lg list opener p postscript row s salute signed sp table \
                      text trailer u";

/// Elements whose words are not the running text: notes, stage directions, running heads, deletions and the like.
const ASIDES: &str = "castList del desc figDesc formula fw incident index kinesic note stage surplus \
                      titlePage vocal wit witDetail \
                      event interpGrp spanGrp timeline trunc writing";

/// What `<choice>` gives beside the corrected, regular or expanded form.
const UNCHOSEN: &str = "sic orig abbr";

/// The types of `<div>` that hold no running text.
const ASIDE_DIVISIONS: &str = "titlepage title_page contents toc table_of_contents notes index";

/// Whether a file has TEI's utterances without its root, as those of the Spoken BNC 2014 do.
fn has_utterances(head: &str) -> bool {
    let signs = ["<body>", "<anon", "<pause", "<trunc", "<unclear", "<vocal"];
    markup::root(head).is_some()
        && head.contains("<u ")
        && head.contains(" who=")
        && signs.iter().any(|sign| head.contains(sign))
}

struct Tei {
    reader: quick_xml::Reader<TextStream>,
    buffer: Vec<u8>,
    state: State,
}

impl Extractor for Tei {
    fn step(&mut self, out: &mut Extract) -> io::Result<bool> {
        self.buffer.clear();
        self.reader.get_mut().start_record();
        let (line, state) = (self.reader.get_ref().line(), &mut self.state);
        match self.reader.read_event_into(&mut self.buffer) {
            Ok(Event::Start(_)) if state.open.len() >= NESTING => {
                return Err(PastLimit::error(
                    line,
                    format!("elements nest past the limit of {NESTING} levels"),
                ));
            }
            Ok(Event::Start(element)) => state.start(&element, false, line, out),
            Ok(Event::Empty(element)) => {
                state.start(&element, true, line, out);
                state.end(line, out);
            }
            Ok(Event::End(_)) => state.end(line, out),
            Ok(Event::Text(text)) => state.text(&text.xml10_content(), line, out),
            Ok(Event::CData(text)) => state.text(&text.xml10_content(), line, out),
            Ok(Event::GeneralRef(name)) => {
                let reference = format!("&{};", name.xml10_content());
                match state.entities.expand(&reference) {
                    Some(text) => state.text(&text, line, out),
                    None => {
                        out.leave_out(line, &reference, "an entity that the file does not define as text")
                    }
                }
            }
            Ok(Event::DocType(declarations)) => {
                state.entities = Entities::declared_in(&declarations.xml10_content())
            }
            Ok(Event::Eof) => {
                state.end_block(out);
                if let Some(name) = state.open.last() {
                    out.report(Code::BadXml, line, format_args!("the file ends inside <{name}>"));
                }
                return Ok(false);
            }
            Ok(_) => {}
            Err(quick_xml::Error::Io(cause)) => {
                return Err(match PastLimit::within(&cause) {
                    Some(past) => PastLimit::error(past.line, past.reason.clone()),
                    None => io::Error::new(cause.kind(), cause.to_string()),
                });
            }
            Err(error) => {
                let rest = self.reader.get_mut().give_up(line, self.buffer.len() as u64)?;
                out.report(Code::BadXml, line, format_args!("{error}, so {rest}"));
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[derive(Default)]
struct State {
    /// The names of the open elements.
    open: Vec<String>,
    header: Option<Header>,
    /// The element that is being passed over.
    aside: Option<Aside>,
    /// Whom the open speech has named in an attribute.
    speaker: String,
    /// The text of the open `<u>` since its last break, and the line on which that starts.
    said: Option<(u64, String)>,
    /// Whether the file was converted from CHAT, and kept its codes.
    has_chat_codes: bool,
    entities: Entities,
    /// The open `<choice>` and `<app>` elements.
    choices: Vec<Choice>,
}

/// Alternatives, of which one is read.
struct Choice {
    is_made: bool,
    /// The first that was passed over, in case there is no better.
    spare: Option<String>,
}

struct Aside {
    /// How many elements are open around it.
    depth: usize,
    line: u64,
    /// The start of its text.
    text: String,
}

impl State {
    fn start(&mut self, element: &BytesStart<'_>, is_empty: bool, line: u64, out: &mut Extract) {
        let (name, attributes) = (element.local_name().into_inner(), element.attributes_raw());
        let value = |name| attribute(attributes, &[name]).unwrap_or_default();
        let in_choice = self.open.last().is_some_and(|parent| parent == "choice");
        self.open.push(name.to_owned());
        if let Some(header) = &mut self.header {
            return header.start(&self.open, attributes);
        }
        if self.aside.is_some() {
            return;
        }
        if lists(BLOCKS, name) {
            self.end_block(out);
        }
        match name {
            "teiHeader" | "header" => self.header = Some(Header::default()),
            "u" | "sp" | "annotationBlock" => {
                let inherits = value("who").is_empty() && self.is_within("annotationBlock") && name == "u";
                if !inherits {
                    self.speaker = value("who").replace('#', "");
                }
                out.start_turn(spoken_by(&self.speaker));
            }
            "seg" if value("type") == "utterance" => self.end_block(out),
            "anon" if is_empty => self.text(&format!(" {}", anonymous(&value("type"))), line, out),
            "gap" | "unclear" if self.is_within("u") && (name == "gap" || is_empty) => {
                self.text(GAP, line, out)
            }
            "lb" | "pb" | "cb" if value("break") == "no" => out.join_word(),
            "g" if value("ref").contains("EOL") => out.join_word(),
            "lb" | "pb" | "cb" if value("break").is_empty() && out.open_text().trim_end().ends_with('¬') => {
                out.join_word()
            }
            // As at the end of any line, the hyphen may be the printer's.
            "lb" | "pb" | "cb" if value("break") != "yes" && out.open_text().trim_end().ends_with('-') => {
                out.end_line()
            }
            "gap" if !out.open_text().trim().is_empty() || self.is_in_sentence() => out.write(line, GAP),
            "gap" => out.report(Code::Gap, line, format_args!("the edition leaves something out here")),
            // An apparatus that points to its text stands beside that.
            "choice" | "app" => {
                let is_made = attribute(attributes, &["from"]).is_some();
                self.choices.push(Choice { is_made, spare: None });
            }
            "lb" | "l" | "w" | "pause" | "space" | "vocal" | "event" => self.text(" ", line, out),
            "seg" if self.open.iter().rev().nth(1).is_some_and(|parent| parent == "u") => {
                self.text(" ", line, out)
            }
            _ if lists(ROOTS, name)
                || (name == "text" && !ROOTS.split(' ').any(|root| self.is_within(root))) =>
            {
                let is_alone = self.open.len() == 1;
                let id = attribute(attributes, &["xml:id", "id"]);
                out.start_document(
                    id.unwrap_or_else(|| if is_alone { String::new() } else { format!("line {line}") }),
                    Metadata::default(),
                );
                out.describe("language", &value("xml:lang"));
            }
            _ => {}
        }
        let is_aside = lists(ASIDES, name)
            || name == "speaker"
            || (name == "w" && value("type").starts_with("trunc"))
            || ((in_choice || matches!(name, "lem" | "rdg")) && !self.chooses(name, in_choice, line, out))
            || (name.starts_with("div") && lists(ASIDE_DIVISIONS, &value("type")));
        if is_aside {
            self.aside = Some(Aside { depth: self.open.len() - 1, line, text: String::new() });
        }
    }

    fn is_within(&self, element: &str) -> bool {
        self.open.iter().any(|name| name == element)
    }

    fn end_block(&mut self, out: &mut Extract) {
        if let Some((line, text)) = self.said.take() {
            self.has_chat_codes |= Notation::of(std::iter::once(&*text)) == Notation::Chat;
            let mut talk = Talk::new(if self.has_chat_codes { Notation::Chat } else { Notation::Tags });
            talk.say(Turn { speaker: Some(&self.speaker), line, text: &text, ..Turn::default() }, out);
            talk.finish(out);
        }
        out.end_block();
    }

    fn is_in_sentence(&self) -> bool {
        self.open.iter().any(|name| lists("p s l u ab", name))
    }

    /// Whether the alternative that has just opened is the one to read.
    fn chooses(&mut self, name: &str, in_choice: bool, line: u64, out: &mut Extract) -> bool {
        // It may be a choice itself.
        let own = usize::from(matches!(name, "choice" | "app"));
        let Some(choice) = self.choices.iter_mut().rev().nth(own) else { return name != "rdg" };
        let is_chosen = !(choice.is_made || (in_choice && lists(UNCHOSEN, name)));
        if is_chosen && name == "rdg" {
            out.report(
                Code::Guess,
                line,
                format_args!("this <app> has no <lem>, so its first reading was taken"),
            );
        }
        choice.is_made |= is_chosen;
        is_chosen
    }

    fn text(&mut self, text: &str, line: u64, out: &mut Extract) {
        // Space between the alternatives of a choice is only the file's layout.
        let is_layout = || self.open.last().is_some_and(|parent| lists("choice subst app rdgGrp", parent));
        if let Some(header) = &mut self.header {
            header.text(text);
        } else if let Some(aside) = &mut self.aside {
            aside.text.push_str(if aside.text.trim_start().len() < 400 { text } else { "" });
        } else if self.is_within("u") && !is_layout() {
            if self.said.as_ref().is_some_and(|(_, said)| said.len() > CHUNK_BYTES) {
                self.end_block(out);
            }
            self.said.get_or_insert((line, String::new())).1.push_str(text);
        } else if self.is_within("text") && !is_layout() {
            out.write(
                line,
                &if text.contains('ſ') { text.replace('ſ', "s").into() } else { Cow::Borrowed(text) },
            );
        }
    }

    fn end(&mut self, line: u64, out: &mut Extract) {
        if let Some(header) = &mut self.header {
            header.end(&self.open);
        }
        let Some(name) = self.open.pop() else { return };
        if let Some(header) = self.header.take_if(|_| matches!(&*name, "teiHeader" | "header")) {
            header.describe(out);
        } else if let Some(aside) = self.aside.take_if(|aside| aside.depth == self.open.len()) {
            self.choices.pop_if(|_| matches!(&*name, "choice" | "app"));
            if let Some(choice) = self.choices.last_mut().filter(|_| lists(UNCHOSEN, &name)) {
                choice.spare.get_or_insert(aside.text);
            } else if name == "speaker" && self.speaker.is_empty() {
                out.start_turn(spoken_by(aside.text.trim().trim_end_matches(['.', ':'])));
            } else if name != "speaker" && !aside.text.trim().is_empty() {
                out.leave_out(
                    aside.line,
                    &aside.text,
                    &format!("in a <{name}>, which is no part of the running text"),
                );
            }
        } else if self.aside.is_none() && self.header.is_none() && matches!(&*name, "choice" | "app") {
            if let Some(Choice { is_made: false, spare: Some(text) }) = self.choices.pop() {
                self.text(&text.replace('\n', " "), line, out);
            }
        } else if self.aside.is_none() && matches!(&*name, "u" | "sp") {
            self.end_block(out);
            out.start_turn(Metadata::default());
        } else if self.aside.is_none() && lists(BLOCKS, &name) {
            self.end_block(out);
        }
    }
}
