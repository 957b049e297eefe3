//! Random choices of words, and the small phrases made of them.

use rand::Rng;

use super::tree::{Node, Text, inflected, phrase, word};

// Each noun occurs in one number only, so that forms and lemmas give the same causative overlap.
pub(super) const PEOPLE: &[&str] = &[
    "farmer",
    "cook",
    "teacher",
    "nurse",
    "sailor",
    "student",
    "artist",
    "clerk",
    "girl",
    "boy",
    "captain",
    "guide",
    "workers",
    "neighbours",
    "visitors",
    "soldiers",
    "twins",
    "engineers",
    "owner",
    "stranger",
    "doctor",
    "cousins",
];
pub(super) const PLACES: &[&str] = &[
    "river", "barn", "station", "bridge", "village", "garden", "school", "mill", "church", "yard", "lake",
    "inn",
];
pub(super) const TIMES: &[&str] =
    &["storm", "holiday", "concert", "wedding", "lesson", "festival", "night", "strike"];
const PERSON_ADJECTIVES: &[&str] =
    &["young", "old", "tired", "cheerful", "nervous", "new", "quiet", "tall", "clever"];
const THING_ADJECTIVES: &[&str] = &["old", "new", "other", "same"];
const MANNERS: &[&str] = &["slowly", "quickly", "quietly", "suddenly", "easily", "again", "twice", "early"];
const SYLLABLES: &[&str] = &[
    "ba", "do", "fi", "ga", "ko", "lu", "ma", "ne", "po", "ra", "si", "ta", "vo", "wi", "zu", "chi", "bro",
    "pla",
];

/// Which words the sentences use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Vocabulary {
    /// A few hundred English words. No sentence repeats.
    Fixed,
    /// Also invented nouns and verbs from a power law, so new words never stop coming, in longer sentences.
    Growing,
}

/// A noun phrase, with what agreement needs.
#[derive(Clone)]
pub(super) struct Nominal {
    pub node: Node,
    /// The lemma of the head.
    pub head: Text,
    /// Whether a verb agrees with it as with *they*.
    pub plural: bool,
}

/// The source of every choice that the planted rates leave open.
pub(super) struct Wording {
    pub rng: diathesis_learn::Rng,
    pub vocabulary: Vocabulary,
}

impl Wording {
    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.rng.random_range(0..items.len())]
    }

    /// With this probability, and if the vocabulary grows, a made-up stem. About `common` of them are frequent.
    pub fn invent(&mut self, probability: f64, common: f64) -> Option<String> {
        if self.vocabulary == Vocabulary::Fixed || !self.chance(probability) {
            return None;
        }
        // This tail makes the number of types grow as tokens^0.55, as Heaps' law finds in English.
        let mut rank = (common * ((1.0 - self.rng.random::<f64>()).powf(-1.25) - 1.0)) as usize;
        rank = rank.saturating_add(SYLLABLES.len());
        let mut stem = String::new();
        while rank > 0 {
            stem.push_str(SYLLABLES[rank % SYLLABLES.len()]);
            rank /= SYLLABLES.len();
        }
        Some(stem)
    }

    pub fn pronoun(&mut self) -> Nominal {
        let form = *self.pick(&["I", "we", "you", "she", "he", "they"]);
        Nominal {
            node: phrase("NP", [word("PRP", form)]),
            head: form.into(),
            plural: !matches!(form, "she" | "he"),
        }
    }

    /// A noun phrase headed by one of these nouns.
    pub fn nominal(&mut self, nouns: &[&'static str]) -> Nominal {
        let noun = match self.invent(0.5, 1000.0) {
            Some(stem) => word("NN", stem + "n"),
            None => noun(self.pick::<&str>(nouns)),
        };
        let (head, plural) = (noun.lemma.clone(), noun.label == "NNS");
        let (person, setting) = (nouns == PEOPLE, nouns == PLACES || nouns == TIMES);
        let determiner = if !person && !setting && self.chance(0.15) {
            word("PRP$", *self.pick(&["our", "their", "his", "my"])).attach("nmod:poss")
        } else if !setting && self.chance(0.1) {
            word("DT", if plural { "these" } else { "this" }).attach("det")
        } else {
            word("DT", "the").attach("det")
        };
        let adjectives = if person { PERSON_ADJECTIVES } else { THING_ADJECTIVES };
        let adjective = (nouns != TIMES && self.chance(if person { 0.3 } else { 0.12 }))
            .then(|| word("JJ", *self.pick(adjectives)).attach("amod"));
        Nominal {
            node: phrase("NP", [Some(determiner), adjective, Some(noun)].into_iter().flatten()),
            head,
            plural,
        }
    }

    pub fn prepositional(&mut self, preposition: &'static str, nouns: &[&'static str]) -> Node {
        let tag = if preposition == "to" { "TO" } else { "IN" };
        phrase("PP", [word(tag, preposition).attach("case"), self.nominal(nouns).node]).attach("obl")
    }

    /// A phrase of place or time.
    pub fn setting(&mut self) -> Node {
        let (prepositions, nouns): (&[_], _) = if self.chance(0.5) {
            (&["near", "behind", "at"], PLACES)
        } else {
            (&["during", "after", "before"], TIMES)
        };
        let preposition = *self.pick(prepositions);
        self.prepositional(preposition, nouns)
    }

    pub fn manner(&mut self) -> Node {
        self.adverb(MANNERS)
    }

    pub fn adverb(&mut self, adverbs: &[&'static str]) -> Node {
        phrase("ADVP", [word("RB", *self.pick(adverbs))]).attach("advmod")
    }
}

fn noun(form: &'static str) -> Node {
    let singular = match form {
        "children" => Some("child"),
        "loaves" => Some("loaf"),
        "potatoes" | "dishes" => form.strip_suffix("es"),
        "class" => None,
        _ => form.strip_suffix('s'),
    };
    singular.map_or_else(|| word("NN", form), |lemma| inflected("NNS", form, lemma))
}
