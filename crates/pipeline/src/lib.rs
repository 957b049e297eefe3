//! A whole study: pipeline files, the steps that they wire together, and the history of runs.
//!
//! A [`Pipeline`] is read from a TOML file or by a built-in name. A [`RunsFolder`] runs what is stale in it,
//! keeps every stage's output, and answers questions about earlier runs. Nothing here prints: notes and
//! progress go to the observer of the [`Context`](diathesis_analysis::Context), which can also cancel.
//!
//! ```
//! use diathesis_analysis::Context;
//! use diathesis_pipeline::{Pipeline, RunsFolder};
//!
//! let pipeline = Pipeline::load("sample", &Context::default())?.set("model-verbs.folds=5")?;
//! let folder = tempfile::tempdir()?;
//! let steps = RunsFolder::open(folder.path(), &Context::default())?.status(&pipeline)?;
//! assert!(steps.iter().all(|step| !step.is_up_to_date()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builtin;
mod config;
mod diff;
mod error;
mod fetch;
mod history;
mod init;
mod inspect;
mod keys;
mod pipeline;
mod running;
mod runs_folder;
mod sections;
mod settings;
mod steps;
mod suggest;
mod sweep;
mod views;

pub use diathesis_engine::{Collected, StepStatus};
pub use diff::{Difference, TableChange};
pub use error::PipelineError;
pub use fetch::fetch_all;
pub use init::write_pipeline_file;
pub use inspect::{Inspect, Inspection};
pub use pipeline::Pipeline;
pub use running::{Cluster, Run, RunSettings, run_cluster_job};
pub use runs_folder::RunsFolder;
pub use sweep::Sweep;
