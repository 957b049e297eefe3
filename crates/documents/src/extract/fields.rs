//! Which elements in a `<doc>` hold its text, and which are fields that say something about it.
//!
//! That goes by an element's name, since one message or line of verse may look like a field. A name stands for text
//! if it is a usual one or if, in the head of the file, an element of that name has a speaker, holds a sentence, or comes
//! twice in a document and holds a phrase.

use diathesis_decode::lists;
use rustc_hash::FxHashSet;

use super::markup::{self, BLOCKS, INLINE, attribute};
use crate::stops::has_stop;

/// The elements whose text is running text, however short.
pub(super) const PROSE: &str = "body content doc document head headline hl p s seg text u";

/// The same, but these part sentences only if they stand alone.
const UTTERANCES: &str = "message paragraph sentence turn utterance";

/// The same, but a sentence may run from one into the next.
pub(super) const LINES: &str = "l line";

/// The elements that hold something about a document, even on lines of their own.
pub(super) const FIELDS: &str = "docno docid dateline doctype date_time datetime date author byline url slug";

/// The usual fields that may hold a phrase, and come several times.
const LABELS: &str = "category keyword keywords source speaker subject tag title topic";

/// The attributes that name a speaker.
pub(super) const SPEAKERS: &[&str] = &["who", "speaker"];

/// What the head of a file shows about its elements. Names are in lower case.
#[derive(Default)]
pub(super) struct Survey {
    /// The last element that was opened outside any sentence, and its text so far.
    open: Option<(String, String)>,
    in_document: FxHashSet<String>,
    repeated: FxHashSet<String>,
    with_phrase: FxHashSet<String>,
    with_text: FxHashSet<String>,
}

impl Survey {
    pub fn start_document(&mut self) {
        self.in_document.clear();
    }

    /// Notes an element that stands outside any sentence.
    pub fn open(&mut self, name: &str, attributes: &str) {
        if markup::is_html(name) {
            return;
        }
        let name = name.to_ascii_lowercase();
        if !self.in_document.insert(name.clone()) {
            self.repeated.insert(name.clone());
        }
        if attribute(attributes, SPEAKERS).is_some() {
            self.with_text.insert(name.clone());
        }
        self.open = Some((name, String::new()));
    }

    pub fn text(&mut self, text: &str) {
        self.open.iter_mut().for_each(|(_, all)| all.extend([text, " "]));
    }

    pub fn close(&mut self, name: &str) {
        let Some((name, text)) = self.open.take_if(|(open, _)| open.eq_ignore_ascii_case(name)) else {
            return;
        };
        // *Acme Inc.* has a stop, and is no phrase.
        if is_phrase(&text) && !is_usual(&name) {
            if is_sentence(&text) { &mut self.with_text } else { &mut self.with_phrase }.insert(name);
        }
    }

    /// Names, times and numbers may repeat too, so an element that repeats must also hold a phrase.
    pub fn fields(mut self) -> Fields {
        self.with_text.extend(self.repeated.intersection(&self.with_phrase).cloned());
        Fields { with_text: self.with_text }
    }
}

/// Tells fields from text.
#[derive(Default)]
pub(super) struct Fields {
    with_text: FxHashSet<String>,
}

impl Fields {
    /// Whether an element that holds only this text says something about the document.
    pub fn is_field(&self, name: &str, attributes: &str, text: &str) -> bool {
        lists(FIELDS, name)
            || !([PROSE, UTTERANCES, LINES, INLINE, BLOCKS].iter().any(|names| lists(names, name))
                || is_sentence(text)
                || attribute(attributes, SPEAKERS).is_some()
                || self.with_text.contains(&name.to_ascii_lowercase()))
    }
}

fn is_sentence(text: &str) -> bool {
    has_stop(text) || text.split_whitespace().nth(11).is_some()
}

/// Whether a field may be text after all: it holds a phrase, or the `next` text goes on from it.
pub(super) fn may_be_text(name: &str, text: &str, next: &str) -> bool {
    !is_usual(name) && (is_phrase(text) || next.starts_with(char::is_lowercase))
}

fn is_usual(name: &str) -> bool {
    lists(FIELDS, name) || lists(LABELS, name)
}

/// Whether there are several words that are more than a name.
fn is_phrase(text: &str) -> bool {
    let words = || text.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic));
    let needed = if words().any(|word| word.starts_with(char::is_lowercase)) { 2 } else { 4 };
    words().count() >= needed
}
