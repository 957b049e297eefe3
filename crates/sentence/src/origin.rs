//! Who made a parse.

use serde::{Deserialize, Serialize};

/// Who made a sentence's parse. The rules believe a person, and mend the mistakes that a parser is known for.
///
/// Stored files hold the position of a variant, so new variants go at the end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Origin {
    /// A treebank's annotator. A sentence without a parse has this origin too.
    #[default]
    Person,
    /// One of spaCy's English models, or another parser with their labels.
    Spacy,
    /// The built-in parser.
    BuiltIn,
    /// Any other parser.
    OtherParser,
}

impl Origin {
    /// The name in a comment of CoNLL-U.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Person => "person",
            Self::Spacy => "spacy",
            Self::BuiltIn => "built-in",
            Self::OtherParser => "other-parser",
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        [Self::Person, Self::Spacy, Self::BuiltIn, Self::OtherParser]
            .into_iter()
            .find(|origin| origin.name() == name)
    }

    /// [`Self::Spacy`] for a parse that does not say who made it, if it has labels that only spaCy writes.
    pub fn of_labels<'a>(mut labels: impl Iterator<Item = &'a str>) -> Option<Self> {
        labels.any(|label| matches!(label, "ROOT" | "relcl" | "dative" | "oprd")).then_some(Self::Spacy)
    }
}
