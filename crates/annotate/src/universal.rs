//! Brings what spaCy's model for a language says to plain Universal Dependencies.
//!
//! The knowledge is in `universal/tables`. For each language, `CODE.txt` holds rules that rewrite a tree, as
//! [`rules`] describes them, and `CODE-verbs.txt` leads from a verb's form to its lemma, as [`lemmas`] describes.
//! The rules of `common.txt` come after each language's own.

mod conditions;
mod lemmas;
mod rules;
mod table;
mod tree;

use std::sync::OnceLock;

use diathesis_sentence::Language;

use self::lemmas::{Lemmas, Rank};
use self::rules::Rule;
use self::tree::Tree;
use crate::answer::Row;

macro_rules! tables {
    ($code:literal) => {
        [
            concat!(
                include_str!(concat!("universal/tables/", $code, ".txt")),
                include_str!("universal/tables/common.txt")
            ),
            include_str!(concat!("universal/tables/", $code, "-verbs.txt")),
        ]
    };
}

/// One language's tables.
pub(crate) struct Conversion {
    rules: Vec<Rule>,
    lemmas: Lemmas,
}

impl Conversion {
    /// The conversion for the language with some code, if it has one. An error quotes a line that cannot be read.
    pub fn of(code: &str) -> Result<Option<&'static Self>, String> {
        static READ: [OnceLock<Result<Conversion, String>>; Language::ALL.len()] =
            [const { OnceLock::new() }; _];
        let language = Language::named(code).unwrap_or_default();
        let [rules, verbs] = match language {
            Language::English => return Ok(None),
            Language::German => tables!("de"),
            Language::Spanish => tables!("es"),
            Language::French => tables!("fr"),
            Language::Italian => tables!("it"),
            Language::Dutch => tables!("nl"),
            Language::Portuguese => tables!("pt"),
            Language::Swedish => tables!("sv"),
        };
        let read = || Ok(Self { rules: rules::read(rules)?, lemmas: Lemmas::read(verbs)? });
        READ[language as usize].get_or_init(read).as_ref().map(Some).map_err(Clone::clone)
    }

    /// Rewrites an [answer](crate::answer). Clitics become words of their own if it `may_split` tokens.
    pub fn apply(&self, answer: &[Row<'_>], may_split: bool, rank: Rank<'_>) -> String {
        let mut tree = Tree::of(answer, may_split);
        for rule in &self.rules {
            rule.apply(&mut tree, &|tree, word| self.lemmas.mended(tree, word, rank));
        }
        tree.answer()
    }
}

#[cfg(test)]
mod tests;
