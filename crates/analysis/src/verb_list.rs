//! The verbs that a question is about.

use std::collections::BTreeSet;

use diathesis_features::verbs::ListedVerb;
use diathesis_lexicon::{Verb, VerbList as Verbs, VerbNet, read_verb_list, read_verb_list_as_typed};
use diathesis_sentence::Tag;
use diathesis_sentence::lemma::{lemma, standard};
use diathesis_tuples::valency::known_verbs;
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::error::Result;
use crate::locate::VERBNET;

/// A list of verbs, with their classes if it gives any.
///
/// A list that has a name is read for each question, so that the notes on how it was read reach the answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct VerbList(Source);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "the name of a verb list, or a list of verbs")]
enum Source {
    Named(String),
    Lemmas(Vec<String>),
    /// Lemmas of any language.
    AsTyped(Vec<String>),
}

impl VerbList {
    /// A text, CSV, TSV or xlsx file; `builtin`, for the paper's 59 verbs; or `verbnet:CLASSES`.
    ///
    /// # Errors
    /// If the list cannot be read, or is ambiguous.
    pub fn read(name: impl Into<String>) -> Result<Self> {
        let list = Self::named(name);
        list.resolve(&Context::default()).map(|_| list)
    }

    /// As [`VerbList::read`], but a fault shows only when the list is used.
    pub fn named(name: impl Into<String>) -> Self {
        Self(Source::Named(name.into()))
    }

    /// These verbs, each a lemma or a lemma and a particle.
    pub fn of(verbs: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self(Source::Lemmas(verbs.into_iter().map(|verb| verb.as_ref().to_owned()).collect()))
    }

    pub(crate) fn as_typed(lemmas: impl IntoIterator<Item = String>) -> Self {
        Self(Source::AsTyped(lemmas.into_iter().collect()))
    }

    /// The file or other name, if it has one.
    pub fn name(&self) -> Option<&str> {
        match &self.0 {
            Source::Named(name) => Some(name),
            Source::Lemmas(_) | Source::AsTyped(_) => None,
        }
    }

    /// The verbs. Notes on how they were read go to `context`.
    ///
    /// # Errors
    /// If the list cannot be read, or is ambiguous.
    pub fn resolve(&self, context: &Context) -> Result<Verbs> {
        self.resolve_for(context, || true)
    }

    /// Outside English an entry stands as it was typed: German *fallen* is no participle of *fall*.
    pub(crate) fn resolve_for(&self, context: &Context, is_english: impl FnOnce() -> bool) -> Result<Verbs> {
        let name = match &self.0 {
            Source::Named(name) => name,
            Source::AsTyped(lemmas) => {
                return Ok(lemmas.iter().map(|lemma| Verb::new(lemma.clone(), None)).collect());
            }
            Source::Lemmas(verbs) => {
                let typed: Vec<_> = verbs.iter().map(|verb| verb.trim().to_lowercase()).collect();
                let lemmas: Vec<_> = typed.iter().map(|verb| lemma(verb, Tag::Vb).into_owned()).collect();
                let chosen = if lemmas == typed || is_english() { lemmas } else { typed };
                return Ok(chosen.into_iter().map(|lemma| Verb::new(lemma, None)).collect());
            }
        };
        let listed = match name.strip_prefix("verbnet:") {
            Some(classes) => VerbNet::open(&context.locate(VERBNET)?.path)?.verb_list(classes)?,
            None if name == "builtin" => return Ok(Verbs::builtin()),
            None if name == "builtin:development" => return Ok(Verbs::development()),
            None if name == "builtin:typical" => return Ok(Verbs::typical()),
            None if name == "builtin:paper-and-typical" => {
                return Ok(Verbs::builtin()
                    .verbs()
                    .iter()
                    .chain(Verbs::typical().verbs())
                    .cloned()
                    .collect());
            }
            None if name == "builtin:lexicon" => {
                let lemmas = BTreeSet::from_iter(
                    known_verbs().map(|verb| standard(lemma(verb, Tag::Vb)).into_owned()),
                );
                return Ok(lemmas.into_iter().map(|lemma| Verb::new(lemma, None)).collect());
            }
            None if name == "builtin:verbnet" => return Ok(Verbs::verbnet_classes()),
            None if name == "builtin:verbnet-development" => return Ok(Verbs::verbnet_development()),
            None if is_english() => read_verb_list(&context.locate(name)?.path)?,
            None => read_verb_list_as_typed(&context.locate(name)?.path)?,
        };
        listed.notes.iter().for_each(|remark| context.note(format!("{name}: {remark}")));
        Ok(listed.verbs)
    }
}

/// The verbs as a counter takes them.
pub fn listed(verbs: &Verbs) -> Vec<ListedVerb> {
    let listed = |Verb { lemma, class, forms }| ListedVerb { name: lemma, class, forms };
    verbs.verbs().iter().cloned().map(listed).collect()
}
