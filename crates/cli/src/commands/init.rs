//! `init`.

use std::path::PathBuf;

use clap::Args;
use diathesis_analysis::Context;
use diathesis_pipeline::write_pipeline_file;

use crate::error::Result;

/// Write a commented pipeline file for your corpus
#[derive(Debug, Args)]
#[command(after_help = "Example:
  diathesis init corpus/ nltk:brown --verbs verbs.csv --output my-study.toml
  diathesis run-experiment my-study.toml")]
pub(crate) struct Init {
    /// Files, folders, globs or nltk:NAME
    #[arg(value_name = "INPUT", default_value = "corpus")]
    inputs: Vec<String>,
    /// A list of verbs with their classes [default: the paper's 59]
    #[arg(long, value_name = "FILE")]
    verbs: Option<String>,
    /// The file to write; its name becomes the name of the run
    #[arg(long, short, value_name = "FILE", default_value = "study.toml")]
    output: PathBuf,
}

impl Init {
    pub(crate) fn run(self, context: &Context) -> Result {
        write_pipeline_file(&self.output, &self.inputs, self.verbs.as_deref(), context)?;
        let name = self.output.to_string_lossy();
        say!("Wrote {name}. Run it with: diathesis run-experiment {}", diathesis_system::quoted(&name))
    }
}
