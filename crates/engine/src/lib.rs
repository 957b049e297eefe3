//! Stage graph, cache keys, scheduling and executors.
//!
//! A pipeline is a list of [`Step`]s. Each plans [`Task`]s from the outputs of earlier steps. A task's key
//! hashes its step's code and parameters and its own inputs; a task whose key is on record does not run.

mod cache;
mod changes;
mod error;
mod executor;
mod gc;
mod graph;
mod manifest;
mod publish;
mod runs;
mod schedule;
mod status;
mod step;

pub use changes::{input_changes, step_changes, value_changes};
pub use error::EngineError;
pub use executor::{Executor, Job, Slurm, SlurmOptions};
pub use gc::{Collected, Retention};
pub use graph::{Graph, in_stage};
pub use manifest::{Input, Manifest, StepRecord, TaskRecord};
pub use runs::{RunEntry, Runs};
pub use schedule::{RunOptions, StepOutcome};
pub use status::{State, StepStatus};
pub use step::{Planning, Spec, Step, StepError, Task, Work};
