//! The complements that each verb can take.

use std::sync::{LazyLock, OnceLock};

use diathesis_sentence::Remembered;
use diathesis_sentence::lemma::standard;
use rustc_hash::FxHashMap;

use super::lines;
use crate::valency::word_set::{WordSet, any_of, key};

bitflags::bitflags! {
    /// Kinds of complement, as `verbs.txt` names them.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(in crate::valency) struct Frames: u32 {
        /// Two objects.
        const NP_NP = 1;
        /// Two objects, or an object and *to*.
        const DATIVE = 1 << 1;
        /// Two objects, or an object and *for*.
        const FOR = 1 << 2;
        const PRED = 1 << 3;
        const NP_PRED = 1 << 4;
        const THAT = 1 << 5;
        const NP_THAT = 1 << 6;
        const WH = 1 << 7;
        const QUOTE = 1 << 8;
        const TO = 1 << 9;
        const NP_TO = 1 << 10;
        const ING = 1 << 11;
        const NP_ING = 1 << 12;
        /// A phrase of source, path or goal.
        const PATH = 1 << 13;
        /// A phrase of place.
        const PLACE = 1 << 14;
    }
}

/// A verb's entry. That of an unknown verb is empty.
#[derive(Debug, Default)]
pub(in crate::valency) struct Verb {
    frames: Frames,
    /// The frames of its common senses.
    usual: Frames,
    /// In tenths, how often it has an object.
    transitivity: Option<u8>,
    /// The keys of prepositions, with the evidence for each from 0 to 9: without an object, and after one.
    prepositions: Vec<(u64, [u8; 2])>,
    /// Nouns with the preposition that follows them, as in *take care of*.
    idioms: Vec<(&'static str, &'static str)>,
    particles: Vec<&'static str>,
}

/// What a place in `usual.txt` adds to a preposition's evidence.
const LISTED: u8 = 6;

static VERB_LINES: &str = include_str!("verbs.txt");

/// What the two files say of a verb. A text has few of them, so an entry is read when it is first asked for.
#[derive(Default)]
struct Entry {
    facts: &'static str,
    usual: Vec<&'static str>,
    read: OnceLock<Box<Verb>>,
}

static VERBS: LazyLock<FxHashMap<u64, Entry>> = LazyLock::new(|| {
    let entry = |(lemma, facts)| (key(lemma), Entry { facts, ..Entry::default() });
    let mut verbs = FxHashMap::from_iter(Vec::from_iter(lines(VERB_LINES, ' ')).into_iter().map(entry));
    for (complement, lemmas) in lines(include_str!("usual.txt"), ':') {
        for lemma in lemmas.split_ascii_whitespace() {
            verbs.entry(key(&standard(lemma.into()))).or_default().usual.push(complement);
        }
    }
    verbs
});

impl Entry {
    fn verb(&self) -> &Verb {
        self.read.get_or_init(|| {
            let mut verb = Box::<Verb>::default();
            for fact in self.facts.split_ascii_whitespace() {
                match (fact.split_once('='), Frames::from_name(fact)) {
                    (Some(("objects", tenths)), _) => verb.transitivity = tenths.parse().ok(),
                    (Some((preposition, evidence)), _) => {
                        verb.add(preposition, evidence.parse().unwrap_or(0))
                    }
                    (None, Some(frame)) => verb.frames |= frame,
                    (None, None) => verb.particles.push(fact),
                }
            }
            for complement in &self.usual {
                match Frames::from_name(complement) {
                    Some(frame) if frame.intersects(Frames::DATIVE | Frames::FOR) => {
                        verb.usual |= frame | Frames::NP_NP
                    }
                    Some(frame) => verb.usual |= frame,
                    None => match complement.split_once('+').filter(|(noun, _)| !noun.is_empty()) {
                        Some(idiom) => verb.idioms.push(idiom),
                        None => verb.add(complement, LISTED),
                    },
                }
            }
            verb
        })
    }
}

static UNKNOWN: LazyLock<Verb> = LazyLock::new(Verb::default);

pub(in crate::valency) fn verb(lemma: &str) -> &'static Verb {
    thread_local!(static ENTRIES: Remembered<Option<&'static Verb>> = Remembered::default());
    let look_up =
        || VERBS.get(&key(&standard(lemma.into()))).or_else(|| VERBS.get(&key(lemma))).map(Entry::verb);
    ENTRIES.with(|entries| entries.get(lemma, look_up)).unwrap_or(&UNKNOWN)
}

/// The lemmas of the English verbs that the lexicon knows.
pub fn known_verbs() -> impl Iterator<Item = &'static str> {
    lines(VERB_LINES, ' ').map(|(lemma, _)| lemma)
}

impl Verb {
    /// `+` in front says that the preposition follows an object.
    fn add(&mut self, preposition: &str, evidence: u8) {
        let (wanted, side) =
            (key(preposition.trim_start_matches('+')), usize::from(preposition.starts_with('+')));
        if self.prepositions.iter().all(|known| known.0 != wanted) {
            self.prepositions.push((wanted, [0; 2]));
        }
        for (_, known) in self.prepositions.iter_mut().filter(|known| known.0 == wanted) {
            known[side] = (known[side] + evidence).min(9);
        }
    }

    pub fn is_known(&self) -> bool {
        self.transitivity.is_some()
    }

    /// Whether it takes any of these frames.
    pub fn takes(&self, frames: Frames) -> bool {
        (self.frames | self.usual).intersects(frames)
    }

    /// Whether it takes any of these frames in a common sense.
    pub fn often_takes(&self, frames: Frames) -> bool {
        self.usual.intersects(frames)
    }

    pub fn takes_particle(&self, particle: &str) -> bool {
        self.particles.contains(&particle)
    }

    /// Whether it selects a preposition when it has this object.
    pub fn selects_after(&self, object: &str, preposition: &str) -> bool {
        self.idioms.contains(&(object, preposition))
    }

    /// In tenths, how often it has an object. Most rare verbs have one.
    pub fn transitivity(&self) -> u8 {
        self.transitivity.unwrap_or(7)
    }

    /// The evidence, from 0 to 9, that it selects a preposition.
    pub fn selects(&self, preposition: &str, after_object: bool) -> u8 {
        self.evidence(preposition)[usize::from(after_object)]
    }

    /// That evidence without an object, and after one.
    pub fn evidence(&self, preposition: &str) -> [u8; 2] {
        const VARIANTS: [WordSet; 2] =
            [any_of!("upon toward amongst round"), any_of!("on towards among around")];
        if self.prepositions.is_empty() {
            return [0; 2];
        }
        let written = key(preposition);
        let wanted = VARIANTS[0]
            .0
            .iter()
            .position(|&variant| variant == written)
            .map_or(written, |at| VARIANTS[1].0[at]);
        self.prepositions.iter().fold([0; 2], |found, known| if known.0 == wanted { known.1 } else { found })
    }
}
