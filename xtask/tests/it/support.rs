use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use xtask::files;
use xtask::fixtures::SEED;
use xtask::rows::{Row, rows};
use xtask::synthetic::{Example, Format, Generator, Vocabulary};

/// The xtask binary, in an empty folder with an empty cache.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"DIATHESIS_"))
        {
            command.env_remove(name);
        }
        command.current_dir(self.path()).env("DIATHESIS_CACHE", self.path().join("cache"));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> String {
        xtask::process::output(self.command(env!("CARGO_BIN_EXE_xtask")).args(arguments)).unwrap()
    }

    pub fn table(&self, arguments: &[&str]) -> Vec<Row> {
        rows(&self.run(arguments)).unwrap()
    }

    /// Writes the sentences as one file, and returns its name.
    pub fn corpus(&self, format: Format, examples: &[Example]) -> String {
        let name = format!("{format:?}.{}", format.extension());
        files::write(&self.path().join(&name), format.render("text", examples)).unwrap();
        name
    }
}

pub fn examples(count: usize) -> Vec<Example> {
    Generator::new(SEED, "tests", Vocabulary::Fixed).sentences(count)
}

pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}
