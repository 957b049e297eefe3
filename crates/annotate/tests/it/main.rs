//! The pool, driven through parsers written in sh.
#![allow(clippy::unwrap_used, missing_docs)]

mod answers;
mod cache;
mod choice;
mod failures;
mod mock;
mod native;
mod spacy;
mod stored;
