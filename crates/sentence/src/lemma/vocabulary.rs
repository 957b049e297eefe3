//! The verbs whose forms are looked up, not guessed.
//!
//! `irregular.txt` gives a lemma and its irregular forms on each line. `verbs.txt` lists regular verbs
//! for which the spelling rules would guess wrongly, or must not.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::spelling;
use crate::Tag;

const IRREGULAR: &str = include_str!("irregular.txt");
const REGULAR: &str = include_str!("verbs.txt");

pub(super) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::new);

/// What a string can be: a lemma, an inflected form, or both, as *saw* is.
#[derive(Default)]
struct Entry {
    base: Option<&'static str>,
    form_of: Option<&'static str>,
}

pub(super) struct Vocabulary {
    entries: FxHashMap<String, Entry>,
    irregular: FxHashMap<&'static str, &'static str>,
}

impl Vocabulary {
    fn new() -> Self {
        let irregular: Vec<_> = IRREGULAR.lines().filter_map(|line| line.split_once(' ')).collect();
        let mut entries = FxHashMap::<String, Entry>::default();
        // The first claim on a form wins, so *singed* is of *singe* and *hoped* of *hope*.
        for &(lemma, forms) in &irregular {
            for form in forms.split(' ') {
                entries.entry(form.to_owned()).or_default().form_of.get_or_insert(lemma);
            }
        }
        let mut lemmas: Vec<_> = irregular.iter().map(|&(lemma, _)| lemma).collect();
        lemmas.extend(REGULAR.split_whitespace());
        lemmas.sort_by_key(|lemma| !lemma.ends_with('e'));
        for lemma in lemmas {
            entries.entry(lemma.to_owned()).or_default().base = Some(lemma);
            for form in spelling::inflect(lemma) {
                // These are no forms of *be*, *see* and *fee*, though *lied* is one of *lie*.
                if !matches!(form.as_str(), "bed" | "seed" | "feed") {
                    entries.entry(form).or_default().form_of.get_or_insert(lemma);
                }
            }
        }
        Self { entries, irregular: irregular.into_iter().collect() }
    }

    /// The lemma of a lower-case form, if it belongs to a listed verb.
    #[inline]
    pub(super) fn lemma(&self, form: &str, tag: Tag) -> Option<&'static str> {
        let entry = self.entries.get(form)?;
        if matches!(tag, Tag::Vbd | Tag::Vbn) {
            entry.form_of.or(entry.base)
        } else {
            entry.base.or(entry.form_of)
        }
    }

    pub(super) fn has(&self, lemma: &str) -> bool {
        self.entries.get(lemma).is_some_and(|entry| entry.base.is_some())
    }

    pub(super) fn irregular_forms(&self, lemma: &str) -> impl Iterator<Item = &'static str> + use<> {
        self.irregular.get(lemma).copied().into_iter().flat_map(|forms| forms.split(' '))
    }
}
