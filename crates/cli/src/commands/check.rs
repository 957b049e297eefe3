//! `check`: what was read, and what was not.

use std::collections::{BTreeMap, BTreeSet};

use clap::Args;
use diathesis_corpus::{Catalogue, FileReading, Reading, Skipped};
use serde::Serialize;

use crate::error::CliError;
use crate::input::CorpusArgs;
use crate::output::to_stdout;

/// How many problems of each kind, and how many skipped files, are shown without `--json`.
const SHOWN: usize = 20;

/// Say what some input holds: its format, sentences, words and problems
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  diathesis check nltk:brown
  diathesis check corpus/ --json
  zcat tagged.vrt.gz | diathesis check - --tagset claws7")]
pub(crate) struct Check {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    corpus: CorpusArgs,
}

#[derive(Serialize)]
struct Summary<'a> {
    /// Several formats, or tagsets, are listed with commas.
    format: String,
    tagset: Option<String>,
    files: u64,
    sentences: u64,
    words: u64,
    /// Known only with `--dedupe`.
    repeated_words: Option<u64>,
    problems: Vec<Problem<'a>>,
    problem_counts: BTreeMap<&'static str, u64>,
    skipped_files: Vec<Skipped>,
}

#[derive(Serialize)]
struct Problem<'a> {
    code: &'static str,
    file: &'a str,
    line: u64,
    message: &'a str,
    /// Whether the sentence or file was left out.
    skipped: bool,
}

impl Check {
    pub(crate) fn run(self) -> Result<(), CliError> {
        let catalogue = self.corpus.discover()?;
        let reading = self.corpus.scan().run(&catalogue.sources, |_| Ok::<_, CliError>(()), Ok)?;
        self.corpus.require_sentences(&catalogue, &reading)?;
        let summary = Summary::new(&catalogue, &reading, self.corpus.dedupe);
        if !self.json {
            return summary.print();
        }
        let json = serde_json::to_string_pretty(&summary).map_err(|error| CliError::Stdout(error.into()))?;
        to_stdout(format!("{json}\n").as_bytes())
    }
}

impl<'a> Summary<'a> {
    fn new(catalogue: &'a Catalogue, reading: &'a Reading, dedupe: bool) -> Self {
        let distinct = |name: fn(&FileReading) -> Option<&'static str>| {
            Vec::from_iter(reading.files.iter().filter_map(name).collect::<BTreeSet<_>>()).join(", ")
        };
        let problems = reading.problems.listed().iter().map(|problem| Problem {
            code: problem.code.name(),
            file: catalogue.name(problem.source),
            line: problem.line,
            message: &problem.message,
            skipped: problem.code.is_damage(),
        });
        Self {
            format: distinct(|file| Some(file.format?.name())),
            tagset: Some(distinct(|file| Some(file.tagset?.name()))).filter(|names| !names.is_empty()),
            files: reading.total(|file| file.format.is_some().into()),
            sentences: reading.total(|file| file.sentences),
            words: reading.total(|file| file.words),
            repeated_words: dedupe.then(|| reading.total(|file| file.repeated_words)),
            problems: problems.collect(),
            problem_counts: reading.problems.counts().map(|(code, count)| (code.name(), count)).collect(),
            skipped_files: catalogue.all_skipped(reading),
        }
    }

    fn print(&self) -> Result<(), CliError> {
        say!("format     {}", self.format)?;
        if let Some(tagset) = &self.tagset {
            say!("tagset     {tagset}")?;
        }
        say!("files      {}", self.files)?;
        say!("sentences  {}", self.sentences)?;
        say!("words      {}", self.words)?;
        if let Some(repeated) = self.repeated_words {
            say!("repeated   {repeated}")?;
        }
        say!("problems   {}", self.problem_counts.values().sum::<u64>())?;
        for (code, &count) in &self.problem_counts {
            let mut problems = self.problems.iter().filter(|problem| problem.code == *code).peekable();
            let effect =
                if problems.peek().is_some_and(|first| first.skipped) { "skipped" } else { "still read" };
            say!("  {code}: {count}, {effect}")?;
            for Problem { file, line, message, .. } in problems.take(SHOWN) {
                say!("    {file}:{line}: {message}")?;
            }
            say_rest(count as usize, "    ")?;
        }
        if !self.skipped_files.is_empty() {
            say!("skipped files  {}", self.skipped_files.len())?;
        }
        for Skipped { file, reason } in self.skipped_files.iter().take(SHOWN) {
            say!("  {file}: {reason}")?;
        }
        say_rest(self.skipped_files.len(), "  ")
    }
}

fn say_rest(count: usize, indent: &str) -> Result<(), CliError> {
    if count > SHOWN { say!("{indent}and {} more; see --json", count - SHOWN) } else { Ok(()) }
}
