//! Tagsets, and what each of their tags means as a Penn [`Tag`] with [`Marks`].
//!
//! ```
//! use diathesis_sentence::{Marks, Tag, tagset::Tagset};
//!
//! assert_eq!(Tagset::Penn.read("VBD"), Some((Tag::Vbd, Marks::empty())));
//! assert_eq!(Tagset::Claws5.read("VBD"), Some((Tag::Vbd, Marks::BE)));
//! assert_eq!(Tagset::Penn.read("VVD"), None);
//! ```

mod brown;
mod claws;
mod penn;
mod shared;
mod universal;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Marks, Tag};
pub use shared::punctuation;
pub use universal::{universal, universal_in_any_language};

/// No tagset has a longer tag, suffixes and compounds included.
const LONGEST: usize = 32;

/// A set of part-of-speech tags for English.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tagset {
    /// The Penn Treebank's, with the additions of OntoNotes and the English Web Treebank.
    #[default]
    Penn,
    /// The Brown corpus's.
    Brown,
    /// TreeTagger's variant of Penn, in which `VB` is *be*, `VH` *have* and `VV` any other verb.
    TreeTagger,
    /// CLAWS 5, as in the British National Corpus of 1994.
    Claws5,
    /// CLAWS 7, as in COCA, and CLAWS 6, which differs in its punctuation.
    Claws7,
}

impl Tagset {
    /// Every tagset.
    pub const ALL: [Self; 5] = [Self::Penn, Self::Brown, Self::TreeTagger, Self::Claws5, Self::Claws7];

    /// The name that options and pipeline files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Penn => "penn",
            Self::Brown => "brown",
            Self::TreeTagger => "treetagger",
            Self::Claws5 => "claws5",
            Self::Claws7 => "claws7",
        }
    }

    /// The meaning of a tag in either case, or `None` if it is not of this tagset.
    ///
    /// Where a tag lists alternatives (`VBD|VBN`, `VVD-VVN`), the first wins.
    pub fn read(self, tag: &str) -> Option<(Tag, Marks)> {
        let first = tag.bytes().position(|byte| byte == b'|').unwrap_or(tag.len());
        let mut buffer = [0; LONGEST];
        let upper = buffer.get_mut(..first)?;
        upper.copy_from_slice(&tag.as_bytes()[..first]);
        upper.make_ascii_uppercase();
        let tag = std::str::from_utf8(upper).ok()?;
        match self {
            Self::Penn => penn::read(tag),
            Self::Brown => brown::read(tag),
            Self::TreeTagger => penn::read_tree_tagger(tag),
            Self::Claws5 => claws::read_5(tag),
            Self::Claws7 => claws::read_7(tag),
        }
    }
}

impl fmt::Display for Tagset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::Tagset::{Brown, Claws5, Claws7, Penn, TreeTagger};
    use super::*;

    #[test]
    fn tags_mean_what_their_manuals_say() {
        let none = Marks::empty();
        for (tagset, text, tag, marks) in [
            (Penn, "VBD|VBN", Tag::Vbd, none),
            (Penn, "prp$", Tag::PrpPoss, none),
            (Penn, "#", Tag::Currency, none),
            (Brown, "nr-tl-hl", Tag::Nn, Marks::TITLE),
            (Brown, "--", Tag::Colon, none),
            (Brown, "---hl", Tag::Colon, none),
            (Brown, "pps+bez", Tag::Prp, Marks::CLITIC_BE),
            (Brown, "md+hv", Tag::Md, Marks::CLITIC_HAVE),
            (Brown, "vb+ppo", Tag::Vb, Marks::CLITIC_PRONOUN),
            (Brown, "bedz*", Tag::Vbd, Marks::BE),
            (Brown, "*", Tag::Rb, none),
            (Brown, "fw-vbd", Tag::Fw, none),
            (Brown, "vbn-tl", Tag::Vbn, Marks::TITLE),
            (Brown, "np$", Tag::Nnp, Marks::POSSESSIVE),
            (Brown, "pp$", Tag::PrpPoss, none),
            (Brown, "nil", Tag::Unknown, none),
            (TreeTagger, "VBD", Tag::Vbd, Marks::BE),
            (TreeTagger, "vvn", Tag::Vbn, none),
            (TreeTagger, "IN/that", Tag::In, none),
            (Claws5, "VVD-VVN", Tag::Vbd, none),
            (Claws5, "VBN", Tag::Vbn, Marks::BE),
            (Claws5, "PRP", Tag::In, none),
            (Claws7, "VBDZ", Tag::Vbd, Marks::BE),
            (Claws7, "II21", Tag::In, none),
            (Claws7, "vvn@_vvd", Tag::Vbn, none),
            (Claws7, "MD", Tag::Jj, none),
        ] {
            assert_eq!(tagset.read(text), Some((tag, marks)), "{tagset} {text}");
        }
    }

    #[test]
    fn a_tag_of_another_tagset_is_not_read() {
        for (tagset, text) in
            [(Penn, "VVD"), (Penn, "bedz"), (Brown, "NNP"), (Claws5, "VBDZ"), (Claws7, "AT0"), (Penn, "")]
        {
            assert_eq!(tagset.read(text), None, "{tagset} {text}");
        }
    }

    #[test]
    fn universal_features_give_the_verb_form() {
        for (features, tag) in [
            ("Mood=Ind|Tense=Past|VerbForm=Fin", Tag::Vbd),
            ("Tense=Past|VerbForm=Part", Tag::Vbn),
            ("Tense=Pres|VerbForm=Part", Tag::Vbg),
            ("Number=Sing|Person=3|Tense=Pres|VerbForm=Fin", Tag::Vbz),
            ("Number=Plur|Person=3|Tense=Pres|VerbForm=Fin", Tag::Vbp),
            ("VerbForm=Inf", Tag::Vb),
        ] {
            assert_eq!(universal("melt", "VERB", features), Some(tag), "{features}");
        }
        assert_eq!(universal("will", "AUX", "VerbForm=Fin"), Some(Tag::Md));
        assert_eq!(universal("his", "PRON", "Poss=Yes|PronType=Prs"), Some(Tag::PrpPoss));
        assert_eq!(universal("x", "_", "_"), None);
    }
}
