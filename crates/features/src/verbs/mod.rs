//! Which tokens count, and the norms and vectors of verbs.
//!
//! A [`Counter`] decides which tokens count, under which row, and what is true of each. Every table is a
//! [`Collector`] of those tokens, so all agree whenever they are given the same counter.

mod by_row;
mod collector;
mod construction;
mod counter;
mod cues;
mod draw;
mod error;
mod extended;
mod facts;
mod interval;
mod listing;
mod overlap;
mod params;
mod pool;
mod profile;
mod rates;
mod rows;
mod sample;
mod sense_key;
mod soundness;
mod spellings;
mod surface_error;
mod switches;
mod tally;
mod token;
mod token_draw;
mod vectors;

pub(crate) use by_row::{ByRow, Tally};
pub use collector::{Collected, Collector, Parts};
pub use construction::Construction;
pub use counter::{Counter, Labels, Seen, Senses};
pub use diathesis_sentence::KEY_SEPARATOR;
pub(crate) use draw::Draw;
pub use error::VerbsError;
pub use interval::DocumentShare;
pub use listing::ListedVerb;
pub(crate) use overlap::Overlap;
pub use params::{FeatureRules, Shares};
pub use pool::{Pool, Pools};
pub use profile::{Norms, PROFILE};
pub use rates::PAPER_FEATURES;
pub(crate) use rows::require_room;
pub use rows::{GROUP, Group, Row, Rows};
pub use sample::TokenSample;
pub use sense_key::SenseKey;
pub use soundness::{Doubt, Soundness};
pub use spellings::Spellings;
pub use surface_error::{SURFACE_FRAME_ERROR, SURFACE_TRANSITIVITY_ERROR};
pub use switches::{BareParticiples, Forms, Inclusion, ParticleVerbs, Switches, Transitivity};
pub use token::{RowKey, Token, TokenId};
pub use token_draw::{Census, TokenDraw};
pub use vectors::{RulesUsed, VECTORS, Vectors};
