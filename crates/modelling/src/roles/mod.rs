//! The model-roles stage: one role labeller per frame, scored by cross-validation.

mod records;

pub use records::{RoleConfusion, RoleCounts, RoleCoverage, RoleExample};
