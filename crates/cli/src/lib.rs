//! Measures how verbs use their arguments in corpora.
//!
//! This crate is the command line: it reads pipeline files, wires the stage crates into the engine,
//! and prints. It holds no algorithms.

#[macro_use]
mod terminal;

mod args;
mod builtin;
mod commands;
mod error;
mod history;
mod input;
mod locate;
mod output;
mod parser;
mod pipeline;
mod steps;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::args::Cli;

/// The command line's definition, for tools that add commands of their own.
pub fn command() -> clap::Command {
    Cli::command()
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    terminal::start_tracing(cli.global.verbose);
    if let Some(threads) = cli.global.threads {
        // This fails only if the pool is already running, and then its size stands.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
    }
    match cli.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            note!("error: {error}");
            ExitCode::from(error.exit_code())
        }
    }
}
