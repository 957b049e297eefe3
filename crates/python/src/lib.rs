//! The extension module of the Python package. It converts values, and computes nothing.
//!
//! Its functions block, without the interpreter's lock. The package in `python/` runs each on a thread, and
//! follows it through a `Task`. Options and plain results cross as JSON, and tables as Arrow.

mod arrow;
mod error;
mod options;
mod pipelines;
mod questions;
mod table;
mod task;

use std::ffi::OsString;
use std::io::{self, Write};

use pyo3::prelude::*;

/// As in the binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs the command line, and gives its exit code.
#[pyfunction]
fn main(py: Python<'_>, launcher: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    let code = py.detach(|| diathesis::main_through(launcher, arguments));
    // Only a Rust `main` does this by itself.
    let _ = io::stdout().flush();
    code
}

#[pymodule]
mod _diathesis {
    #[pymodule_export]
    use super::main;
    #[pymodule_export]
    use super::options::{commands, describe};
    #[pymodule_export]
    use super::pipelines::{Run, diff, fetch, gc, init, inspect, run, runs, status};
    #[pymodule_export]
    use super::questions::{ask, check, find, frames, parse, report, write_text};
    #[pymodule_export]
    use super::table::Table;
    #[pymodule_export]
    use super::task::Task;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
