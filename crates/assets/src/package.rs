//! NLTK's description of a corpus: a `<package>` element of the index, or of a file beside the corpus.

use std::collections::BTreeMap;

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

#[derive(Debug, Clone)]
pub(crate) struct Package(BTreeMap<String, String>);

impl Package {
    /// Every package in a document.
    pub fn all(xml: &str) -> Result<Vec<Self>, quick_xml::Error> {
        let mut reader = Reader::from_str(xml);
        let mut packages = Vec::new();
        loop {
            match reader.read_event()? {
                Event::Start(element) | Event::Empty(element) if element.name().0 == "package" => {
                    let mut attributes = BTreeMap::new();
                    for attribute in element.attributes() {
                        let attribute = attribute?;
                        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
                        let value = value.split_whitespace().collect::<Vec<_>>().join(" ");
                        attributes.insert(attribute.key.0.to_owned(), value);
                    }
                    packages.push(Self(attributes));
                }
                Event::Eof => return Ok(packages),
                _ => {}
            }
        }
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.0.get(attribute).map(String::as_str).filter(|value| !value.is_empty())
    }

    pub fn licence(&self) -> Option<&str> {
        self.get("license").or_else(|| self.get("copyright"))
    }

    pub fn to_xml(&self) -> String {
        let attributes =
            self.0.iter().map(|(key, value)| format!(" {key}=\"{}\"", quick_xml::escape::escape(value)));
        format!("<package{}/>\n", attributes.collect::<String>())
    }
}

/// The terms of the corpora that the built-in studies use, in short. NLTK's downloader saves none.
pub(crate) fn usual_licence(name: &str) -> Option<&'static str> {
    Some(match name {
        "brown" | "treebank" | "framenet_v15" => "Non-commercial use only",
        "reuters" => "Research use only",
        "framenet_v17" => "CC BY 3.0",
        "gutenberg" | "inaugural" | "state_union" => "Public domain",
        "movie_reviews" => "CC BY 4.0",
        "masc_tagged" => "Free for linguistic education, research and development, commercial included",
        "verbnet3" => "Distributed by permission of its author",
        _ => return None,
    })
}
