//! Text annotated with frames, from a folder or a zip: the lexical units or the running text of FrameNet 1.5
//! and 1.7, or CoNLL-U with PropBank's columns.
//!
//! [`Release::open`] lists the files and groups them into shards without reading any. Each shard is
//! then read by itself, a file at a time on each thread.

mod annotation;
mod error;
mod files;
mod propbank;
mod reading;
mod release;
mod senses;
mod shard;
#[cfg(test)]
mod tests;
mod tokens;
mod xml;

pub use annotation::DropReason;
pub use error::FrameNetError;
pub use reading::{LexicalUnit, Reading};
pub use release::{Release, Selection, read_unit};
pub use shard::FrameShard;
