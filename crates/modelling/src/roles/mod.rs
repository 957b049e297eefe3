//! The model-roles stage: one role labeller per frame, scored by cross-validation.

mod data;
mod experiment;
mod labeller;
mod params;
mod records;
mod score;
mod templates;
mod timbl;

pub use experiment::{Draws, FrameResults, model_sampled_frame, model_whole_frame};
pub use params::{RoleError, RoleParams};
pub use records::{RoleConfusion, RoleCounts, RoleCoverage, RoleExample};
pub use timbl::{TimblComparison, compare_with_timbl};
