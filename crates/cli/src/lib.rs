//! Measures how verbs use their arguments in corpora.
//!
//! This is the one crate to depend on. [`analysis`] asks one question of a corpus, [`pipeline`] runs a whole
//! study, and the main items of both are here at the top. The rest of this crate is the command line, which
//! only turns flags into their options and prints their answers.
//!
//! ```
//! use diathesis::{Corpus, Counting, VerbList};
//!
//! let corpus = Corpus::open(["sample:verbs"])?;
//! let norms = corpus.profile(&Counting::default().verbs(VerbList::of(["melt", "race"])))?;
//! assert_eq!(norms.table.values::<String>("verb")?, ["melt", "race"]);
//! for note in &norms.notes {
//!     eprintln!("{note}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[macro_use]
mod terminal;

mod args;
mod commands;
mod error;
mod flags;
mod global;
mod output;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
pub use diathesis_analysis::{self as analysis, *};
pub use diathesis_pipeline::{self as pipeline, *};
use diathesis_system::on_large_stack;

use crate::args::Cli;

/// Runs the examples of the manual's page on the library.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;

/// The command line's definition, for tools that add commands of their own.
pub fn command() -> clap::Command {
    Cli::command()
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    ExitCode::from(on_large_stack(|| run(Cli::parse())))
}

/// As [`main`], for a process that is not the `diathesis` binary, and gives the exit code.
///
/// `launcher` is what starts this command line again, such as an interpreter and a script. Cluster jobs run it.
pub fn main_through(launcher: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    on_large_stack(|| {
        let mut cli = Cli::parse_from([&OsString::from("diathesis")].into_iter().chain(&arguments));
        cli.global.launcher.clone_from(&launcher);
        run(cli)
    })
}

fn run(cli: Cli) -> u8 {
    terminal::start_tracing(cli.global.verbose);
    if let Some(threads) = cli.global.threads {
        // This fails only if the pool is already running, and then its size stands.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
    }
    let Err(error) = cli.run() else { return 0 };
    let code = match error.kind() {
        ErrorKind::ClosedPipe => return 0,
        ErrorKind::Usage => 2,
        ErrorKind::Cancelled => 130,
        _ => 1,
    };
    terminal::write_note(&format!("error: {error}"));
    code
}
