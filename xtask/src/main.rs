//! `cargo xtask`: the `diathesis` commands, run from the checkout, and the development tasks.

use std::process::ExitCode;

use clap::{FromArgMatches, Subcommand};
use xtask::Task;

/// As in the installed binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let first = std::env::args_os().nth(1).unwrap_or_default();
    if !first.to_str().is_some_and(|first| Task::has_subcommand(first) || matches!(first, "-h" | "--help")) {
        return diathesis::main();
    }
    // The tasks are added to the product's own commands, so that one help page lists them all.
    let product = diathesis::command();
    let about = product.get_about().cloned().unwrap_or_default();
    let matches = Task::augment_subcommands(product).about(about).bin_name("cargo xtask").get_matches();
    match Task::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
