//! The XML of the British National Corpus: `<w c5 hw>` and `<c c5>` in `<s>`.
//!
//! The spoken BNC of 2014, with `<w pos lemma>` in `<u>`, is read too. The words of a multi-word unit
//! (`<mw>`) take its tag, so *according to* holds no verb.

use std::borrow::Cow;
use std::sync::Arc;

use diathesis_decode::decode;
use diathesis_documents::Reason;
use diathesis_sentence::tagset::Tagset;
use diathesis_sentence::{Layer, Marks, Metadata, WordData};
use memchr::memmem;
use quick_xml::events::{BytesStart, Event};

use super::attributes;
use super::kind::{self, Kind, SAMPLE_WORDS};
use super::lines::{Passage, Position};
use super::tags::{self, Tags};
use crate::batch::{Batch, Document};
use crate::{Code, Format};

pub(super) const KIND: Kind = Kind {
    formats: &[Format::Bnc],
    recognises: |head| matches(head.text.trim_start()),
    open: |head| {
        Ok(Box::new(Bnc(
            tagset(head.text, head.overrides.tagset).map_err(|why| Reason::UnknownTagset.refusal(why))?
        )))
    },
};

/// A file in this tagset.
#[derive(Debug)]
struct Bnc(Tagset);

impl kind::Reader for Bnc {
    fn format(&self) -> Format {
        Format::Bnc
    }

    fn tagset(&self) -> Option<Tagset> {
        Some(self.0)
    }

    fn last_boundary(&self, bytes: &[u8]) -> Option<usize> {
        memmem::rfind(bytes, b"</s>").or_else(|| memmem::rfind(bytes, b"</u>")).map(|at| at + "</s>".len())
    }

    fn carry(&self, bytes: &[u8], _: u64, document: &mut Document) {
        let last =
            |marks: &[&str]| marks.iter().filter_map(|mark| memmem::rfind(bytes, mark.as_bytes())).max();
        // The last header, and then the last utterance, each as far as its first word.
        for start in [last(&["<bncDoc"]).or_else(|| last(&["<text "])), last(&["<u ", "<u>", "</u>"])] {
            let Some(rest) = start.map(|start| &bytes[start..]) else { continue };
            let end = memmem::find(rest, b"<w ").unwrap_or(rest.len());
            walk(&decode(&rest[..end], None).text, |_, item| describe(&item, document));
        }
    }

    fn read(&self, passage: Passage<'_>, tags: &mut Tags, batch: &mut Batch) {
        read(passage, tags, batch);
    }
}

fn matches(start: &str) -> bool {
    start.starts_with('<') && (start.contains("<bncDoc") || (start.contains("<w ") && start.contains("</w>")))
}

fn tagset(head: &str, given: Option<Tagset>) -> Result<Tagset, String> {
    if head.contains("<bncDoc") || head.contains(" c5=") {
        return Ok(given.unwrap_or(Tagset::Claws5));
    }
    let mut words = Vec::new();
    walk(head, |_, item| {
        if let Item::Word { form, tag, .. } = item
            && words.len() < SAMPLE_WORDS
        {
            words.push((form.trim().to_owned(), tag.to_owned()));
        }
    });
    let sample: Vec<_> = words.iter().map(|(form, tag)| (form.as_str(), tag.as_str())).collect();
    tags::choose(&sample, given)
}

fn read(passage: Passage<'_>, tags: &mut Tags, batch: &mut Batch) {
    let mut position = Position::new(passage);
    let mut unclosed = None;
    // Only the 1994 corpus keeps the space after a word inside its element.
    let spaced = passage.text.contains(" </w>");
    walk(passage.text, |offset, item| {
        let (line, column) = position.at(offset);
        match item {
            Item::Start(id) => {
                batch.finish(Layer::Tagged);
                batch.open.id.push_str(id);
                unclosed = Some(line);
            }
            Item::End | Item::UtteranceEnd => {
                batch.finish(Layer::Tagged);
                describe(&item, &mut batch.document);
                unclosed = None;
            }
            Item::Element { .. } => describe(&item, &mut batch.document),
            Item::Word { form, .. } if form.trim().is_empty() => {
                batch.report(Code::EmptyWord, line, format_args!("a word element is empty"));
            }
            Item::Word { form, tag, lemma } => {
                if batch.open.is_empty() {
                    batch.place(line, column);
                }
                let mut word = tags.word(form.trim(), tag, line, batch);
                word.marks.set(Marks::NO_SPACE_AFTER, spaced && !form.ends_with(char::is_whitespace));
                batch.push(WordData { lemma, ..word });
            }
            Item::Fault(reason) => batch.spoil(Code::BadXml, line, format_args!("{reason}")),
        }
    });
    if let Some(line) = unclosed {
        batch.spoil(Code::BadXml, line, format_args!("the text ends inside this sentence"));
    }
    batch.finish(Layer::Tagged);
}

/// Takes what an item says about the text or its speakers.
fn describe(item: &Item<'_>, document: &mut Document) {
    let (element, content) = match *item {
        Item::Element { element, content } => (element, content),
        Item::UtteranceEnd => return document.utterance = Metadata::default(),
        _ => return,
    };
    let [id, kind, date, who] = attributes(element, ["xml:id", "type", "date", "who"]);
    let metadata = &mut document.metadata;
    match element.local_name().into_inner() {
        "bncDoc" => *document = Document::default(),
        "text" => attributes::add_attributes(metadata, element.attributes_raw()),
        name @ ("wtext" | "stext") => {
            attributes::set(metadata, "mode", if name == "wtext" { "written" } else { "spoken" });
            attributes::set(metadata, "text_type", &kind.unwrap_or_default());
        }
        "classCode" => {
            attributes::set(metadata, "class", content.split('<').next().unwrap_or_default().trim())
        }
        // The corpus dates a text of unknown age 0000.
        "creation" => attributes::set(metadata, "date", date.unwrap_or_default().trim_start_matches('0')),
        "person" => {
            let details = attributes::of_attributes(element.attributes_raw());
            Arc::make_mut(&mut document.speakers).insert(id.unwrap_or_default().into_owned(), details);
        }
        "u" => {
            document.utterance =
                who.and_then(|who| document.speakers.get(&*who)).cloned().unwrap_or_default();
            attributes::add_attributes(&mut document.utterance, element.attributes_raw());
        }
        _ => {}
    }
}

enum Item<'a> {
    Start(&'a str),
    End,
    UtteranceEnd,
    /// The start of an element that may hold metadata, with all the text after it.
    Element {
        element: &'a BytesStart<'a>,
        content: &'a str,
    },
    Word {
        form: &'a str,
        tag: &'a str,
        lemma: &'a str,
    },
    Fault(&'a str),
}

/// Gives each item with its offset.
///
/// After malformed XML, it goes on sentence by sentence, so that no later fault is searched to the end.
fn walk(text: &str, mut found: impl FnMut(usize, Item<'_>)) {
    let sentence_end =
        |from: usize| text[from..].find("</s>").map_or(text.len(), |at| from + at + "</s>".len());
    let (mut start, mut end) = (0, text.len());
    while start < text.len() {
        if let Err((offset, reason)) = walk_from(&text[..end], start, &mut found) {
            found(offset, Item::Fault(&reason));
            end = sentence_end(text.ceil_char_boundary(offset));
            found(end, Item::End);
        }
        (start, end) = (end, sentence_end(end));
    }
}

fn walk_from(
    text: &str,
    start: usize,
    found: &mut impl FnMut(usize, Item<'_>),
) -> Result<(), (usize, String)> {
    let mut reader = quick_xml::Reader::from_str(&text[start..]);
    let settings = reader.config_mut();
    (settings.check_end_names, settings.allow_unmatched_ends, settings.allow_dangling_amp) =
        (false, true, true);
    // The open word's element, with the offsets of its start and of its content.
    let mut word: Option<(BytesStart<'_>, usize, usize)> = None;
    let mut unit_tag: Option<String> = None;
    loop {
        let offset = start + reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| (offset, error.to_string()))?;
        match (event, &word) {
            (Event::Eof, None) => return Ok(()),
            (Event::End(end), Some((element, at, content))) if end.name() == element.name() => {
                let [c5, pos, hw, lemma] = attributes(element, ["c5", "pos", "hw", "lemma"]);
                let form = html_escape::decode_html_entities(text.get(*content..offset).unwrap_or_default());
                let (tag, lemma) = (c5.or(pos).unwrap_or_default(), hw.or(lemma).unwrap_or_default());
                found(
                    *at,
                    Item::Word { form: &form, tag: unit_tag.as_deref().unwrap_or(&tag), lemma: &lemma },
                );
                word = None;
            }
            (Event::Start(_) | Event::End(_) | Event::Eof, Some((_, at, _))) => {
                return Err((*at, "a word element is not closed".to_owned()));
            }
            (Event::Start(element), None) => match element.local_name().into_inner() {
                "w" | "c" => word = Some((element, offset, start + reader.buffer_position() as usize)),
                "mw" => {
                    let [tag] = attributes(&element, ["c5"]);
                    unit_tag = tag.map(Cow::into_owned);
                }
                "s" => {
                    unit_tag = None;
                    let [number] = attributes(&element, ["n"]);
                    found(offset, Item::Start(&number.unwrap_or_default()));
                }
                "bncDoc" | "text" | "wtext" | "stext" | "classCode" | "creation" | "person" | "u" => {
                    let content = text.get(start + reader.buffer_position() as usize..).unwrap_or_default();
                    found(offset, Item::Element { element: &element, content });
                }
                _ => {}
            },
            (Event::Empty(element), None) if matches!(element.name().0, "creation" | "person") => {
                found(offset, Item::Element { element: &element, content: "" });
            }
            (Event::End(end), None) => match end.local_name().into_inner() {
                "mw" => unit_tag = None,
                "s" => found(offset, Item::End),
                "u" => found(offset, Item::UtteranceEnd),
                _ => {}
            },
            _ => {}
        }
    }
}

fn attributes<'a, const N: usize>(
    element: &'a BytesStart<'_>,
    names: [&str; N],
) -> [Option<Cow<'a, str>>; N] {
    let mut values = [const { None }; N];
    for attribute in element.attributes().with_checks(false).map_while(Result::ok) {
        if let Some(index) = names.iter().position(|&name| name == attribute.key.0) {
            values[index] = Some(attribute.value);
        }
    }
    values
}
