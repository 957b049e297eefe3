//! A cheap test for sentences that can hold one of some verbs. It errs only towards keeping them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use diathesis_sentence::lemma::{forms, lemma};
use diathesis_sentence::{Sentence, Tag, Word};
use rustc_hash::FxHashSet;

/// The forms of some verbs.
#[derive(Debug, Clone, Default)]
pub struct VerbFilter {
    /// The longest run of letters of each form, in lower case: *ordinate* for *co-ordinate*.
    runs: FxHashSet<String>,
    lemmas: FxHashSet<String>,
    has_dropped: Arc<AtomicBool>,
}

impl VerbFilter {
    /// A filter for these lemmas.
    pub fn new<S: AsRef<str>>(lemmas: impl IntoIterator<Item = S>) -> Self {
        let mut filter = Self::default();
        for lemma in lemmas {
            // The verb of *give up* is its first word.
            let verb = lemma.as_ref().split([' ', '_']).next().unwrap_or_default().to_lowercase();
            for form in forms(&verb).iter().chain([&verb]) {
                let Some(run) = runs(form).max_by_key(|run| run.len()) else { continue };
                filter.runs.insert(run.to_owned());
                // *Meltin'*, and *don't* before it is tokenised.
                filter.runs.insert(
                    run.strip_suffix("ing").map_or_else(|| format!("{run}n"), |stem| format!("{stem}in")),
                );
            }
            filter.lemmas.insert(verb);
        }
        filter
    }

    /// Whether a sentence can hold one of the verbs. Any sentence of another language can.
    pub fn keeps(&self, sentence: &Sentence) -> bool {
        // The forms are English ones.
        if !sentence.is_english() {
            return true;
        }
        let mut lower = String::new();
        let mut holds = |text: &str| runs(text).any(|run| self.lists(run, &mut lower));
        let keeps = sentence.words().any(|word| holds(word.form()) || word.lemma().is_some_and(&mut holds))
            || sentence.words().any(|word| self.is_misspelt(word));
        // Threads that only read the flag do not contend for it.
        if !keeps && !self.has_dropped() {
            self.has_dropped.store(true, Ordering::Relaxed);
        }
        keeps
    }

    /// Whether it or a clone has turned a sentence down. That sentence was English.
    pub fn has_dropped(&self) -> bool {
        self.has_dropped.load(Ordering::Relaxed)
    }

    /// Whether the word counts for one of the verbs without being among its forms, as *jumpped* does.
    fn is_misspelt(&self, word: Word<'_>) -> bool {
        let is_listed = |form: &str, tag| self.lemmas.contains(&*lemma(form, tag));
        match word.tag() {
            Tag::Unknown => runs(word.form()).any(|run| is_listed(run, Tag::Vbg)),
            tag if tag.is_verb() => {
                is_listed(word.form(), tag)
                    || word.marks().verb().is_some_and(|verb| self.lemmas.contains(verb))
            }
            _ => false,
        }
    }

    fn lists(&self, run: &str, lower: &mut String) -> bool {
        if run.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return self.runs.contains(run);
        }
        lower.clear();
        lower.extend(run.chars().flat_map(char::to_lowercase));
        self.runs.contains(lower)
    }
}

fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphabetic()).filter(|run| !run.is_empty())
}
