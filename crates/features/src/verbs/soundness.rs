//! A check on the result: whether what was read looks like sentences that the rules can count.

use std::fmt;
use std::ops::AddAssign;

use diathesis_sentence::lemma::lower_case;
use diathesis_sentence::{Sentence, Tag};
use diathesis_tuples::valency::{Rules, each_outline};

/// A batch is looked at until it has shown so many words and so many objects.
const SAMPLED_WORDS: u64 = 200;
const SAMPLED_OBJECTS: u64 = 10;

/// Counts from the start of each batch of sentences, which show a misread corpus.
///
/// Sum them over the batches, and show the user the [`doubts`](Self::doubts).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Soundness {
    words: u64,
    untagged: u64,
    english: u64,
    common: u64,
    verbs: u64,
    objects: u64,
    not_english: u64,
    /// Of all the sentences that are not English: their verbs, those without a lemma, and the signs of a passive.
    foreign_verbs: u64,
    without_lemma: u64,
    passive_signs: u64,
}

/// A sign that a corpus was misread. It displays as a warning, with the likely cause.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// There is no verb, or less than one in 100 words.
    NoVerbs,
    /// Of ten verbs or more, under one in 20 has an object.
    NoObjects,
    /// Most words have no known tag.
    UnknownTags,
    /// Of 50 words or more, under one in ten is among the commonest English words. In prose it is one in three.
    UnknownWords,
    /// Most verbs of another language have no lemma.
    NoLemmas,
    /// Among 100 verbs or more of another language, no feature or relation marks a passive.
    NoPassives,
}

impl Soundness {
    /// Looks at annotated sentences, whichever verbs are wanted of them.
    pub fn of(sentences: &[Sentence]) -> Self {
        let mut counts = Self::default();
        sentences
            .iter()
            .filter(|sentence| !sentence.is_english())
            .for_each(|sentence| counts.add_foreign(sentence));
        for sentence in sentences {
            if counts.words >= SAMPLED_WORDS && counts.objects >= SAMPLED_OBJECTS {
                break;
            }
            counts.add(sentence);
        }
        counts
    }

    fn add_foreign(&mut self, sentence: &Sentence) {
        self.not_english += 1;
        for word in sentence.words() {
            let is_verb = word.tag().is_verb();
            self.foreign_verbs += u64::from(is_verb);
            self.without_lemma += u64::from(is_verb && word.lemma().is_none());
            self.passive_signs += u64::from(
                word.relation().ends_with("pass") || (is_verb && word.morphology().features.contains("Pass")),
            );
        }
    }

    fn add(&mut self, sentence: &Sentence) {
        for word in sentence.words().filter(|word| word.form().contains(char::is_alphabetic)) {
            self.words += 1;
            self.untagged += u64::from(word.tag() == Tag::Unknown);
            self.english += u64::from(sentence.is_english());
            self.common += u64::from(sentence.is_english() && is_common(&lower_case(word.form())));
        }
        each_outline(
            sentence,
            Rules::best_for(sentence),
            |_| true,
            |tuple| {
                self.verbs += 1;
                self.objects += u64::from(tuple.has_object());
            },
        );
    }

    /// How many of all the sentences are not English. Their tokens have no `vbd` and no `pro`, and only the
    /// syntax rules for dependencies find them.
    pub fn not_english(&self) -> u64 {
        self.not_english
    }

    /// What looks wrong; nothing for a sound corpus, or for no sentences at all.
    pub fn doubts(&self) -> Vec<Doubt> {
        let signs = [
            (Doubt::UnknownTags, self.untagged * 2 > self.words),
            (Doubt::UnknownWords, self.english >= 50 && self.common * 10 < self.english),
            (Doubt::NoVerbs, self.verbs * 100 < self.words),
            (Doubt::NoObjects, self.verbs >= 10 && self.objects * 20 < self.verbs),
            (Doubt::NoLemmas, self.without_lemma * 2 > self.foreign_verbs),
            (Doubt::NoPassives, self.foreign_verbs >= 100 && self.passive_signs == 0),
        ];
        signs.into_iter().filter_map(|(doubt, holds)| holds.then_some(doubt)).collect()
    }
}

impl AddAssign for Soundness {
    fn add_assign(&mut self, other: Self) {
        self.words += other.words;
        self.untagged += other.untagged;
        self.english += other.english;
        self.common += other.common;
        self.not_english += other.not_english;
        self.foreign_verbs += other.foreign_verbs;
        self.without_lemma += other.without_lemma;
        self.passive_signs += other.passive_signs;
        self.verbs += other.verbs;
        self.objects += other.objects;
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoVerbs => "the corpus has no verbs, or hardly any; `diathesis check` shows how it was read",
            Self::NoObjects => {
                "no verb has an object, or hardly any, so transitivity is probably wrong; the corpus's parse or \
                 tags may be of a scheme that the rules do not know"
            }
            Self::UnknownTags => {
                "most words have an unknown tag, so verbs may be missing; `diathesis check` shows the tagset that \
                 was assumed, and --tagset sets another"
            }
            Self::UnknownWords => {
                "most words are unknown as English; the text may be in another language or encoding, or be no \
                 prose, and its counts would then mean nothing"
            }
            Self::NoLemmas => {
                "most verbs have no lemma, and only English is lemmatised, so each form of a verb has its own row; \
                 fill the treebank's column LEMMA"
            }
            Self::NoPassives => {
                "no `Voice=Pass` and no relation such as `aux:pass` marks a passive in this treebank, so its passives \
                 count as active, and most of them as intransitive"
            }
        })
    }
}

#[rustfmt::skip]
fn is_common(word: &str) -> bool {
    matches!(word,
        "the" | "of" | "and" | "to" | "a" | "in" | "that" | "is" | "was" | "it" | "for" | "he" | "she" | "with"
        | "as" | "his" | "her" | "on" | "be" | "at" | "by" | "i" | "you" | "we" | "they" | "this" | "had" | "has"
        | "have" | "not" | "n't" | "'s" | "are" | "were" | "but" | "from" | "or" | "which" | "what" | "my" | "our"
        | "your" | "their" | "its" | "him" | "them" | "would" | "can" | "did" | "there" | "been" | "who" | "up"
    )
}
