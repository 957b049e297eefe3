//! The one tagset that every reader maps to.

use serde::{Deserialize, Serialize};

/// A Penn Treebank tag. Forms of *be*, *have* and *do* carry verb tags, as they do in the treebank.
///
/// Stored files hold the position of a variant, so new variants go at the end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Tag {
    /// No tag, or one with no Penn equivalent.
    #[default]
    Unknown,
    /// Coordinating conjunction.
    Cc,
    /// Number.
    Cd,
    /// Determiner.
    Dt,
    /// Existential *there*.
    Ex,
    /// Foreign word.
    Fw,
    /// Preposition or subordinating conjunction.
    In,
    /// Adjective.
    Jj,
    /// Comparative adjective.
    Jjr,
    /// Superlative adjective.
    Jjs,
    /// List marker.
    Ls,
    /// Modal.
    Md,
    /// Singular or mass noun.
    Nn,
    /// Plural noun.
    Nns,
    /// Singular proper noun.
    Nnp,
    /// Plural proper noun.
    Nnps,
    /// Predeterminer.
    Pdt,
    /// Possessive ending.
    Pos,
    /// Personal pronoun.
    Prp,
    /// Possessive pronoun.
    PrpPoss,
    /// Adverb, negation included.
    Rb,
    /// Comparative adverb.
    Rbr,
    /// Superlative adverb.
    Rbs,
    /// Particle.
    Rp,
    /// Symbol.
    Sym,
    /// *to*.
    To,
    /// Interjection.
    Uh,
    /// Verb, base form.
    Vb,
    /// Verb, past tense.
    Vbd,
    /// Verb, *-ing* form.
    Vbg,
    /// Verb, past participle.
    Vbn,
    /// Verb, present, not third person singular.
    Vbp,
    /// Verb, present, third person singular.
    Vbz,
    /// *Wh*-determiner.
    Wdt,
    /// *Wh*-pronoun.
    Wp,
    /// Possessive *wh*-pronoun.
    WpPoss,
    /// *Wh*-adverb.
    Wrb,
    /// Currency sign.
    Currency,
    /// Punctuation that ends a sentence.
    Stop,
    /// Comma.
    Comma,
    /// Colon, semicolon, dash or ellipsis.
    Colon,
    /// Opening quotation mark.
    OpenQuote,
    /// Closing quotation mark.
    CloseQuote,
    /// Opening bracket.
    OpenBracket,
    /// Closing bracket.
    CloseBracket,
    /// Hyphen inside a compound.
    Hyphen,
}

impl Tag {
    /// The tag as the treebank spells it; `X` for [`Tag::Unknown`].
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Unknown => "X",
            Self::Cc => "CC",
            Self::Cd => "CD",
            Self::Dt => "DT",
            Self::Ex => "EX",
            Self::Fw => "FW",
            Self::In => "IN",
            Self::Jj => "JJ",
            Self::Jjr => "JJR",
            Self::Jjs => "JJS",
            Self::Ls => "LS",
            Self::Md => "MD",
            Self::Nn => "NN",
            Self::Nns => "NNS",
            Self::Nnp => "NNP",
            Self::Nnps => "NNPS",
            Self::Pdt => "PDT",
            Self::Pos => "POS",
            Self::Prp => "PRP",
            Self::PrpPoss => "PRP$",
            Self::Rb => "RB",
            Self::Rbr => "RBR",
            Self::Rbs => "RBS",
            Self::Rp => "RP",
            Self::Sym => "SYM",
            Self::To => "TO",
            Self::Uh => "UH",
            Self::Vb => "VB",
            Self::Vbd => "VBD",
            Self::Vbg => "VBG",
            Self::Vbn => "VBN",
            Self::Vbp => "VBP",
            Self::Vbz => "VBZ",
            Self::Wdt => "WDT",
            Self::Wp => "WP",
            Self::WpPoss => "WP$",
            Self::Wrb => "WRB",
            Self::Currency => "$",
            Self::Stop => ".",
            Self::Comma => ",",
            Self::Colon => ":",
            Self::OpenQuote => "``",
            Self::CloseQuote => "''",
            Self::OpenBracket => "-LRB-",
            Self::CloseBracket => "-RRB-",
            Self::Hyphen => "HYPH",
        }
    }

    /// The tag with this exact spelling.
    pub fn from_penn(text: &str) -> Option<Self> {
        Some(match text {
            "CC" => Self::Cc,
            "CD" => Self::Cd,
            "DT" => Self::Dt,
            "EX" => Self::Ex,
            "FW" => Self::Fw,
            "IN" => Self::In,
            "JJ" => Self::Jj,
            "JJR" => Self::Jjr,
            "JJS" => Self::Jjs,
            "LS" => Self::Ls,
            "MD" => Self::Md,
            "NN" => Self::Nn,
            "NNS" => Self::Nns,
            "NNP" => Self::Nnp,
            "NNPS" => Self::Nnps,
            "PDT" => Self::Pdt,
            "POS" => Self::Pos,
            "PRP" => Self::Prp,
            "PRP$" => Self::PrpPoss,
            "RB" => Self::Rb,
            "RBR" => Self::Rbr,
            "RBS" => Self::Rbs,
            "RP" => Self::Rp,
            "SYM" => Self::Sym,
            "TO" => Self::To,
            "UH" => Self::Uh,
            "VB" => Self::Vb,
            "VBD" => Self::Vbd,
            "VBG" => Self::Vbg,
            "VBN" => Self::Vbn,
            "VBP" => Self::Vbp,
            "VBZ" => Self::Vbz,
            "WDT" => Self::Wdt,
            "WP" => Self::Wp,
            "WP$" => Self::WpPoss,
            "WRB" => Self::Wrb,
            "$" => Self::Currency,
            "." => Self::Stop,
            "," => Self::Comma,
            ":" => Self::Colon,
            "``" => Self::OpenQuote,
            "''" => Self::CloseQuote,
            "-LRB-" => Self::OpenBracket,
            "-RRB-" => Self::CloseBracket,
            "HYPH" => Self::Hyphen,
            _ => return None,
        })
    }

    /// Whether this is one of the six verb tags. Modals are not verbs.
    #[inline]
    pub fn is_verb(self) -> bool {
        matches!(self, Self::Vb | Self::Vbd | Self::Vbg | Self::Vbn | Self::Vbp | Self::Vbz)
    }

    /// Whether this is a common or proper noun.
    #[inline]
    pub fn is_noun(self) -> bool {
        matches!(self, Self::Nn | Self::Nns | Self::Nnp | Self::Nnps)
    }

    /// Whether this is an adjective of any degree.
    #[inline]
    pub fn is_adjective(self) -> bool {
        matches!(self, Self::Jj | Self::Jjr | Self::Jjs)
    }

    /// Whether this is an adverb of any degree, *wh*-adverbs aside.
    #[inline]
    pub fn is_adverb(self) -> bool {
        matches!(self, Self::Rb | Self::Rbr | Self::Rbs)
    }

    /// Whether this is punctuation.
    #[inline]
    pub fn is_punctuation(self) -> bool {
        use Tag::{CloseBracket, CloseQuote, Colon, Comma, Hyphen, OpenBracket, OpenQuote, Stop};
        matches!(self, Stop | Comma | Colon | OpenQuote | CloseQuote | OpenBracket | CloseBracket | Hyphen)
    }
}
