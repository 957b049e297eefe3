//! The paper's features, and the other rates of a profile.

use super::facts::Facts;

/// The five features of Stevenson et al. (1999).
pub const PAPER_FEATURES: [&str; 5] = ["vbd", "act", "intr", "caus", "pro"];

pub(super) const PAPER_MEANINGS: [&str; 5] = [
    "past tenses among past tenses and past participles",
    "active tokens among all tokens",
    "intransitive tokens among all tokens",
    "overlap of the nouns used as subject and as object",
    "I, we, you, she, he and they among subjects",
];

/// A numerator and its denominator.
pub(super) type Counts = (u64, u64);

/// Of the tokens with the facts `among`, the share that also have the facts `of`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rate {
    pub of: Facts,
    pub among: Facts,
}

impl Rate {
    pub(super) const fn of_all(of: Facts) -> Self {
        Self { of, among: Facts::empty() }
    }
}

/// The places of rates in [`NORM_RATES`]. The first five are those of [`PAPER_FEATURES`].
pub(super) mod place {
    pub const VBD: usize = 0;
    pub const ACT: usize = 1;
    /// `caus` is no share of tokens. Its place counts the noun subjects, and its value comes from the overlap.
    pub const CAUS: usize = 3;
    /// The paper's features and the eight frames, which have intervals, come before this place.
    pub const MEASURES: usize = 13;
    pub const NOUN_OBJECT: usize = 13;
    pub const PASSIVE: usize = 14;
    pub const BARE: usize = 15;
    pub const ADJECTIVAL: usize = 16;

    pub const ENGLISH: usize = 17;
}

pub(super) const NORM_RATES: [Rate; 18] = [
    Rate { of: Facts::VBD, among: Facts::PAST },
    Rate::of_all(Facts::ACTIVE),
    Rate::of_all(Facts::INTRANSITIVE),
    Rate::of_all(Facts::NOUN_SUBJECT),
    Rate { of: Facts::PRONOUN_SUBJECT, among: Facts::SUBJECT.union(Facts::ENGLISH) },
    Rate::of_all(Facts::FRAME_NONE),
    Rate::of_all(Facts::FRAME_OBJECT),
    Rate::of_all(Facts::FRAME_TWO_OBJECTS),
    Rate::of_all(Facts::FRAME_PREPOSITION),
    Rate::of_all(Facts::FRAME_THAT_CLAUSE),
    Rate::of_all(Facts::FRAME_INFINITIVE),
    Rate::of_all(Facts::FRAME_PARTICLE),
    Rate::of_all(Facts::FRAME_OTHER),
    Rate::of_all(Facts::NOUN_OBJECT),
    Rate::of_all(Facts::PASSIVE),
    Rate::of_all(Facts::BARE),
    Rate::of_all(Facts::ADJECTIVAL),
    Rate::of_all(Facts::ENGLISH),
];

/// The column of a measure.
pub(super) fn measure_name(measure: usize) -> &'static str {
    PAPER_FEATURES.get(measure).copied().unwrap_or_else(|| NORM_RATES[measure].of.frame_column())
}

/// A zero denominator gives nothing, never 0.
pub(super) fn ratio((count, total): Counts) -> Option<f64> {
    (total > 0).then(|| count as f64 / total as f64)
}
