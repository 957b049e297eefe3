//! The model-roles stage: one role labeller per frame, scored by cross-validation.

mod data;
mod experiment;
mod labeller;
mod params;
mod plan;
mod records;
mod score;
mod templates;
#[cfg(test)]
mod tests;

pub use data::memory_examples;
pub use experiment::{Draws, FrameResults, model_sampled_frame, model_whole_frame};
pub use params::{RoleError, RoleParams};
pub use plan::{Job, Plan};
pub use records::{RoleConfusion, RoleCounts, RoleExample, RoleScore};
