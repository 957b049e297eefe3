//! The value of a key, for grouping and filtering.

use std::borrow::Cow;

use diathesis_sentence::{KEY_SEPARATOR, Language, Sentence};

use crate::Source;
use crate::number::{as_number, bin_start};

/// The keys that every sentence has.
pub(super) const BUILT_IN: [&str; 4] = ["file", "genre", "document", "language"];

/// The file that a sentence comes from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Origin<'a> {
    /// Its name.
    pub file: &'a str,
    /// Its genre.
    pub genre: &'a str,
}

impl<'a> Origin<'a> {
    /// A file of this name and genre.
    pub fn new(file: &'a str, genre: &'a str) -> Self {
        Self { file, genre }
    }
}

impl<'a> From<&'a Source> for Origin<'a> {
    fn from(source: &'a Source) -> Self {
        Self::new(&source.name, &source.genre)
    }
}

/// A sentence's value for a key, whose case does not matter.
///
/// Its metadata come first. Failing those, `file` and `genre` are its file's, and `document` is its
/// document's id, or its file's name if the file is the document. `language` is the code of its text's language.
/// If the metadata name a known language, that gives its code too.
pub fn key_value<'a>(key: &str, sentence: &'a Sentence, origin: impl Into<Origin<'a>>) -> Option<&'a str> {
    sentence.metadata_value(key).map(|value| standard_value(key, value)).or_else(|| {
        let Origin { file, genre } = origin.into();
        let document = if sentence.document.is_empty() { file } else { &sentence.document };
        let mut values = BUILT_IN.into_iter().zip([file, genre, document, sentence.language_code()]);
        values.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    })
}

/// A value as it is grouped and compared: for the key `language`, any name of a known language is its code.
pub(super) fn standard_value<'a>(key: &str, value: &'a str) -> &'a str {
    match key.eq_ignore_ascii_case("language").then(|| Language::named(value)).flatten() {
        Some(language) => language.code(),
        None => value,
    }
}

/// The keys of a grouping such as `genre,year:10`, each with the width of its bins if it has any.
pub fn keys_of(by: Option<&str>) -> Vec<String> {
    by.into_iter().flat_map(|by| by.split(',')).map(|key| key.trim().to_owned()).collect()
}

/// A key's name, and the width of its bins: `year` and 10 for `year:10`.
pub fn key_name(key: &str) -> (&str, Option<f64>) {
    let binned = key.rsplit_once(':').and_then(|(name, width)| Some((name, width.trim().parse().ok()?)));
    let binned = binned.filter(|&(_, width): &(_, f64)| width > 0.0 && width.is_finite());
    binned.map_or((key, None), |(name, width)| (name.trim(), Some(width)))
}

/// The name of a sentence's group: its value for each key, or the start of that value's bin. It is empty without keys.
pub fn group_of<'a>(keys: &[impl AsRef<str>], sentence: &'a Sentence, origin: Origin<'a>) -> Cow<'a, str> {
    let value = |key: &str| {
        let (name, width) = key_name(key);
        let value = key_value(name, sentence, origin).unwrap_or_default();
        let start = |width| Some(bin_start(as_number(value)?, width));
        width.and_then(start).map_or(value.into(), |start| start.to_string().into())
    };
    match keys {
        [key] => value(key.as_ref()),
        _ => Vec::from_iter(keys.iter().map(|key| value(key.as_ref()))).join(KEY_SEPARATOR).into(),
    }
}
