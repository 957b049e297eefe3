//! The built-in model of English: a small transformer, which `cargo xtask train` makes.

mod labels;
mod lemmas;
mod model;
mod network;
mod spelling;
mod tokeniser;
mod tree;

pub(crate) use model::{Model, NAME};
pub(crate) use network::Workspace;
pub use tokeniser::english_tokens;
