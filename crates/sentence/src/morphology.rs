//! The columns that Universal Dependencies defines for every language: UPOS and FEATS.

use serde::{Deserialize, Serialize};

crate::spelled! {
    /// A universal part of speech, as CoNLL-U spells it.
    ///
    /// Stored files hold the position of a variant, so new variants go at the end.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum Upos {
        /// An adjective.
        Adj = "ADJ",
        /// A preposition or postposition.
        Adp = "ADP",
        /// An adverb.
        Adv = "ADV",
        /// An auxiliary or copula.
        Aux = "AUX",
        /// A coordinating conjunction, which version 1 of UD calls `CONJ`.
        Cconj = "CCONJ" | "CONJ",
        /// A determiner.
        Det = "DET",
        /// An interjection.
        Intj = "INTJ",
        /// A common noun.
        Noun = "NOUN",
        /// A numeral.
        Num = "NUM",
        /// A particle.
        Part = "PART",
        /// A pronoun.
        Pron = "PRON",
        /// A proper noun.
        Propn = "PROPN",
        /// Punctuation.
        Punct = "PUNCT",
        /// A subordinating conjunction.
        Sconj = "SCONJ",
        /// A symbol.
        Sym = "SYM",
        /// A verb.
        Verb = "VERB",
        /// Anything else.
        X = "X",
    }
}

/// A word's universal part of speech and features.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Morphology<'a> {
    /// The part of speech, if it is given.
    pub upos: Option<Upos>,
    /// The features as CoNLL-U writes them, such as `Case=Acc|Number=Sing`, or empty.
    pub features: &'a str,
}

impl<'a> Morphology<'a> {
    /// Takes `_`, CoNLL-U's empty cell, for no features.
    #[inline]
    pub fn new(upos: Option<Upos>, features: &'a str) -> Self {
        Self { upos, features: if features == "_" { "" } else { features } }
    }

    /// The value of one feature.
    ///
    /// ```
    /// let morphology = diathesis_sentence::Morphology::new(None, "Case=Dat|Number=Plur");
    /// assert_eq!(morphology.feature("Number"), Some("Plur"));
    /// assert_eq!(morphology.feature("Num"), None);
    /// ```
    #[inline]
    pub fn feature(self, name: &str) -> Option<&'a str> {
        let mut rest = self.features;
        while !rest.is_empty() {
            let end = rest.bytes().position(|byte| byte == b'|').unwrap_or(rest.len());
            if rest.as_bytes().get(name.len()) == Some(&b'=') && rest.starts_with(name) {
                return rest.get(name.len() + 1..end);
            }
            rest = rest.get(end + 1..)?;
        }
        None
    }
}
