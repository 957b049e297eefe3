//! Builds a sentence's tree by arc-eager transitions.

mod lowering;
mod moves;
mod state;

pub(crate) use lowering::lower_lifted_arcs;
pub(crate) use moves::Moves;
pub(crate) use state::State;
