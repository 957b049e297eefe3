//! Finds the verbal uses of the counted verbs.

use std::ops::AddAssign;

use diathesis_sentence::Sentence;
use diathesis_tuples::valency::VerbUse;

use crate::verbs::{Counter, Inclusion, ParticleVerbs, Seen, Token, Transitivity};

/// What became of the tokens of the wanted verbs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct UsageSeen {
    /// What the counter saw.
    pub tokens: Seen,
    /// Of the tokens that it counted, those left out as no verbal use.
    pub nonverbal: u64,
}

impl From<Seen> for UsageSeen {
    fn from(tokens: Seen) -> Self {
        Self { tokens, nonverbal: 0 }
    }
}

impl AddAssign for UsageSeen {
    fn add_assign(&mut self, other: Self) {
        self.tokens += other.tokens;
        self.nonverbal += other.nonverbal;
    }
}

/// Which tokens have their valency counted.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct UsageCounter {
    /// The verbs and switches.
    pub counter: Counter,
    /// Whether *frozen food*, *melting point* and *according to* count.
    pub nonverbal: Inclusion,
    /// Whether the `exclude` switches go by the valency too, which has repairs that a profile's rules lack.
    excludes_by_valency: bool,
}

impl UsageCounter {
    /// Counts what `counter` counts, with or without the tokens that are no verbal use.
    pub fn new(counter: Counter, nonverbal: Inclusion) -> Self {
        Self { counter, nonverbal, excludes_by_valency: true }
    }

    /// Counts just the tokens that a profile does, unless `nonverbal` leaves some out.
    pub fn like_profile(counter: Counter, nonverbal: Inclusion) -> Self {
        Self { counter, nonverbal, excludes_by_valency: false }
    }

    /// Whether a switch leaves out a token that is used so.
    pub fn excludes(&self, usage: &VerbUse<'_>) -> bool {
        let switches = self.counter.counting();
        (switches.passives == Transitivity::Exclude && usage.is_passive())
            || (switches.clausal_complements == Transitivity::Exclude
                && usage.valency.has_clausal_complement())
            || (switches.particle_verbs == ParticleVerbs::Exclude && usage.particle.is_some())
    }

    /// Calls `found` with each token of the sentence that counts, and with how it is used.
    pub fn visit<'s>(
        &self,
        sentence: &'s Sentence,
        seen: &mut UsageSeen,
        mut found: impl FnMut(&Token<'_, 's>, &VerbUse<'s>),
    ) {
        let UsageSeen { tokens, nonverbal } = seen;
        let mut excluded = 0;
        self.counter.visit(sentence, tokens, |token| {
            let usage = token.verb;
            if self.excludes_by_valency && self.excludes(usage) {
                excluded += 1;
            } else if usage.is_verbal() || self.nonverbal == Inclusion::Include {
                found(token, usage);
            } else {
                *nonverbal += 1;
            }
        });
        tokens.excluded += excluded;
    }
}
