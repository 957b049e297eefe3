//! The words that fill each verb's slots, and sentences that show its uses.

mod examples;
mod fillers;
mod quote;
mod sketcher;

pub use examples::{Example, Examples, UseExample};
pub use fillers::{Fillers, SKETCH};
pub use sketcher::Sketcher;
