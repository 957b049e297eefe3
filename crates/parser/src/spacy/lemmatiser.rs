//! The ways in which a pipeline finds lemmas.

mod edit_trees;
mod english;
mod romance;

pub(super) use edit_trees::EditTrees;
pub(super) use english::English;
pub(super) use romance::Romance;

use crate::characters::set_lower_case;

pub(super) enum Lemmatiser {
    None,
    EditTrees(EditTrees),
    English(English),
    French(Romance),
    Spanish(Romance),
    Lookup(Romance),
}

/// What a lemma depends on.
#[derive(Clone, Copy)]
pub(super) struct Tagged<'a> {
    pub form: &'a str,
    pub upos: &'a str,
    pub features: &'a str,
    /// The edit tree that the network chose.
    pub tree: usize,
}

impl Lemmatiser {
    /// Appends a word's lemma to `output`. `lower` is memory to work in.
    pub fn write_lemma(&self, word: Tagged<'_>, lower: &mut String, output: &mut String) {
        let Tagged { form, upos, features, tree } = word;
        set_lower_case(lower, form);
        match self {
            Self::None => {}
            Self::EditTrees(trees) => trees.write_lemma(tree, form, output),
            Self::English(rules) => rules.write_lemma(form, lower, upos, features, output),
            Self::French(rules) => output.push_str(&rules.french(form, lower, upos)),
            Self::Spanish(rules) => output.push_str(&rules.spanish(form, lower, upos, features)),
            Self::Lookup(table) => output.push_str(table.looked_up(form)),
        }
    }
}
