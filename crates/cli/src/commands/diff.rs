//! `diff`: how two runs' settings, inputs, code and result tables differ.

use std::collections::BTreeSet;
use std::fs;

use clap::Args;
use diathesis_artifact::Digest;
use diathesis_engine::{Manifest, Runs, input_changes, value_changes};

use super::diff_rows::row_changes;
use crate::args::Global;
use crate::error::CliError;
use crate::history::{self, FoundRun};

/// Changed rows shown for each table, without `--all`.
const SHOWN: usize = 8;

/// Compare two runs' parameters and results
#[derive(Debug, Args)]
#[command(
    after_help = "A run is an id from `diathesis runs`, a pipeline's name for its latest run, NAME~1 for the \
one before, or a run's folder.

Example:
  diathesis diff sample~1 sample"
)]
pub(crate) struct Diff {
    /// The earlier run
    a: String,
    /// The later run
    b: String,
    /// Show every changed row
    #[arg(long)]
    all: bool,
}

impl Diff {
    pub(crate) fn run(self, global: &Global) -> Result<(), CliError> {
        let runs = Runs::open(&global.runs)?;
        let (a, b) = (history::find(&runs, &self.a)?, history::find(&runs, &self.b)?);
        let (old, new) = (&a.manifest, &b.manifest);
        say!(
            "{} ({}, {}) -> {} ({}, {})",
            old.id,
            old.pipeline,
            old.finished,
            new.id,
            new.pipeline,
            new.finished
        )?;
        section("Parameters", &value_changes(&old.settings["config"], &new.settings["config"]))?;
        section("Inputs, tools and code", &work_changes(old, new))?;
        if !(old.complete && new.complete) {
            return say!("Results: not compared, since a run stopped before the report");
        }
        section("Results", &self.result_changes(&runs, &a, &b)?)
    }

    fn result_changes(&self, runs: &Runs, a: &FoundRun, b: &FoundRun) -> Result<Vec<String>, CliError> {
        let names: BTreeSet<_> = a.manifest.files.keys().chain(b.manifest.files.keys()).collect();
        let mut lines = Vec::new();
        for name in names.into_iter().filter(|name| name.ends_with(".csv")) {
            match (read(runs, a, name)?, read(runs, b, name)?) {
                (old, new) if old == new => {}
                (Some(old), Some(new)) => {
                    let rows =
                        row_changes(&old, &new).map_err(|error| CliError::at(name.as_ref())(error.into()))?;
                    let shown = if self.all { rows.len() } else { rows.len().min(SHOWN) };
                    let cut = if shown < rows.len() { " (--all shows every one)" } else { "" };
                    lines.push(format!("{name}: {} rows differ{cut}", rows.len()));
                    lines.extend(rows[..shown].iter().map(|row| format!("  {row}")));
                }
                (Some(_), None) => lines.push(format!("{name}: removed")),
                (None, _) => lines.push(format!("{name}: added")),
            }
        }
        Ok(lines)
    }
}

fn section(title: &str, lines: &[String]) -> Result<(), CliError> {
    say!("{title}:{}", if lines.is_empty() { " the same" } else { "" })?;
    lines.iter().try_for_each(|line| say!("  {line}"))
}

fn work_changes(old: &Manifest, new: &Manifest) -> Vec<String> {
    let mut lines = Vec::new();
    for (before, after) in new.steps.iter().filter_map(|step| Some((old.step(&step.id)?, step))) {
        let code = (before.code != after.code)
            .then(|| format!("code {} -> {}", before.code.short(), after.code.short()));
        lines.extend(
            input_changes(before, after).into_iter().chain(code).map(|line| format!("{}: {line}", after.id)),
        );
    }
    lines
}

/// A copied run's folder serves where this store never held the run.
fn read(runs: &Runs, run: &FoundRun, name: &str) -> Result<Option<Vec<u8>>, CliError> {
    let Some(handle) = run.manifest.files.get(name) else { return Ok(None) };
    let copy = run.folder.as_ref().and_then(|folder| fs::read(folder.join(name)).ok());
    match copy.filter(|bytes| Digest::of(bytes) == handle.digest) {
        Some(bytes) => Ok(Some(bytes)),
        None => Ok(Some(runs.store().get(handle)?.bytes().to_vec())),
    }
}
