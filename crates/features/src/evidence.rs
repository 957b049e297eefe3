//! Features for verb classes that rest on valency: rates of verbal uses, overlaps of slots, and their fillers.

mod collector;
mod cues;
mod fillers;
mod groups;
mod kinds;
mod observation;
mod rates;
mod role_kinds;

pub use collector::Evidence;
pub use groups::{expand_groups, is_evidence};
