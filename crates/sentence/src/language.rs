//! The languages that have a parser and rules of their own.

use serde::{Deserialize, Serialize};

use crate::{Marks, Sentence};

/// The key under which a document that is not English has its language's code.
pub const TEXT_LANGUAGE: &str = "text_language";

/// A language whose plain text can be read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Language {
    #[default]
    English,
    German,
    Spanish,
    French,
    Italian,
    Dutch,
    Portuguese,
    Swedish,
}

impl Language {
    /// Each at the position of its number.
    pub const ALL: [Self; 8] = [
        Self::English,
        Self::German,
        Self::Spanish,
        Self::French,
        Self::Italian,
        Self::Dutch,
        Self::Portuguese,
        Self::Swedish,
    ];

    /// Its code of two letters, its English name, and what else it is called.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::English => &["en", "English", "eng"],
            Self::German => &["de", "German", "deu", "ger", "deutsch"],
            Self::Spanish => &["es", "Spanish", "spa", "español"],
            Self::French => &["fr", "French", "fra", "fre", "français"],
            Self::Italian => &["it", "Italian", "ita", "italiano"],
            Self::Dutch => &["nl", "Dutch", "nld", "dut", "nederlands"],
            Self::Portuguese => &["pt", "Portuguese", "por", "português"],
            Self::Swedish => &["sv", "Swedish", "swe", "svenska"],
        }
    }

    /// Its code of two letters.
    pub fn code(self) -> &'static str {
        self.names()[0]
    }

    /// Its English name.
    pub fn name(self) -> &'static str {
        self.names()[1]
    }

    /// Reads a code or a name, in any case and with any region.
    ///
    /// ```
    /// use diathesis_sentence::Language;
    ///
    /// assert_eq!(["pt-BR", "GERMAN", "fi"].map(Language::named), [Some(Language::Portuguese), Some(Language::German), None]);
    /// ```
    pub fn named(text: &str) -> Option<Self> {
        let name = text.trim().split(['-', '_']).next()?;
        Self::ALL
            .into_iter()
            .find(|language| language.names().iter().any(|known| known.eq_ignore_ascii_case(name)))
    }
}

impl Sentence {
    /// The code of its language, or `other` if that is not English and not known.
    #[inline]
    pub fn language_code(&self) -> &str {
        if self.is_english() { "en" } else { self.document_metadata.get(TEXT_LANGUAGE).unwrap_or("other") }
    }

    /// Its language, if that is one of those that have rules.
    #[inline]
    pub fn language(&self) -> Option<Language> {
        if self.is_english() { Some(Language::English) } else { Language::named(self.language_code()) }
    }

    /// Says that its words are in the language with this code, which is not English.
    pub fn set_language(&mut self, code: &str) {
        self.tokens.iter_mut().for_each(|token| token.marks |= Marks::NOT_ENGLISH);
        if self.document_metadata.get(TEXT_LANGUAGE) != Some(code) {
            self.document_metadata.insert(TEXT_LANGUAGE, code);
        }
    }
}
