//! Runs the stale part of a pipeline, on this machine or on Slurm, and keeps the record of each run.
//!
//! A pipeline is a list of [`Step`]s. Each plans [`Task`]s from the outputs of earlier steps. A task's key
//! hashes its step's code and parameters and its own inputs; a task whose key is on record does not run.
//!
//! [`Runs`] is a runs folder: it runs a [`Graph`], says what is stale, and frees space. A [`Control`] lets the
//! caller follow a run and cancel it. Each step and each task is a `tracing` span. This crate knows no linguistics.
//!
//! ```
//! use std::sync::Arc;
//!
//! use diathesis_artifact::{Artifact, Format};
//! use diathesis_engine::{Control, Graph, RunOptions, Runs, Spec, Step, StepError, Work};
//!
//! struct Greet;
//! impl Step for Greet {
//!     fn spec(&self) -> Spec {
//!         Spec { id: "greet", publishes: true, ..Spec::default() }
//!     }
//!     fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
//!         Ok(work.output("hello.txt", &Artifact::new(Format::new("text", 1), "txt", b"Hello".into()))?)
//!     }
//! }
//!
//! let folder = tempfile::tempdir()?;
//! let (runs, graph) = (Runs::open(folder.path())?, Graph::new("study", ().into(), vec![Arc::new(Greet)])?);
//! runs.run(&graph, &RunOptions::default(), &Control::default())?;
//! assert_eq!(std::fs::read(runs.folder("study").join("hello.txt"))?, b"Hello");
//! assert!(runs.status(&graph)?[0].is_up_to_date());
//! # Ok::<(), StepError>(())
//! ```

mod cache;
mod changes;
mod control;
mod error;
mod executor;
mod gc;
mod graph;
mod leftovers;
mod manifest;
mod publish;
mod runs;
mod schedule;
mod status;
mod step;

pub use changes::{input_changes, step_changes, value_changes};
pub use control::{Cancellation, Control, Event};
pub use error::{EngineError, StepError};
pub use executor::{Executor, Job, Slurm, SlurmOptions};
pub use gc::{Collected, Retention};
pub use graph::{Graph, in_stage};
pub use manifest::{Input, Manifest, StepRecord, TaskRecord};
pub use runs::{RunEntry, Runs};
pub use schedule::{RunOptions, StepOutcome};
pub use status::{State, StepStatus};
pub use step::{Planning, Spec, Step, Task, Work};
