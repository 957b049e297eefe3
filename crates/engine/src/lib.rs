//! Stage graph, cache keys, scheduling and executors.
//!
//! A pipeline is a list of [`Step`]s. Each plans [`Task`]s from the outputs of earlier steps. A task's key
//! hashes its step's code and parameters and its own inputs; a task whose key is on record does not run.

mod manifest;
mod step;

pub use manifest::{Input, Manifest, StepRecord, TaskRecord};
pub use step::{Planning, Spec, Step, StepError, Task, Work};
