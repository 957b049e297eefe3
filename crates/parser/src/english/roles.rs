//! The built-in model of FrameNet's frames and roles, which reads sentences through the parser's encoder.

mod chances;
mod clues;
mod company;
mod labeller;
mod lexicon;
mod model;
mod network;
mod sense;

pub use labeller::Labeller;
pub use sense::{Passage, Role, Sense};
