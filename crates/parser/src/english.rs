//! The built-in models of English: a parser, and a labeller of roles on its encoder, which `cargo xtask train` makes.

mod labels;
mod lemmas;
mod model;
mod network;
mod roles;
mod spelling;
mod states;
mod tokeniser;
mod tree;

pub(crate) use model::{Model, NAME};
pub(crate) use network::Workspace;
pub use roles::{Labeller, Passage, Role, Sense};
pub use states::english_states;
pub use tokeniser::english_tokens;
