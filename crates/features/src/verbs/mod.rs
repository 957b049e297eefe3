//! Counts and features of verbs.
//!
//! A [`Counter`] decides which tokens count, under which row, and what is true of each. Norms
//! ([`Profile`]), the tokens behind them ([`Concordance`]) and the learners' vectors ([`Aggregator`])
//! are all built on it, so they cannot disagree.

mod concordance;
mod counter;
mod counting;
mod cues;
mod draw;
mod examples;
mod extended;
mod facts;
mod interval;
mod overlap;
mod params;
mod profile;
mod profile_table;
mod rates;
mod tally;
mod vectors;

pub use concordance::{Concordance, Line, Sample, TokenRow};
pub use counter::{Counter, Seen, lemmas};
pub use counting::{BareParticiples, Counting, Forms, Inclusion, ParticleVerbs, Transitivity};
pub use examples::{Example, Examples};
pub use extended::extended_features;
pub use facts::Construction;
pub use params::{AggregateParams, FeatureRules, RuleChoice, Shares, VerbsError};
pub use profile::{Batch, Group, PROFILE, Profile};
pub use rates::PAPER_FEATURES;
pub use vectors::{Aggregator, RulesUsed, VECTORS};

/// A verb to count, with its class if it has one. A verb and a particle, as in `pick up`, are counted
/// apart from the verb alone.
pub type ListedVerb = (String, Option<String>);
