//! A few example sentences for each verb.

use std::collections::BTreeMap;

use diathesis_sentence::{Marks, Sentence};
use diathesis_tuples::verbs::{Tuple, Uses, Voice};

use super::concordance::sentence_name;
use super::draw::Draw;
use super::facts::Facts;
use super::{Counter, Seen};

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

/// Draws one sentence for each verb and construction, preferring short ones with a subject.
#[derive(Debug)]
pub struct Examples {
    draw: Draw,
    best: BTreeMap<String, [Option<Candidate>; CONSTRUCTIONS.len()]>,
}

impl Examples {
    /// No examples yet.
    pub fn new(seed: u64) -> Self {
        Self { draw: Draw::new(seed, "verb examples"), best: BTreeMap::new() }
    }

    /// Offers sentences, in any order.
    pub fn add(&mut self, counter: &Counter, sentences: &[Sentence]) {
        for sentence in sentences {
            counter.each_token(sentence, &mut Seen::default(), |verb, tuple, facts| {
                let slot = match tuple.voice {
                    Voice::Active => usize::from(facts.contains(Facts::TRANSITIVE)),
                    Voice::Bare if !facts.contains(Facts::PASSIVE) => return,
                    Voice::Passive | Voice::Bare => 2,
                };
                let is_poor = !(5..=WIDTH).contains(&sentence.len())
                    || tuple.subject.is_none()
                    || tuple.uses.contains(Uses::ADJECTIVAL);
                let rank = (is_poor, self.draw.number(sentence.place, tuple.index));
                if self
                    .best
                    .get(verb)
                    .and_then(|slots| slots[slot].as_ref())
                    .is_none_or(|best| rank < best.rank)
                {
                    let example = example(sentence, verb, CONSTRUCTIONS[slot], tuple);
                    self.best.entry(verb.to_owned()).or_default()[slot] =
                        Some(Candidate { rank, source: sentence.place.source, example });
                }
            });
        }
    }

    /// Offers the examples drawn from other sentences with the same seed.
    pub fn merge(&mut self, other: Self) {
        for (verb, theirs) in other.best {
            for (ours, theirs) in self.best.entry(verb).or_default().iter_mut().zip(theirs) {
                *ours = ours.take().into_iter().chain(theirs).min_by_key(|candidate| candidate.rank);
            }
        }
    }

    /// The examples, by verb. `file_of` names a source.
    pub fn rows(self, file_of: &dyn Fn(u64) -> String) -> Vec<Example> {
        let named = |Candidate { source, example, .. }| Example {
            source: format!("{}: {}", file_of(source), example.source),
            ..example
        };
        self.best.into_values().flatten().flatten().map(named).collect()
    }
}

fn example(sentence: &Sentence, verb: &str, construction: &str, tuple: &Tuple<'_>) -> Example {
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
    let (subject_start, subject_end) = tuple.subject.and_then(|own| span(own.index)).unzip();
    let (object_start, object_end) = tuple.object.and_then(|own| span(own.index)).unzip();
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
