//! `diff`: how two runs' settings, inputs, code and result tables differ.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use clap::Args;
use diathesis_artifact::Digest;
use diathesis_engine::{Manifest, Runs, input_changes, value_changes};

use crate::args::Global;
use crate::error::CliError;
use crate::history::{self, FoundRun};

/// Changed rows shown for each table, without `--all`.
const SHOWN: usize = 8;
/// Numeric columns that name a row rather than measure it.
const NUMERIC_KEYS: [&str; 5] = ["seed", "fold", "band", "share", "experiment"];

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

/// A row's cells by column name.
type Row = Vec<(String, String)>;

/// Rows are matched by their short text cells, and by their order where those are equal.
fn row_changes(old: &[u8], new: &[u8]) -> Result<Vec<String>, csv::Error> {
    let (old, new) = (rows(old)?, rows(new)?);
    let is_name = |cell: &str| !cell.is_empty() && cell.parse::<f64>().is_err();
    let cells = || old.iter().chain(&new).flatten();
    let mut keys: BTreeSet<_> =
        cells().filter(|(_, cell)| is_name(cell)).map(|(column, _)| column.as_str()).collect();
    keys.extend(NUMERIC_KEYS);
    // Sentences and verdicts are results, even though they are text.
    for (column, _) in
        cells().filter(|(_, cell)| cell.len() > 60 || ["true", "false"].contains(&cell.as_str()))
    {
        keys.remove(column.as_str());
    }
    let name = |row: &Row| {
        let named = row.iter().filter(|(column, cell)| keys.contains(column.as_str()) && !cell.is_empty());
        named.map(|(_, cell)| cell.as_str()).collect::<Vec<_>>().join(", ")
    };

    let mut unmatched: BTreeMap<String, Vec<&Row>> = BTreeMap::new();
    old.iter().rev().for_each(|row| unmatched.entry(name(row)).or_default().push(row));
    let mut lines = Vec::new();
    for (number, row) in new.iter().enumerate() {
        let name = name(row);
        let change = match unmatched.get_mut(&name).and_then(Vec::pop) {
            Some(before) if before == row => continue,
            Some(before) => value_changes(&object(before), &object(row)).join("; "),
            None => "added".to_owned(),
        };
        lines.push(if name.is_empty() {
            format!("row {}: {change}", number + 1)
        } else {
            format!("{name}: {change}")
        });
    }
    lines.extend(
        unmatched.iter().flat_map(|(name, rows)| rows.iter().map(move |_| format!("{name}: removed"))),
    );
    Ok(lines)
}

fn rows(bytes: &[u8]) -> Result<Vec<Row>, csv::Error> {
    let mut reader = csv::Reader::from_reader(bytes);
    let header = reader.headers()?.clone();
    let row = |record: csv::StringRecord| {
        header.iter().map(String::from).zip(record.iter().map(String::from)).collect()
    };
    reader.into_records().map(|record| record.map(row)).collect()
}

fn object(row: &Row) -> serde_json::Value {
    row.iter().filter(|(_, cell)| !cell.is_empty()).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::row_changes;

    #[test]
    fn rows_are_matched_by_name_whatever_their_order() {
        let old = "seed,frame,f,held\n1,Cure,0.5,true\n2,Cure,0.6,true\n1,Motion,0.7,true\n";
        let new = "seed,frame,f,held\n2,Cure,0.6,true\n1,Cure,0.4,false\n1,Impact,0.7,true\n";
        assert_eq!(
            row_changes(old.as_bytes(), new.as_bytes()).unwrap(),
            ["1, Cure: f 0.5 -> 0.4; held true -> false", "1, Impact: added", "1, Motion: removed"]
        );
    }
}
