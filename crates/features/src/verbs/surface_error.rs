//! How often the surface rules are wrong.
//!
//! Each figure compares them with the syntax rules, on the gold tags and trees of the development set of
//! UD English EWT, under [`Switches::DEFAULT`](super::Switches::DEFAULT). A test on that treebank holds them.

/// The percentage of verb tokens whose transitivity the surface rules get wrong, on UD English EWT.
pub const SURFACE_TRANSITIVITY_ERROR: u32 = 14;

/// The percentage of verb tokens whose frame the surface rules get wrong, on UD English EWT.
pub const SURFACE_FRAME_ERROR: u32 = 22;
