//! The one tagset that every reader maps to.

use serde::{Deserialize, Serialize};

crate::spelled! {
    /// A Penn Treebank tag. Forms of *be*, *have* and *do* carry verb tags, as they do in the treebank.
    ///
    /// Stored files hold the position of a variant, so new variants go at the end.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum Tag {
        /// No tag, or one with no Penn equivalent.
        #[default]
        Unknown = "X",
        /// Coordinating conjunction.
        Cc = "CC",
        /// Number.
        Cd = "CD",
        /// Determiner.
        Dt = "DT",
        /// Existential *there*.
        Ex = "EX",
        /// Foreign word.
        Fw = "FW",
        /// Preposition or subordinating conjunction.
        In = "IN",
        /// Adjective.
        Jj = "JJ",
        /// Comparative adjective.
        Jjr = "JJR",
        /// Superlative adjective.
        Jjs = "JJS",
        /// List marker.
        Ls = "LS",
        /// Modal.
        Md = "MD",
        /// Singular or mass noun.
        Nn = "NN",
        /// Plural noun.
        Nns = "NNS",
        /// Singular proper noun.
        Nnp = "NNP",
        /// Plural proper noun.
        Nnps = "NNPS",
        /// Predeterminer.
        Pdt = "PDT",
        /// Possessive ending.
        Pos = "POS",
        /// Personal pronoun.
        Prp = "PRP",
        /// Possessive pronoun.
        PrpPoss = "PRP$",
        /// Adverb, negation included.
        Rb = "RB",
        /// Comparative adverb.
        Rbr = "RBR",
        /// Superlative adverb.
        Rbs = "RBS",
        /// Particle.
        Rp = "RP",
        /// Symbol.
        Sym = "SYM",
        /// *to*.
        To = "TO",
        /// Interjection.
        Uh = "UH",
        /// Verb, base form.
        Vb = "VB",
        /// Verb, past tense.
        Vbd = "VBD",
        /// Verb, *-ing* form.
        Vbg = "VBG",
        /// Verb, past participle.
        Vbn = "VBN",
        /// Verb, present, not third person singular.
        Vbp = "VBP",
        /// Verb, present, third person singular.
        Vbz = "VBZ",
        /// *Wh*-determiner.
        Wdt = "WDT",
        /// *Wh*-pronoun.
        Wp = "WP",
        /// Possessive *wh*-pronoun.
        WpPoss = "WP$",
        /// *Wh*-adverb.
        Wrb = "WRB",
        /// Currency sign.
        Currency = "$",
        /// Punctuation that ends a sentence.
        Stop = ".",
        /// Comma.
        Comma = ",",
        /// Colon, semicolon, dash or ellipsis.
        Colon = ":",
        /// Opening quotation mark.
        OpenQuote = "``",
        /// Closing quotation mark.
        CloseQuote = "''",
        /// Opening bracket.
        OpenBracket = "-LRB-",
        /// Closing bracket.
        CloseBracket = "-RRB-",
        /// Hyphen inside a compound.
        Hyphen = "HYPH",
    }
}

impl Tag {
    /// The tag as the treebank spells it; `X` for [`Tag::Unknown`].
    pub fn as_str(self) -> &'static str {
        self.name()
    }

    /// The treebank's tag with this exact spelling.
    pub fn from_penn(text: &str) -> Option<Self> {
        Self::from_name(text).filter(|&tag| tag != Self::Unknown)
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
