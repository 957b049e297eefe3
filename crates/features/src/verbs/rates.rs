//! The paper's features.

use super::facts::Facts;

/// The five features of Stevenson et al. (1999).
pub const PAPER_FEATURES: [&str; 5] = ["vbd", "act", "intr", "caus", "pro"];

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

    /// Adds a token to a numerator and a denominator.
    #[inline]
    pub(super) fn count(self, facts: Facts, (count, total): &mut (u64, u64)) {
        *count += u64::from(facts.contains(self.of | self.among));
        *total += u64::from(facts.contains(self.among));
    }
}

/// The rates behind [`PAPER_FEATURES`]. `caus` is no share of tokens: see `overlap`.
pub(super) const PAPER_RATES: [Option<Rate>; 5] = [
    Some(Rate { of: Facts::VBD, among: Facts::PAST }),
    Some(Rate::of_all(Facts::ACTIVE)),
    Some(Rate::of_all(Facts::INTRANSITIVE)),
    None,
    Some(Rate { of: Facts::PRONOUN_SUBJECT, among: Facts::SUBJECT }),
];

pub(super) const PAPER_MEANINGS: [&str; 5] = [
    "past tenses among past tenses and past participles",
    "active tokens among all tokens",
    "intransitive tokens among all tokens",
    "overlap of the nouns used as subject and as object",
    "I, we, you, she, he and they among subjects",
];

/// A zero denominator gives nothing, never 0.
pub(super) fn ratio((count, total): (u64, u64)) -> Option<f64> {
    (total > 0).then(|| count as f64 / total as f64)
}
