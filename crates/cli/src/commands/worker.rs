use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use diathesis_engine::Job;

use crate::error::CliError;
use crate::pipeline::Pipeline;
use crate::steps;

/// Do one element of a job array; the Slurm executor runs this on the nodes
#[derive(Debug, Args)]
#[command(hide = true)]
pub(crate) struct Worker {
    /// The job's file
    job: PathBuf,
}

impl Worker {
    pub(crate) fn run(self) -> Result<(), CliError> {
        let job = Job::open(&self.job)?;
        let pipeline = Arc::new(Pipeline::from_settings(job.settings())?);
        Ok(job.run(&steps::build(&pipeline))?)
    }
}
