//! `diff`: how two runs' settings, inputs, code and result tables differ.

mod cells;
mod rows;
mod stages;

use std::collections::BTreeSet;
use std::fs;

use diathesis_artifact::Digest;
use diathesis_engine::{Manifest, Runs, input_changes, value_changes};

use crate::error::{PipelineError, Result};
use crate::history::{self, FoundRun};
use crate::runs_folder::RunsFolder;
pub use rows::TableChange;
use rows::row_changes;

/// The tables whose columns took on a new meaning, each with the version that brought it and what changed.
const REDEFINED: [(&str, u32, &str); 1] = [(
    "frames",
    2,
    "the definition of nu and wu changed, so their values and correlations are not comparable: one run compares each \
     verb with its frame's centroid over all roles, and the other compares verbs in pairs, as Padó and Boleda do",
)];

/// How two runs differ. Each change is one line for people.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Difference {
    /// Each run's id, pipeline and time.
    pub runs: [String; 2],
    /// The measures that the two runs define differently.
    pub definitions: Vec<String>,
    /// The keys that changed.
    pub parameters: Vec<String>,
    /// The inputs, tools and code that changed.
    pub work: Vec<String>,
    /// The tables that changed, by name: those of the report or, if a run stopped before it, those of each step.
    pub results: Vec<(String, TableChange)>,
    /// The steps that only one of the runs reached, if a run stopped before the report.
    pub not_compared: Vec<String>,
}

impl RunsFolder {
    /// Compares two runs. Each is an id, a pipeline's name, `NAME~N` for an earlier run, or a run's folder.
    ///
    /// # Errors
    /// If a name stands for no run, or a table is missing or damaged.
    pub fn diff(&self, earlier: &str, later: &str) -> Result<Difference> {
        let (earlier, later) = (history::find(&self.runs, earlier)?, history::find(&self.runs, later)?);
        let (old, new) = (&earlier.manifest, &later.manifest);
        let (results, not_compared) = if old.complete && new.complete {
            (result_changes(&self.runs, &earlier, &later)?, Vec::new())
        } else {
            (stages::output_changes(&self.runs, old, new)?, stages::unshared_steps(old, new))
        };
        Ok(Difference {
            runs: [old, new].map(|run| format!("{} ({}, {})", run.id, run.pipeline, run.finished)),
            definitions: definition_changes(old, new),
            parameters: value_changes(&history::config(old), &history::config(new)),
            work: work_changes(old, new),
            results,
            not_compared,
        })
    }
}

fn result_changes(runs: &Runs, earlier: &FoundRun, later: &FoundRun) -> Result<Vec<(String, TableChange)>> {
    let names: BTreeSet<_> = earlier.manifest.files.keys().chain(later.manifest.files.keys()).collect();
    let mut changes = Vec::new();
    for name in names.into_iter().filter(|name| name.ends_with(".csv")) {
        let change = match (read(runs, earlier, name)?, read(runs, later, name)?) {
            (old, new) if old == new => continue,
            (Some(old), Some(new)) => TableChange::Rows(
                row_changes(&old, &new).map_err(|error| PipelineError::at(name.as_ref())(error.into()))?,
            ),
            (Some(_), None) => TableChange::Removed,
            (None, _) => TableChange::Added,
        };
        if change != TableChange::Rows(Vec::new()) {
            changes.push((name.clone(), change));
        }
    }
    Ok(changes)
}

fn definition_changes(old: &Manifest, new: &Manifest) -> Vec<String> {
    let changed = REDEFINED.into_iter().filter(|&(schema, since, _)| {
        let is_redefined = |run: &Manifest| {
            let mut outputs = run.steps.iter().flat_map(|step| step.outputs());
            outputs.find(|(_, handle)| handle.schema == schema).map(|(_, handle)| handle.version >= since)
        };
        is_redefined(old).zip(is_redefined(new)).is_some_and(|(old, new)| old != new)
    });
    changed.map(|(.., change)| change.to_owned()).collect()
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
fn read(runs: &Runs, run: &FoundRun, name: &str) -> Result<Option<Vec<u8>>> {
    let Some(handle) = run.manifest.files.get(name) else { return Ok(None) };
    let copy = run.folder.as_ref().and_then(|folder| fs::read(folder.join(name)).ok());
    match copy.filter(|bytes| Digest::of(bytes) == handle.digest) {
        Some(bytes) => Ok(Some(bytes)),
        None => Ok(Some(runs.store().get(handle)?.bytes().to_vec())),
    }
}
