//! Runs spaCy's `en_core_web_sm` from its published files.

mod files;
mod hash;
mod lemmatiser;
mod model;
mod network;
mod parser;
mod ruler;
mod syntax;
mod tokeniser;

pub use files::{MODEL_NAME, MODEL_VERSION};
pub(crate) use model::Model;
pub(crate) use parser::Workspace;
