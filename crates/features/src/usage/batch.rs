//! The uses in some sentences, on their way to a tally.

use diathesis_sentence::Sentence;
use diathesis_tuples::valency::{Alternation, Argument, Rules, Side, VerbUse};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::counter::{UsageCounter, UsageSeen};

/// How finely valencies are told apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grain {
    /// By their slots, as in `NP+PP`.
    #[default]
    Slots,
    /// By their slots and prepositions, as in `NP+PP(to)`.
    Prepositions,
}

impl Grain {
    pub(super) const ALL: [Self; 2] = [Self::Slots, Self::Prepositions];

    /// A token's valency at this grain.
    pub fn label(self, usage: &VerbUse<'_>) -> String {
        match self {
            Self::Slots => usage.valency.to_string(),
            Self::Prepositions => usage.detailed(),
        }
    }
}

/// A side of an alternation that a token shows, with the hash of the noun in each alternating slot.
pub(super) struct Shown {
    pub alternation: usize,
    pub side: Side,
    pub nouns: [Option<u64>; 2],
}

pub(super) struct Use {
    /// The group and the verb.
    pub row: (String, String),
    pub document: u64,
    pub is_parsed: bool,
    /// Its valency at each grain.
    pub labels: [String; 2],
    pub shown: SmallVec<[Shown; 4]>,
}

/// The uses in some sentences, reduced to what a [`UsageTally`](super::UsageTally) needs.
#[derive(Default)]
#[non_exhaustive]
pub struct UsageBatch {
    pub(super) uses: Vec<Use>,
    /// What became of the tokens.
    pub seen: UsageSeen,
}

impl UsageBatch {
    /// Finds the valency of each token that counts. `group_of` names the group of a sentence.
    pub fn new<'s, Name: AsRef<str>>(
        counter: &UsageCounter,
        sentences: impl IntoIterator<Item = &'s Sentence>,
        mut group_of: impl FnMut(&'s Sentence) -> Name,
    ) -> Self {
        let mut batch = Self::default();
        for sentence in sentences {
            counter.visit(sentence, &mut batch.seen, |token, usage| {
                let shown = Alternation::ALL.into_iter().enumerate().filter_map(|(place, alternation)| {
                    let variant = usage.alternation(alternation)?;
                    Some(Shown { alternation: place, side: variant.side, nouns: variant.nouns.map(noun) })
                });
                batch.uses.push(Use {
                    row: (group_of(sentence).as_ref().to_owned(), token.row.to_owned()),
                    document: token.document(),
                    is_parsed: token.verb.rules == Rules::Syntax,
                    labels: Grain::ALL.map(|grain| grain.label(usage)),
                    shown: shown.collect(),
                });
            });
        }
        batch
    }
}

/// A pronoun can stand for anything, so sharing one is no evidence.
fn noun(argument: Option<&Argument<'_>>) -> Option<u64> {
    argument.filter(|argument| !argument.pronoun).map(|argument| xxh3_64(argument.lemma.as_bytes()))
}
