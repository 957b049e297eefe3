//! FrameNet 1.5 and 1.7: the verbs' lexical-unit files, from a folder or a zip.
//!
//! [`Release::open`] lists the files and groups them into shards without reading any. Each shard is
//! then read by itself, a file at a time on each thread.

mod annotation;
mod error;
mod files;
mod release;
mod shard;
#[cfg(test)]
mod tests;
mod tokens;
mod xml;

use std::collections::BTreeMap;

pub use annotation::DropReason;
pub use error::FrameNetError;
pub use release::{Release, read_unit};
pub use shard::FrameShard;

/// A word in a frame: the subject of one file.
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
    /// One entry for each file, sorted.
    pub units: Vec<LexicalUnit>,
    /// How many annotation sets were dropped, by reason.
    pub dropped: BTreeMap<DropReason, u64>,
}
