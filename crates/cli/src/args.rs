//! The command line. Each command's own flags are under `commands/`.

use std::sync::Arc;

use clap::{CommandFactory, Parser, Subcommand};
use diathesis_analysis::Context;

use crate::commands::questions::Ask;
use crate::commands::{check, fetch, frames, history, init, inspect, parse, run};
use crate::error::Result;
use crate::global::Global;
use crate::output::to_stdout;
use crate::terminal::Terminal;

const AFTER_HELP: &str = "\
Examples:
  diathesis run-experiment                      both studies on a synthetic sample, offline
  diathesis run-experiment verb-classes         the verb study on real corpora
  diathesis lookup give melt                    built-in norms, with no corpus
  diathesis profile corpus/ --verbs verbs.xlsx  norms for your own verbs and text
  diathesis tuples corpus/ --verb melt          the sentences behind a count

Exit codes: 0 done, 1 failed, 2 wrong command line or pipeline file, 130 interrupted.";

/// Measures how verbs use their arguments in corpora.
#[derive(Parser)]
#[command(name = "diathesis", bin_name = "diathesis", version, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    pub(crate) global: Global,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Ask(Box<Ask>),
    Check(check::Check),
    Parse(parse::Parse),
    Frames(frames::FramesArgs),
    RunExperiment(run::RunExperiment),
    RunStage(run::RunStage),
    Status(run::Status),
    Inspect(inspect::InspectArgs),
    Diff(history::Diff),
    Runs(history::ListRuns),
    Gc(history::Gc),
    Init(init::Init),
    Worker(run::Worker),
    Fetch(fetch::Fetch),
    /// Print a script that completes diathesis commands in your shell
    #[command(after_help = "Example:
  diathesis completions bash > ~/.local/share/bash-completion/completions/diathesis")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Cli {
    pub(crate) fn run(self) -> Result {
        let terminal = Arc::new(Terminal::new(self.global.quiet));
        let (global, context) = (&self.global, &Context::new(terminal.clone()));
        let result = match self.command {
            Command::Ask(command) => command.run(context),
            Command::Check(command) => command.run(context),
            Command::Parse(command) => command.run(context),
            Command::Frames(command) => command.run(context),
            Command::RunExperiment(command) => command.run(global, context),
            Command::RunStage(command) => command.run(global, context),
            Command::Status(command) => command.run(global, context),
            Command::Inspect(command) => command.run(global, context),
            Command::Diff(command) => command.run(global, context),
            Command::Runs(command) => command.run(global, context),
            Command::Gc(command) => command.run(global, context),
            Command::Init(command) => command.run(context),
            Command::Worker(command) => command.run(context),
            Command::Fetch(command) => command.run(context),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "diathesis", &mut script);
                to_stdout(&script)
            }
        };
        terminal.clear();
        result
    }
}
