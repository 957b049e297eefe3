//! A few example sentences for each verb.

use std::collections::BTreeMap;

use diathesis_sentence::{Marks, Sentence};
use diathesis_tuples::valency::{VerbUse, Voice};

use super::concordance::sentence_name;
use super::counter::{Counter, Seen};
use super::draw::Draw;
use super::token::Token;

const CONSTRUCTIONS: [&str; 3] = ["intransitive", "transitive", "passive"];
/// The words shown on each side of the verb.
const WIDTH: usize = 20;

diathesis_table::record! {
    /// A sentence that shows one use of a verb. Offsets count the bytes of `text`; ends are exclusive.
    Example("verb-examples", 1) {
        /// The lemma.
        verb: String,
        /// `intransitive`, `transitive` or `passive`.
        construction: String,
        /// The file and the sentence's name or line.
        source: String,
        /// The sentence, cut short if it is long.
        text: String,
        /// Where the verb starts.
        verb_start: usize,
        /// Where it ends.
        verb_end: usize,
        /// Where the subject's head starts.
        subject_start: Option<usize>,
        /// Where it ends.
        subject_end: Option<usize>,
        /// Where the object's head starts.
        object_start: Option<usize>,
        /// Where it ends.
        object_end: Option<usize>,
    }
}

#[derive(Debug)]
struct Candidate {
    /// Whether it makes a poor example, then its random number. The lowest wins.
    rank: (bool, u64),
    source: u64,
    example: Example,
}

type Slots = [Option<Box<Candidate>>; CONSTRUCTIONS.len()];

/// Draws one sentence for each verb and construction, preferring short ones with a subject.
#[derive(Debug)]
pub struct Examples {
    draw: Draw,
    /// By group, then by verb.
    best: BTreeMap<String, BTreeMap<String, Slots>>,
}

impl Examples {
    /// No examples yet.
    pub fn new(seed: u64) -> Self {
        Self { draw: Draw::new(seed, "verb examples"), best: BTreeMap::new() }
    }

    /// Offers sentences, in any order.
    pub fn add(&mut self, counter: &Counter, sentences: &[Sentence]) {
        self.add_grouped(counter, sentences, |_| "");
    }

    /// Offers sentences to draw from for each group. `group_of` names the group of a sentence.
    pub fn add_grouped<'s, Name: AsRef<str>>(
        &mut self,
        counter: &Counter,
        sentences: &'s [Sentence],
        mut group_of: impl FnMut(&'s Sentence) -> Name,
    ) {
        for sentence in sentences {
            let group = group_of(sentence);
            counter.visit(sentence, &mut Seen::default(), |token| self.offer(group.as_ref(), token));
        }
    }

    fn offer(&mut self, group: &str, token: &Token<'_, '_>) {
        let (sentence, tuple) = (token.sentence, token.verb);
        let slot = match tuple.voice {
            Voice::Active => usize::from(token.is_transitive()),
            Voice::Bare if !token.is_passive() => return,
            Voice::Passive | Voice::Bare => 2,
        };
        let is_poor =
            !(5..=WIDTH).contains(&sentence.len()) || tuple.subject().is_none() || !tuple.is_verbal();
        let rank = (is_poor, self.draw.number(sentence.place, tuple.index));
        let best = self.best.get(group).and_then(|verbs| verbs.get(token.row)?[slot].as_ref());
        if best.is_none_or(|best| rank < best.rank) {
            let example = example(sentence, token.row, CONSTRUCTIONS[slot], tuple);
            self.best.entry(group.to_owned()).or_default().entry(token.row.to_owned()).or_default()[slot] =
                Some(Box::new(Candidate { rank, source: sentence.place.source, example }));
        }
    }

    /// Offers the examples drawn from other sentences with the same seed.
    pub fn merge(&mut self, other: Self) {
        for (group, verbs) in other.best {
            let best = self.best.entry(group).or_default();
            for (verb, theirs) in verbs {
                for (ours, theirs) in best.entry(verb).or_default().iter_mut().zip(theirs) {
                    *ours = ours.take().into_iter().chain(theirs).min_by_key(|candidate| candidate.rank);
                }
            }
        }
    }

    /// The examples, by verb. `file_of` names a source.
    pub fn rows(self, file_of: &dyn Fn(u64) -> String) -> Vec<Example> {
        self.grouped_rows(file_of).into_iter().flat_map(|(_, examples)| examples).collect()
    }

    /// Each group's name and its examples, by name. `file_of` names a source.
    pub fn grouped_rows(self, file_of: &dyn Fn(u64) -> String) -> Vec<(String, Vec<Example>)> {
        let named = |candidate: Box<Candidate>| Example {
            source: format!("{}: {}", file_of(candidate.source), candidate.example.source),
            ..candidate.example
        };
        let examples =
            |verbs: BTreeMap<_, Slots>| verbs.into_values().flatten().flatten().map(named).collect();
        self.best.into_iter().map(|(group, verbs)| (group, examples(verbs))).collect()
    }
}

fn example(sentence: &Sentence, verb: &str, construction: &str, tuple: &VerbUse<'_>) -> Example {
    let (start, end) = (tuple.index.saturating_sub(WIDTH), tuple.index + WIDTH + 1);
    let mut text = String::from(if start > 0 { "… " } else { "" });
    let mut spans = Vec::new();
    for word in (start..end).map_while(|index| sentence.word(index)) {
        spans.push((text.len(), text.len() + word.form().len()));
        text.push_str(word.form());
        if word.index() + 1 < sentence.len() && !word.marks().contains(Marks::NO_SPACE_AFTER) {
            text.push(' ');
        }
    }
    text.extend((end < sentence.len()).then_some('…'));
    let span = |index: usize| spans.get(index.checked_sub(start)?).copied();
    let (verb_start, verb_end) = span(tuple.index).unwrap_or_default();
    let (subject_start, subject_end) = tuple.subject().and_then(|head| span(head.head)).unzip();
    let (object_start, object_end) = tuple.object().and_then(|head| span(head.head)).unzip();
    Example {
        verb: verb.to_owned(),
        construction: construction.to_owned(),
        source: sentence_name(sentence),
        text,
        verb_start,
        verb_end,
        subject_start,
        subject_end,
        object_start,
        object_end,
    }
}
