//! The columns that Universal Dependencies defines for every language: UPOS and FEATS.

use serde::{Deserialize, Serialize};

/// A universal part of speech.
///
/// Stored files hold the position of a variant, so new variants go at the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Upos {
    /// An adjective.
    Adj,
    /// A preposition or postposition.
    Adp,
    /// An adverb.
    Adv,
    /// An auxiliary or copula.
    Aux,
    /// A coordinating conjunction.
    Cconj,
    /// A determiner.
    Det,
    /// An interjection.
    Intj,
    /// A common noun.
    Noun,
    /// A numeral.
    Num,
    /// A particle.
    Part,
    /// A pronoun.
    Pron,
    /// A proper noun.
    Propn,
    /// Punctuation.
    Punct,
    /// A subordinating conjunction.
    Sconj,
    /// A symbol.
    Sym,
    /// A verb.
    Verb,
    /// Anything else.
    X,
}

impl Upos {
    /// Reads a name as CoNLL-U spells it. `CONJ` is what version 1 of UD calls `CCONJ`.
    #[inline]
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "ADJ" => Self::Adj,
            "ADP" => Self::Adp,
            "ADV" => Self::Adv,
            "AUX" => Self::Aux,
            "CCONJ" | "CONJ" => Self::Cconj,
            "DET" => Self::Det,
            "INTJ" => Self::Intj,
            "NOUN" => Self::Noun,
            "NUM" => Self::Num,
            "PART" => Self::Part,
            "PRON" => Self::Pron,
            "PROPN" => Self::Propn,
            "PUNCT" => Self::Punct,
            "SCONJ" => Self::Sconj,
            "SYM" => Self::Sym,
            "VERB" => Self::Verb,
            "X" => Self::X,
            _ => return None,
        })
    }

    /// The name as CoNLL-U spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Adj => "ADJ",
            Self::Adp => "ADP",
            Self::Adv => "ADV",
            Self::Aux => "AUX",
            Self::Cconj => "CCONJ",
            Self::Det => "DET",
            Self::Intj => "INTJ",
            Self::Noun => "NOUN",
            Self::Num => "NUM",
            Self::Part => "PART",
            Self::Pron => "PRON",
            Self::Propn => "PROPN",
            Self::Punct => "PUNCT",
            Self::Sconj => "SCONJ",
            Self::Sym => "SYM",
            Self::Verb => "VERB",
            Self::X => "X",
        }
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
