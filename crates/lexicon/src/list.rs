//! The verb list.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// A verb to study.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verb {
    /// The base form, in lower case.
    pub lemma: String,
    /// Its class, if the list gives one.
    pub class: Option<String>,
    /// The further spellings and forms that the list gives it, in lower case.
    #[serde(default)]
    pub forms: Vec<String>,
}

impl Verb {
    /// A verb with no forms but the regular ones.
    pub fn new(lemma: String, class: Option<String>) -> Self {
        Self { lemma, class, forms: Vec::new() }
    }
}

/// Distinct verbs, in the order in which they were listed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct VerbList {
    verbs: Vec<Verb>,
}

impl VerbList {
    /// The 59 verbs of Merlo and Stevenson (2001, Table 5): `unergative`, `unaccusative`, `object-drop`.
    ///
    /// ```
    /// let verbs = diathesis_lexicon::VerbList::builtin();
    /// assert_eq!((verbs.len(), verbs.class_of("melt")), (59, Some("unaccusative")));
    /// ```
    pub fn builtin() -> Self {
        Self::embedded(include_str!("verbs.csv"))
    }

    /// 135 other verbs in the same classes, drawn from VerbNet by rule, on which to choose features.
    pub fn development() -> Self {
        Self::embedded(include_str!("development.csv"))
    }

    /// 205 other verbs that are typical of the same classes. They are model-labelled, and serve to choose features.
    pub fn typical() -> Self {
        Self::embedded(include_str!("typical.csv"))
    }

    /// 12 verbs of each of 17 VerbNet classes, drawn by rule.
    pub fn verbnet_classes() -> Self {
        Self::embedded(include_str!("verbnet_classes.csv"))
    }

    /// 8 verbs of each of 20 other VerbNet classes, drawn by the same rule, on which to choose features.
    pub fn verbnet_development() -> Self {
        Self::embedded(include_str!("verbnet_development.csv"))
    }

    fn embedded(table: &str) -> Self {
        let rows = table.lines().skip(1).filter_map(|line| line.split_once(','));
        rows.map(|(lemma, class)| Verb::new(lemma.into(), Some(class.into()))).collect()
    }

    /// The verbs in order.
    pub fn verbs(&self) -> &[Verb] {
        &self.verbs
    }

    /// The lemmas in order.
    pub fn lemmas(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.verbs.iter().map(|verb| verb.lemma.as_str())
    }

    /// The entry of a lemma. This is a linear search: build a set to test every token of a corpus.
    pub fn get(&self, lemma: &str) -> Option<&Verb> {
        self.verbs.iter().find(|verb| verb.lemma == lemma)
    }

    /// The class of a lemma, if it is listed with one.
    pub fn class_of(&self, lemma: &str) -> Option<&str> {
        self.get(lemma)?.class.as_deref()
    }

    /// The distinct classes, in order of first mention.
    pub fn classes(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        self.verbs.iter().filter_map(|verb| verb.class.as_deref()).filter(|c| seen.insert(*c)).collect()
    }

    /// The number of verbs.
    pub fn len(&self) -> usize {
        self.verbs.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.verbs.is_empty()
    }
}

/// Of verbs with the same lemma, the first is kept.
impl FromIterator<Verb> for VerbList {
    fn from_iter<I: IntoIterator<Item = Verb>>(verbs: I) -> Self {
        let mut seen = BTreeSet::new();
        Self { verbs: verbs.into_iter().filter(|verb| seen.insert(verb.lemma.clone())).collect() }
    }
}
