//! A sentence's words in a form that can be changed, for the few that need it.

use std::borrow::Cow;

use diathesis_sentence::{Marks, Morphology, Sentence, Tag, WordData};

/// How many words or dependents a search may pass, so that time is linear in a sentence's length.
pub(super) const REACH: usize = 40;

#[derive(Debug, Clone)]
pub(super) struct Draft<'a> {
    pub form: &'a str,
    pub lemma: Cow<'a, str>,
    pub relation: &'a str,
    pub tag: Tag,
    pub marks: Marks,
    /// In range and in no cycle.
    pub head: Option<usize>,
    pub morphology: Morphology<'a>,
}

impl Draft<'_> {
    pub fn is_one_of(&self, forms: &[&str]) -> bool {
        forms.iter().any(|form| form.eq_ignore_ascii_case(self.form))
    }
}

/// Lets `change` change the words of a sentence.
pub(super) fn revise<T>(sentence: &mut Sentence, change: impl FnOnce(&mut Vec<Draft<'_>>) -> T) -> T {
    let old = sentence.clone();
    let mut words = Vec::from_iter(old.words().map(|word| {
        let WordData { form, lemma, relation, tag, marks, .. } = word.data();
        Draft {
            form,
            lemma: lemma.into(),
            relation,
            tag,
            marks,
            head: word.head(),
            morphology: word.morphology(),
        }
    }));
    let outcome = change(&mut words);
    sentence.clear();
    sentence.id.clone_from(&old.id);
    sentence.metadata.clone_from(&old.metadata);
    for Draft { form, lemma, relation, tag, marks, head, morphology } in words {
        let head = head.map(|head| head as u32);
        sentence.push(WordData { form, lemma: &lemma, relation, tag, marks, head, morphology });
    }
    outcome
}

/// The dependents of each word, in order.
pub(super) fn dependents(words: &[Draft<'_>]) -> Vec<Vec<usize>> {
    let mut dependents = vec![Vec::new(); words.len()];
    for (index, word) in words.iter().enumerate() {
        if let Some(head) = word.head.filter(|&head| dependents[head].len() < 4 * REACH) {
            dependents[head].push(index);
        }
    }
    dependents
}

/// Removes words, and hangs their dependents on the nearest word above that stays.
pub(super) fn remove(words: &mut Vec<Draft<'_>>, removed: &[bool]) {
    let heads = Vec::from_iter(words.iter().map(|word| word.head));
    let mut kept = 0;
    let places = Vec::from_iter(removed.iter().map(|&is_removed| {
        kept += usize::from(!is_removed);
        (!is_removed).then(|| kept - 1)
    }));
    for word in words.iter_mut() {
        let above = std::iter::successors(word.head, |&head| heads[head]);
        word.head = above.take(REACH).find_map(|head| places[head]);
    }
    let mut removed = removed.iter();
    words.retain(|_| removed.next() == Some(&false));
}
