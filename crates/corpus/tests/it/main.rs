//! Tests of the corpus readers. Expected values are worked out by hand from each input.
#![allow(clippy::unwrap_used, missing_docs)]

mod annotations;
mod damage;
mod dialects;
mod documents;
mod files;
mod folders;
mod formats;
mod languages;
mod limits;
mod metadata;
mod mutations;
mod parses;
mod pdf;
mod plain;
mod properties;
mod prose;
mod select;
mod stored;
mod support;
mod tables;
mod token_tables;
mod transcripts;
mod trees;
mod wrappers;
mod written;
