//! Lists the library's options for Python, and fills them from keywords.

use std::io;
use std::path::PathBuf;

use diathesis::options::{ByName, Description, Options};
use diathesis::{
    Counting, Destination, Frames, Inspect, Output, ParserOptions, QUESTIONS, Question, ReadOptions,
    ReportOptions, Style, options,
};
use pyo3::prelude::*;
use serde_json::{Map, Value, json};

use crate::error::{Failure, Result};

options! {
    /// What becomes of a table.
    pub(crate) struct OutputOptions("") {
        /// Also write the table to this .csv, .tsv, .jsonl, .parquet, .xlsx or .tex file.
        output: Option<PathBuf> = None => "FILE";
        /// Keep only these columns.
        columns: Vec<String> = Vec::new() => "A,B";
        /// Write the version, options, parser and hashes of the inputs to this .json file.
        provenance: Option<PathBuf> = None => "FILE";
        /// Print a paragraph for a paper's methods section, and what to cite.
        methods: bool = false;
    }
}

impl OutputOptions {
    /// Gives `work` the files to write, if there are any.
    pub(crate) fn with_files(&self, work: impl FnOnce(Output<'_>) -> diathesis::Result<()>) -> Result<()> {
        if self.output.is_none() && self.provenance.is_none() {
            return Ok(());
        }
        let mut nowhere = io::sink();
        let file = self.output.as_deref();
        let mut output =
            Output::new(file.map_or(Destination::Stream(&mut nowhere, Style::Tsv), Destination::File));
        output.columns.clone_from(&self.columns);
        output.provenance = self.provenance.as_deref();
        Ok(work(output)?)
    }
}

/// The keywords of one call, as a JSON object.
pub(crate) struct Keywords(Map<String, Value>);

impl Keywords {
    pub(crate) fn parse(json: &str) -> Result<Self> {
        serde_json::from_str(json).map(Self).map_err(|error| Failure::usage(error.to_string()))
    }

    /// The options `T`, with those of the keywords that are theirs.
    pub(crate) fn get<T: Options>(&self) -> Result<T> {
        let mut options = T::default();
        self.fill(&mut options).map(|()| options)
    }

    pub(crate) fn fill(&self, options: &mut dyn ByName) -> Result<()> {
        options.set_all(&self.0).map_err(|(name, error)| Failure::usage(format!("`{name}`: {error}")))
    }
}

pub(crate) fn question(command: &str) -> Result<Box<dyn Question>> {
    diathesis::question(command).ok_or_else(|| Failure::usage(format!("there is no command `{command}`")))
}

/// The name and summary of each command that prints a table, whether it has a report, whether it compares, and
/// whether it reads a corpus.
#[pyfunction]
pub(crate) fn commands() -> Vec<(&'static str, &'static str, bool, bool, bool)> {
    let commands = QUESTIONS.iter().map(|new| new().command());
    commands
        .map(|command| {
            (command.name, command.summary, command.has_report, command.compares, command.argument.is_none())
        })
        .collect()
}

/// The options of a question, or of a group that commands share, as a JSON array.
#[pyfunction]
pub(crate) fn describe(group: &str) -> Result<String> {
    let options = match group {
        "counting" => Counting::default().describe(),
        "frames" => Frames::default().describe(),
        "inspect" => Inspect::default().describe(),
        "output" => OutputOptions::default().describe(),
        "page" => ReportOptions::default().describe(),
        "parsing" => ParserOptions::default().describe(),
        "reading" => ReadOptions::default().describe(),
        command => question(command)?.options(),
    };
    let entry = |Description { name, help, value_name, choices, value, .. }| json!({ "name": name, "help": help, "value_name": value_name, "choices": choices, "default": value });
    Ok(Value::from_iter(options.into_iter().map(entry)).to_string())
}
