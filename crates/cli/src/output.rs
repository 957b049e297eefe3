//! Where a command's table goes: aligned on a terminal, CSV into a pipe, or a file by its extension.

use std::io::{self, IsTerminal, Stdout, Write};
use std::path::PathBuf;

use clap::Args;
use diathesis_analysis::{Answer, Destination, Error, Output, Style};
use diathesis_table::for_terminal;

use crate::error::Result;

#[derive(Debug, Clone, Args)]
pub(crate) struct OutputArgs {
    /// Write the table to a .csv, .tsv, .jsonl, .parquet, .xlsx or .tex file
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Show only these columns
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Output")]
    columns: Vec<String>,
    /// Write the version, options, parser and hashes of the inputs to this .json file; .parquet, .xlsx and .tex
    /// tables hold them anyway
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    provenance: Option<PathBuf>,
    /// Print a paragraph for a paper's methods section, and what to cite (on standard error, without --output)
    #[arg(long, help_heading = "Output")]
    methods: bool,
}

impl OutputArgs {
    pub(crate) fn is_file(&self) -> bool {
        self.output.is_some()
    }

    pub(crate) fn is_on_screen(&self) -> bool {
        self.output.is_none() && io::stdout().is_terminal()
    }

    pub(crate) fn output<'a>(&'a self, stdout: &'a mut Stdout) -> Output<'a> {
        let mut output = Output::new(match &self.output {
            Some(path) => Destination::File(path),
            None => {
                Destination::Stream(stdout, if self.is_on_screen() { Style::Aligned } else { Style::Csv })
            }
        });
        output.columns.clone_from(&self.columns);
        output.provenance = self.provenance.as_deref();
        if self.methods {
            output.methods = Some(if self.output.is_some() { &print_methods } else { &print_methods_aside });
        }
        output
    }

    pub(crate) fn print(&self, answer: &Answer) -> Result {
        Ok(answer.table.write_to(self.output(&mut io::stdout()))?)
    }
}

fn print_methods(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", for_terminal(text))
}

/// Standard output holds the table.
fn print_methods_aside(text: &str) -> io::Result<()> {
    writeln!(io::stderr(), "\n{}", for_terminal(text))
}

/// Writes bytes that are already safe to show.
pub(crate) fn to_stdout(bytes: &[u8]) -> Result {
    Ok(io::stdout().write_all(bytes).map_err(Error::Stream)?)
}
