//! The entities of an XML file: those that its DOCTYPE declares, and HTML's.

use html_escape::decode_html_entities;
use rustc_hash::FxHashMap;

use super::markup::{Piece, pieces};
use crate::limits::{ENTITY_BYTES, KEYS};

/// The text of each declared entity, by its reference.
#[derive(Default)]
pub(super) struct Entities(FxHashMap<String, String>);

impl Entities {
    /// Entities in other files, and those that would pass [`ENTITY_BYTES`], stay undefined.
    pub fn declared_in(doctype: &str) -> Self {
        let mut entities = Self::default();
        for declaration in doctype.split("<!ENTITY").skip(1).take(KEYS) {
            let Some((name, rest)) = declaration.trim_start().split_once(char::is_whitespace) else {
                continue;
            };
            let rest = rest.trim_start();
            let value =
                ['"', '\''].into_iter().find_map(|mark| Some(rest.strip_prefix(mark)?.split_once(mark)?.0));
            if let Some(text) = value.and_then(|value| entities.text_of(value)) {
                entities.0.entry(format!("&{name};")).or_insert(text);
            }
        }
        entities
    }

    /// The text of a reference such as `&amp;`, on one line.
    pub fn expand(&self, reference: &str) -> Option<String> {
        let standard = || Some(decode_html_entities(reference)).filter(|text| text != reference);
        self.0.get(reference).cloned().or_else(|| Some(standard()?.replace('\n', " ")))
    }

    fn text_of(&self, value: &str) -> Option<String> {
        let value = Some(value).filter(|value| value.len() <= ENTITY_BYTES)?;
        let texts =
            pieces(value, |_| true).map(|piece| if let Piece::Text(text) = piece { text } else { "" });
        let value = texts.collect::<String>().replace('\n', " ");
        let mut parts = value.split('&');
        let mut text = parts.next()?.to_owned();
        for part in parts {
            let (name, rest) = part.split_once(';')?;
            text.extend([&*self.expand(&format!("&{name};"))?, rest]);
        }
        (text.len() <= ENTITY_BYTES).then_some(text)
    }
}
