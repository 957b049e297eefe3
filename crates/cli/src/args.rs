//! The command line. Each command's own flags are in its file under `commands/`.

use std::path::PathBuf;

use clap::{ArgAction, Args, Parser, Subcommand};

use crate::commands;
use crate::error::CliError;

const AFTER_HELP: &str = "\
Examples:
  diathesis run-experiment                      both studies on a synthetic sample, offline
  diathesis run-experiment verb-classes         the verb study on real corpora
  diathesis profile corpus/ --verbs verbs.xlsx  norms for your own verbs and text
  diathesis tuples corpus/ --verb melt          the sentences behind a count

Exit codes: 0 done, 1 failed, 2 wrong command line or pipeline file, 130 interrupted.";

/// Measures how verbs use their arguments in corpora.
#[derive(Debug, Parser)]
#[command(name = "diathesis", bin_name = "diathesis", version, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    pub(crate) global: Global,
}

/// Flags that every command takes.
#[derive(Debug, Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Global {
    /// The folder that holds the store and each pipeline's latest run
    #[arg(long, global = true, value_name = "DIR", default_value = "runs")]
    pub(crate) runs: PathBuf,
    /// Threads and parser processes to use [default: one a core]
    #[arg(long, short = 'j', global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    /// Trace the work on standard error; twice for more
    #[arg(long, short, global = true, action = ArgAction::Count)]
    pub(crate) verbose: u8,
}

#[derive(Debug, Subcommand)]
enum Command {
    RunExperiment(commands::run::RunExperiment),
    RunStage(commands::run::RunStage),
    Status(commands::run::Status),
    Inspect(commands::inspect::Inspect),
    Diff(commands::diff::Diff),
    Runs(commands::runs::ListRuns),
    Gc(commands::runs::Gc),
    Init(commands::init::Init),
    Worker(commands::worker::Worker),
    Check(commands::check::Check),
    Profile(commands::profile::ProfileArgs),
    Tuples(commands::tuples::Tuples),
    Classify(commands::classify::ClassifyArgs),
    Frames(commands::frames::Frames),
    Fetch(commands::fetch::Fetch),
    Completions(commands::completions::Completions),
}

impl Cli {
    pub(crate) fn run(self) -> Result<(), CliError> {
        match self.command {
            Command::RunExperiment(command) => command.run(&self.global),
            Command::RunStage(command) => command.run(&self.global),
            Command::Status(command) => command.run(&self.global),
            Command::Inspect(command) => command.run(&self.global),
            Command::Diff(command) => command.run(&self.global),
            Command::Runs(command) => command.run(&self.global),
            Command::Gc(command) => command.run(&self.global),
            Command::Init(command) => command.run(),
            Command::Worker(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Profile(command) => command.run(),
            Command::Tuples(command) => command.run(),
            Command::Classify(command) => command.run(),
            Command::Frames(command) => command.run(),
            Command::Fetch(command) => command.run(),
            Command::Completions(command) => command.run(),
        }
    }
}
