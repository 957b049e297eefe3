//! Reports on small made-up tables. The whole studies are tested through the command line.
#![allow(clippy::unwrap_used, missing_docs)]

mod limits;
mod support;
mod text;
