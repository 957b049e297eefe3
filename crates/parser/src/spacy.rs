//! Runs a spaCy pipeline from its files, as its configuration describes it.

mod config;
mod files;
mod hash;
mod lemmatiser;
mod model;
mod network;
mod parser;
mod plan;
mod published;
mod ruler;
mod syntax;
mod tokeniser;
mod vectors;

pub(crate) use files::language_of;
pub(crate) use model::Model;
pub(crate) use parser::Workspace;
pub use published::Published;
