//! Development tasks: the synthetic sample, benchmarks, the kill test and fuzzing.

mod error;
pub mod files;
pub mod fixtures;
pub mod synthetic;

pub use error::{Error, Result};

/// A task that only the checkout has.
#[derive(Debug, clap::Subcommand)]
pub enum Task {
    /// Write the synthetic sample to fixtures/sample
    Fixtures,
}

impl Task {
    /// Does the task.
    pub fn run(self) -> Result<()> {
        match self {
            Self::Fixtures => fixtures::write(&fixtures::folder()),
        }
    }
}
