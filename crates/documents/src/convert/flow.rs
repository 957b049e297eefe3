//! The paragraphs in a word processor's XML. A paragraph's number stands for its line.
//!
//! Notes, comments and deleted text are left out and counted, as in TEI. A text box comes before the paragraph that
//! holds it, and does not cut its sentence.

use diathesis_decode::PastLimit;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use crate::extract::Extract;
use crate::failure::Failure;
use crate::limits::NESTING;
use crate::problem::Code;

/// What an element means for the text.
pub(super) enum Role {
    /// It is a paragraph, and all the text in it counts or only that in a [`Role::Text`].
    Paragraph {
        is_text: bool,
    },
    Text,
    /// It stands for these characters.
    Characters(&'static str),
    /// The paragraph's end has been deleted.
    JoinsNext,
    /// The rest of the nearest element of this name is raised, so that a number in it is the mark of a note.
    Raises(&'static str),
    /// The rest of the nearest element of this name is left out, as what it is.
    LeavesOut(&'static str, &'static str),
    /// It points to something that is left out.
    PointsTo(&'static str),
    /// It holds nothing that a reader sees, or a copy.
    Unshown,
    None,
}

/// An element, by its name without a prefix and its attributes, within the elements that are open.
pub(super) type RoleOf = fn(name: &str, attributes: &str, open: &[Element]) -> Role;

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    is_paragraph: bool,
    is_text: bool,
    is_raised: bool,
}

#[derive(Default)]
struct Flow {
    open: Vec<Element>,
    /// The text of each open paragraph, and whether it runs on into the next.
    paragraphs: Vec<(String, bool)>,
    carried: String,
    number: u64,
    /// How many elements are open while something is left out, what it is, and its start.
    aside: Option<(usize, Option<&'static str>, String)>,
}

pub(super) fn read(xml: &str, role: RoleOf, out: &mut Extract) -> Result<(), Failure> {
    let (mut reader, mut flow) = (quick_xml::Reader::from_str(xml), Flow { number: 1, ..Flow::default() });
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event().map_err(|_| Failure::damaged("its XML is malformed"))? {
            Event::Start(_) if flow.open.len() >= NESTING => {
                let reason = format!("elements nest past the limit of {NESTING} levels");
                return Err(PastLimit::error(flow.number, reason).into());
            }
            Event::Start(element) => {
                let name = element.local_name().into_inner();
                flow.start(name, role(name, element.attributes_raw(), &flow.open), out);
            }
            Event::End(_) => flow.end(out),
            Event::Text(text) => flow.text(&text.xml10_content()),
            Event::CData(text) => flow.text(&text.xml10_content()),
            Event::GeneralRef(name) => {
                flow.text(&unescape(&format!("&{};", name.xml10_content())).unwrap_or_default());
            }
            Event::Eof if flow.open.is_empty() => {
                write(&flow.carried, flow.number, out);
                return Ok(());
            }
            Event::Eof => return Err(Failure::damaged("its XML ends early")),
            _ => {}
        }
    }
}

impl Flow {
    fn start(&mut self, name: &str, role: Role, out: &mut Extract) {
        let (is_text, is_raised) =
            self.open.last().map_or((false, false), |above| (above.is_text, above.is_raised));
        let is_paragraph = matches!(role, Role::Paragraph { .. }) && self.aside.is_none();
        let is_text = if let Role::Paragraph { is_text } = role {
            is_text
        } else {
            is_text || matches!(role, Role::Text)
        };
        self.open.push(Element { name: name.to_owned(), is_paragraph, is_text, is_raised });
        let nearest = |name: &str| self.open.iter().rposition(|element| element.name == name);
        match role {
            _ if self.aside.is_some() => {}
            Role::Paragraph { .. } => self.paragraphs.push((std::mem::take(&mut self.carried), false)),
            Role::Characters(text) => {
                self.paragraphs.last_mut().into_iter().for_each(|(all, _)| *all += text)
            }
            Role::JoinsNext => self.paragraphs.last_mut().into_iter().for_each(|(_, joins)| *joins = true),
            Role::Raises(name) => {
                if let Some(index) = nearest(name) {
                    self.open[index].is_raised = true;
                }
            }
            Role::LeavesOut(name, what) => {
                self.aside = nearest(name).map(|index| (index + 1, Some(what), String::new()))
            }
            Role::PointsTo(what) => {
                out.report(Code::LeftOut, self.number, format_args!("{what} is not read"))
            }
            Role::Unshown => self.aside = Some((self.open.len(), None, String::new())),
            Role::Text | Role::None => {}
        }
    }

    fn text(&mut self, text: &str) {
        let Some(element) = self.open.last().filter(|element| element.is_text) else { return };
        match (&mut self.aside, self.paragraphs.last_mut()) {
            (Some((.., start)), _) => start.push_str(if start.len() < 100 { text } else { "" }),
            _ if element.is_raised && !text.contains(char::is_alphabetic) && !text.trim().is_empty() => {}
            (None, Some((all, _))) => all.push_str(&text.replace('\n', " ")),
            (None, None) => {}
        }
    }

    fn end(&mut self, out: &mut Extract) {
        if let Some((_, Some(what), start)) = self.aside.take_if(|(depth, ..)| *depth == self.open.len())
            && !start.trim().is_empty()
        {
            out.leave_out(self.number, &start, what);
        }
        match self.open.pop().filter(|element| element.is_paragraph).and_then(|_| self.paragraphs.pop()) {
            Some((text, true)) => self.carried = text,
            Some((text, false)) if !text.trim().is_empty() => {
                write(&text, self.number, out);
                self.number += 1;
            }
            _ => {}
        }
    }
}

/// A line break ends a sentence unless the text goes on in lower case, as on a web page.
fn write(paragraph: &str, number: u64, out: &mut Extract) {
    for line in paragraph.split('\n') {
        if line.trim_start().starts_with(char::is_lowercase) {
            out.end_line()
        } else {
            out.end_block()
        }
        out.write_at(number, line);
    }
    out.end_block();
}
