//! The flags that every command takes.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgAction, Args};
use diathesis_analysis::Context;
use diathesis_pipeline::RunsFolder;

use crate::error::Result;

#[derive(Debug, Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Global {
    /// The folder that holds the store and each pipeline's latest run
    #[arg(long, global = true, value_name = "DIR", default_value = "runs")]
    runs: PathBuf,
    /// Threads and parser processes to use [default: one a core]
    #[arg(long, short = 'j', global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    /// Show each step and task with its counts and time on standard error; twice for more
    #[arg(long, short, global = true, action = ArgAction::Count)]
    pub(crate) verbose: u8,
    /// Print no notes and no progress; warnings and errors stay
    #[arg(long, short, global = true, conflicts_with = "verbose")]
    pub(crate) quiet: bool,
    /// What starts this program, if that is more than the process's executable.
    #[arg(skip)]
    pub(crate) launcher: Vec<OsString>,
}

impl Global {
    pub(crate) fn runs(&self, context: &Context) -> Result<RunsFolder> {
        Ok(RunsFolder::open(&self.runs, context)?)
    }
}
