//! What a corpus says about a document or a sentence.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// The key that numbers the stretches of a long text that has no marks of documents.
pub const STRETCH: &str = "text_stretch";

/// Stands between the values in the name of a group that has several keys.
pub const KEY_SEPARATOR: &str = "\u{1f}";

type Pair = (String, String);

/// Text whose accents are composed with their letters. macOS and some programs write them apart.
pub fn composed(text: impl Into<String>) -> String {
    let text = text.into();
    if text.is_ascii() { text } else { text.nfc().collect() }
}

/// Keys with their values, in the corpus's order. A clone shares them, so every sentence can hold its document's.
/// Their accents are [`composed`].
///
/// ```
/// let metadata = diathesis_sentence::Metadata::from_iter([("Year", "1961"), ("year", "1962")]);
/// assert_eq!(metadata.get("YEAR"), Some("1962"));
/// assert_eq!(metadata.iter().count(), 1);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Pair>", into = "Vec<Pair>")]
pub struct Metadata(Option<Arc<Vec<Pair>>>);

impl Metadata {
    /// The value of a key. Keys ignore ASCII case.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    /// Sets a key, in place of any value that it had.
    pub fn insert(&mut self, key: impl Into<String>, value: impl Into<String>) {
        let (key, pairs) = (composed(key), Arc::make_mut(self.0.get_or_insert_default()));
        match pairs.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(&key)) {
            Some(pair) => pair.1 = composed(value),
            None => pairs.push((key, composed(value))),
        }
    }

    /// Each key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().flat_map(|pairs| pairs.iter()).map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Whether it has no keys.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

impl<K: Into<String>, V: Into<String>> FromIterator<(K, V)> for Metadata {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut metadata = Self::default();
        pairs.into_iter().for_each(|(key, value)| metadata.insert(key, value));
        metadata
    }
}

impl From<Vec<Pair>> for Metadata {
    fn from(pairs: Vec<Pair>) -> Self {
        let pairs: Vec<Pair> =
            pairs.into_iter().map(|(key, value)| (composed(key), composed(value))).collect();
        Self((!pairs.is_empty()).then(|| Arc::new(pairs)))
    }
}

impl From<Metadata> for Vec<Pair> {
    fn from(metadata: Metadata) -> Self {
        metadata.0.map(Arc::unwrap_or_clone).unwrap_or_default()
    }
}
