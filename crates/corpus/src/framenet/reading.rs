//! What annotated files hold.

use std::collections::{BTreeMap, BTreeSet};

use super::annotation::DropReason;
use super::shard::FrameShard;

/// A word in a frame.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct LexicalUnit {
    /// The frame.
    pub frame: String,
    /// The name as FrameNet writes it, such as `melt.v`.
    pub name: String,
    /// Whether it is a verb. The sentences of other units are not read.
    pub is_verb: bool,
}

/// Everything that some files held. Each annotation set of a verb is either an instance or a drop.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reading {
    /// The instances.
    pub shard: FrameShard,
    /// The words that have a frame.
    pub units: BTreeSet<LexicalUnit>,
    /// Each frame with each role that is said to be central to it.
    pub core_roles: BTreeSet<(String, String)>,
    /// How many annotation sets were dropped, by reason.
    pub dropped: BTreeMap<DropReason, u64>,
}

impl Reading {
    pub(super) fn drop_set(&mut self, reason: DropReason) {
        *self.dropped.entry(reason).or_default() += 1;
    }
}
