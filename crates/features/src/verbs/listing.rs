//! The listed verbs, and which of them a token counts for.

use std::collections::BTreeSet;

use diathesis_sentence::Tag;
use diathesis_sentence::lemma::{lemma, lower_case};
use diathesis_tuples::valency::VerbUse;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::spellings::standard_name;

/// A verb to count.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ListedVerb {
    /// The name of its row. A verb and a particle, as in `pick up`, are counted apart from the verb alone.
    pub name: String,
    /// Its class, if it has one.
    pub class: Option<String>,
    /// Further spellings and forms that count for it.
    pub forms: Vec<String>,
}

impl From<String> for ListedVerb {
    fn from(name: String) -> Self {
        Self { name, ..Self::default() }
    }
}

impl ListedVerb {
    fn lemma(&self) -> &str {
        self.name.split(' ').next().unwrap_or_default()
    }
}

#[derive(Debug, Clone)]
pub(super) struct Listing {
    pub verbs: Vec<ListedVerb>,
    /// Each row by its standard name.
    rows: FxHashMap<String, String>,
    /// The listed lemma of each standard spelling and added form.
    lemmas: FxHashMap<String, String>,
    /// The lemmas that a token of an added form may have been given.
    guessed: FxHashSet<String>,
}

impl Listing {
    /// Of two spellings of one verb, the first is kept.
    pub fn new(mut verbs: Vec<ListedVerb>) -> Self {
        let (mut rows, mut lemmas, mut guessed) =
            (FxHashMap::default(), FxHashMap::default(), FxHashSet::default());
        verbs.retain(|verb| {
            *rows.entry(standard_name(&verb.name).into_owned()).or_insert(verb.name.clone()) == verb.name
        });
        let own = verbs.iter().map(|verb| (verb.lemma(), verb));
        let added = verbs.iter().flat_map(|verb| verb.forms.iter().map(move |form| (form.as_str(), verb)));
        for (word, verb) in own.chain(added.clone()) {
            lemmas.entry(standard_name(word).into_owned()).or_insert(verb.lemma().to_owned());
        }
        guessed.extend(
            added.flat_map(|(form, _)| [Tag::Vbd, Tag::Vbg].map(|tag| lemma(form, tag).into_owned())),
        );
        Self { verbs, rows, lemmas, guessed }
    }

    /// The distinct lemmas, without particles, and the added forms, in alphabetical order.
    pub fn lemmas(&self) -> Vec<String> {
        let added = self.verbs.iter().flat_map(|verb| &verb.forms).cloned();
        BTreeSet::from_iter(self.lemmas.values().cloned().chain(added)).into_iter().collect()
    }

    /// The list's spelling of a lemma.
    pub fn spelling(&self, lemma: &str) -> Option<&str> {
        self.lemmas.get(&*standard_name(lemma)).map(String::as_str)
    }

    /// Whether a token with this lemma may count.
    pub fn wants(&self, lemma: &str) -> bool {
        self.spelling(lemma).is_some() || self.guessed.contains(lemma)
    }

    /// The listed lemma that a token counts for. Its own lemma comes first: *saw* may be a form of *see*.
    pub fn lemma_of(&self, verb: &VerbUse<'_>) -> Option<&str> {
        let is_added = |form: &str, lemma: &str| {
            self.verbs
                .iter()
                .any(|verb| verb.lemma() == lemma && verb.forms.iter().any(|added| added == form))
        };
        self.spelling(&verb.lemma).or_else(|| {
            let form = lower_case(verb.form);
            self.spelling(&form).filter(|lemma| is_added(&form, lemma))
        })
    }

    /// The list's name for a row.
    pub fn row(&self, name: &str) -> Option<&str> {
        self.rows.get(&*standard_name(name)).map(String::as_str)
    }
}
