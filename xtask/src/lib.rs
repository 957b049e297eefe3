//! Development tasks: the synthetic sample, the page of commands, benchmarks, the kill test, fuzzing and training.
//!
//! `cargo xtask` answers to every `diathesis` command, and to each [`Task`]. The tasks and the tests take
//! their made-up text from [`synthetic`], whose verbs follow planted rates, so the right counts are known.
//!
//! ```
//! use xtask::synthetic::{Format, Generator, Vocabulary};
//!
//! let sentences = Generator::new(1, "example", Vocabulary::Fixed).sentences(3);
//! assert_eq!(Format::Conllu.render("example", &sentences).matches("# sent_id").count(), 3);
//! ```

mod bench;
mod error;
pub mod files;
pub mod fixtures;
mod fuzz;
mod kill_test;
pub mod process;
pub mod reference;
pub mod rows;
pub mod synthetic;
pub mod timbl;
mod train;

pub use error::{Error, Result};

/// A task that only the checkout has.
#[derive(Debug, clap::Subcommand)]
pub enum Task {
    /// Write the synthetic sample to fixtures/sample
    Fixtures,
    /// Write docs/commands.md from the commands' help
    Reference,
    /// Time the product and its peers on the same files
    Bench(bench::Bench),
    /// Kill sample runs at random moments, and check that each rerun recovers
    KillTest(kill_test::KillTest),
    /// Fuzz the readers and decoders
    Fuzz(fuzz::Fuzz),
    /// Train a built-in English model: the parser, or that of frames and roles
    Train(train::Train),
}

impl Task {
    /// Does the task.
    ///
    /// # Errors
    ///
    /// If a file cannot be read or written, a program fails, or the task finds a fault.
    pub fn run(self) -> Result<()> {
        match self {
            Self::Fixtures => fixtures::write(&fixtures::folder()),
            Self::Reference => files::write(&reference::path(), reference::page(&diathesis::command())),
            Self::Bench(bench) => bench.run(),
            Self::KillTest(test) => test.run(),
            Self::Fuzz(fuzz) => fuzz.run(),
            Self::Train(train) => train.run(),
        }
    }
}
