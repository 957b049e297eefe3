//! Finding and fetching corpora and the parser.
//!
//! Everything is looked for on this machine first. What has to be fetched is put together out of
//! sight and then made visible in one step, so an interruption leaves nothing that looks finished.

mod corpus;
mod error;
mod index;
mod install;
mod package;
mod python;
mod settings;
mod staging;

pub use corpus::Corpus;
pub use error::AssetError;
pub use python::{MODEL, SpacyPython};
pub use settings::Assets;
