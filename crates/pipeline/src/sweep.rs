//! Sweeps: one run for each value of some keys, and one table of them all.

use std::collections::BTreeMap;

use diathesis_analysis::{Answer, Level};
use diathesis_table::{Column, Format, Table};

use crate::error::{PipelineError, Result};
use crate::keys;
use crate::pipeline::Pipeline;
use crate::running::{Run, RunSettings};
use crate::runs_folder::RunsFolder;

const MOST_RUNS: usize = 200;

/// A figure that stands for a run: its table, the rows that hold it, the column that tells those rows
/// apart, and its own column.
const HEADLINES: [(&str, &[&str], &str, &str); 3] = [
    ("accuracy", &["headline=true"], "setup", "accuracy"),
    (
        "role-scores",
        &["experiment=2", "spans=parsed", "features=full", "learner=maxent"],
        "scoring",
        "mean_f",
    ),
    (
        "correlation-spread",
        &["features=full", "learner=maxent", "scoring=exact", "given=nothing"],
        "measure",
        "mean_r",
    ),
];

/// A pipeline with each combination of the values that some of its keys were given.
#[derive(Debug, Clone)]
pub struct Sweep {
    /// The keys that have several values.
    keys: Vec<String>,
    /// Each pipeline, with its value for each of those keys.
    points: Vec<(Pipeline, Vec<String>)>,
}

impl Sweep {
    /// Applies assignments as [`Pipeline::set`] does, but a key that takes one value may be given several, as in
    /// `model-verbs.folds=3,5,10`.
    ///
    /// # Errors
    /// If a key is unknown, one of its values does not suit it, or there are over 200 combinations.
    pub fn new(pipeline: Pipeline, assignments: &[String]) -> Result<Self> {
        let mut sweep = Self { keys: Vec::new(), points: vec![(pipeline, Vec::new())] };
        for assignment in assignments {
            let (key, text) =
                assignment.split_once('=').map_or(("", ""), |(key, text)| (key.trim(), text.trim()));
            if sweep.keys.iter().any(|swept| swept == key) {
                return Err(PipelineError::Usage(format!(
                    "--set {assignment}: give all values of {key} in one --set"
                )));
            }
            let Some(values) = keys::alternatives(&sweep.points[0].0.settings.config, key, text) else {
                let set = |(pipeline, values): (Pipeline, _)| Ok((pipeline.set(assignment)?, values));
                sweep.points = sweep.points.into_iter().map(set).collect::<Result<_>>()?;
                continue;
            };
            if sweep.points.len() * values.len() > MOST_RUNS {
                return Err(PipelineError::Usage(format!(
                    "--set {assignment}: a sweep may have {MOST_RUNS} runs at most"
                )));
            }
            let mut points = Vec::new();
            for (pipeline, earlier) in &sweep.points {
                for value in &values {
                    let pipeline = pipeline.clone().set(&format!("{key}={value}"))?;
                    points.push((pipeline, [earlier, std::slice::from_ref(value)].concat()));
                }
            }
            sweep.keys.push(key.to_owned());
            sweep.points = points;
        }
        Ok(sweep)
    }

    /// The pipeline, if no key has several values.
    pub fn single(&self) -> Option<&Pipeline> {
        self.points.first().filter(|_| self.keys.is_empty()).map(|(pipeline, _)| pipeline)
    }

    /// A key's value in each of these runs: numbers if all are, and else text.
    fn column(&self, key: usize, runs: &[usize]) -> Column {
        let values = || runs.iter().map(|&run| keys::literal(&self.points[run].1[key]));
        let whole = values().map(|value| value.as_u64()).collect::<Option<Vec<_>>>().map(Column::of);
        let real = || values().map(|value| value.as_f64()).collect::<Option<Vec<_>>>().map(Column::of);
        let text = || {
            Column::of(values().map(|value| value.as_str().map_or_else(|| value.to_string(), String::from)))
        };
        whole.or_else(real).unwrap_or_else(text)
    }
}

impl RunsFolder {
    /// Runs each pipeline of a sweep, and gives a row of headline figures for each, or the rows of each run's
    /// `table`. The swept keys and the run's id come first.
    ///
    /// # Errors
    /// As [`RunsFolder::run`] and [`Run::table`]. The runs that had finished stay on record.
    pub fn sweep(&self, sweep: &Sweep, settings: &RunSettings, table: Option<&str>) -> Result<Answer> {
        let context = self.context.for_one_question();
        let (mut runs, mut results, mut run_of_row) = (Vec::new(), Table::default(), Vec::new());
        for (number, (pipeline, values)) in sweep.points.iter().enumerate() {
            let set =
                Vec::from_iter(sweep.keys.iter().zip(values).map(|(key, value)| format!(" {key}={value}")));
            self.context
                .tell(Level::Status, format!("Run {} of {}{}", number + 1, sweep.points.len(), set.concat()));
            let run = self.run(pipeline, settings)?;
            crate::settings::Settings { context: context.clone(), ..pipeline.settings.clone() }
                .protect_inputs();
            if let Some(name) = table {
                results.append(run.table(name)?)?;
            }
            run_of_row.resize(if table.is_some() { results.height() } else { number + 1 }, number);
            runs.push(run);
        }
        if table.is_none() {
            results = headlines(&runs)?;
        }
        let swept =
            sweep.keys.iter().enumerate().map(|(at, key)| (key.as_str(), sweep.column(at, &run_of_row)));
        let ids = Column::of(run_of_row.iter().map(|&run| runs[run].id().to_owned()));
        let mut all = Table::default();
        for (name, column) in swept.chain([("run", ids)]) {
            let name = if results.column(name).is_ok() { format!("set_{name}") } else { name.to_owned() };
            all = all.with(&name, column)?;
        }
        let all = results.columns().try_fold(all, |all, (name, column)| all.with(name, column.clone()))?;
        Ok(Answer::new(all, Format::new("sweep", 1), &context))
    }
}

/// A row for each run, and a column for each headline figure that one of them has.
fn headlines(runs: &[Run]) -> Result<Table> {
    let mut table = Table::default();
    for (name, filters, which, figure) in HEADLINES {
        let filters = filters.iter().map(|filter| filter.parse()).collect::<Result<Vec<_>, _>>()?;
        let mut columns = BTreeMap::<String, Vec<Option<f64>>>::new();
        for (number, run) in runs.iter().enumerate().filter(|(_, run)| run.table_names().contains(&name)) {
            let rows = run.table(name)?.filter(&filters)?;
            for (which, value) in rows.values::<String>(which)?.into_iter().zip(rows.values(figure)?) {
                columns.entry(format!("{figure}_{which}")).or_insert_with(|| vec![None; runs.len()])
                    [number] = value;
            }
        }
        table = columns
            .into_iter()
            .try_fold(table, |table, (name, values)| table.with(&name, Column::of(values)))?;
    }
    Ok(table)
}
