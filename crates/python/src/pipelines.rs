//! The commands that work on pipelines and their runs.

use std::ffi::OsString;
use std::path::PathBuf;

use diathesis::{
    Cluster, Context, Inspect, Pipeline, RunSettings, RunsFolder, TableChange, fetch_all, write_pipeline_file,
};
use pyo3::prelude::*;
use serde_json::{Map, json};

use crate::error::Result;
use crate::options::{Keywords, OutputOptions};
use crate::table::Table;
use crate::task::Task;

/// A runs folder, a pipeline, and the `KEY=VALUE`s that override its keys.
#[derive(FromPyObject)]
pub(crate) struct Study(PathBuf, String, Vec<String>);

impl Study {
    fn open(&self, context: &Context) -> Result<(RunsFolder, Pipeline)> {
        let Self(folder, name, set) = self;
        let pipeline =
            set.iter().try_fold(Pipeline::load(name, context)?, |pipeline, key| pipeline.set(key))?;
        Ok((RunsFolder::open(folder, context)?, pipeline))
    }
}

/// A run that has ended.
#[pyclass(frozen, module = "diathesis._diathesis")]
pub(crate) struct Run(diathesis::Run);

#[pymethods]
impl Run {
    fn id(&self) -> &str {
        self.0.id()
    }

    fn report(&self) -> Option<PathBuf> {
        self.0.is_complete().then(|| self.0.report())
    }

    fn summary(&self) -> Result<Option<String>> {
        Ok(self.0.summary()?)
    }

    fn table_names(&self) -> Vec<&str> {
        self.0.table_names()
    }

    fn table(&self, py: Python<'_>, task: &Task, name: &str) -> Result<Table> {
        task.run(py, |context| Ok(self.0.answer(name, context)?.into()))
    }
}

/// Runs what is stale, or one stage. `cluster` is the words that start the command, and options for sbatch.
#[pyfunction]
pub(crate) fn run(
    py: Python<'_>,
    task: &Task,
    study: Study,
    stage: Option<String>,
    cluster: Option<(Vec<OsString>, Vec<String>)>,
) -> Result<Run> {
    task.run(py, |context| {
        let (runs, pipeline) = study.open(context)?;
        let mut settings = RunSettings::default();
        settings.stage = stage;
        settings.cluster = cluster.map(|(launcher, sbatch)| Cluster::through(launcher, sbatch));
        Ok(Run(runs.run(&pipeline, &settings)?))
    })
}

/// Each step's id, and what the command says of it.
#[pyfunction]
pub(crate) fn status(py: Python<'_>, task: &Task, study: Study) -> Result<Vec<(&'static str, String)>> {
    task.run(py, |context| {
        let (runs, pipeline) = study.open(context)?;
        Ok(runs.status(&pipeline)?.iter().map(|step| (step.id, step.to_string())).collect())
    })
}

/// A stage's output or an artifact, and its description.
#[pyfunction]
pub(crate) fn inspect(
    py: Python<'_>,
    task: &Task,
    study: Study,
    target: &str,
    keywords: &str,
) -> Result<(Table, String)> {
    task.run(py, |context| {
        let (Study(folder, pipeline, set), keywords) = (&study, Keywords::parse(keywords)?);
        let (options, mut output) = (keywords.get::<Inspect>()?, keywords.get::<OutputOptions>()?);
        let runs = RunsFolder::open(folder, context)?;
        let inspection = runs.inspect(target, pipeline, set, &options)?;
        let (about, columns) = (inspection.about.clone(), std::mem::take(&mut output.columns));
        Ok((Table::deliver(&output, context, || Ok(inspection.answer(&columns)?))?, about))
    })
}

/// The runs on record.
#[pyfunction]
pub(crate) fn runs(py: Python<'_>, task: &Task, folder: PathBuf, keywords: &str) -> Result<Table> {
    task.run(py, |context| {
        let output = Keywords::parse(keywords)?.get()?;
        Table::deliver(&output, context, || Ok(RunsFolder::open(&folder, context)?.list()?))
    })
}

/// How two runs differ, as a JSON object.
#[pyfunction]
pub(crate) fn diff(py: Python<'_>, task: &Task, folder: PathBuf, a: &str, b: &str) -> Result<String> {
    task.run(py, |context| {
        let found = RunsFolder::open(&folder, context)?.diff(a, b)?;
        let lines = |(name, change)| match change {
            TableChange::Rows(rows) => (name, json!(rows)),
            TableChange::Added => (name, json!(["added"])),
            TableChange::Removed => (name, json!(["removed"])),
            _ => (name, json!(["differs, and is too large to compare by row"])),
        };
        let found = json!({
            "runs": found.runs,
            "definitions": found.definitions,
            "parameters": found.parameters,
            "work": found.work,
            "results": Map::from_iter(found.results.into_iter().map(lines)),
            "not_compared": found.not_compared,
        });
        Ok(found.to_string())
    })
}

/// Frees space, and says what went, as a JSON object.
#[pyfunction]
pub(crate) fn gc(
    py: Python<'_>,
    task: &Task,
    folder: PathBuf,
    keep: Option<usize>,
    drop: Vec<String>,
    dry_run: bool,
) -> Result<String> {
    task.run(py, |context| {
        let (freed, stayed) = RunsFolder::open(&folder, context)?.collect(keep, &drop, dry_run)?;
        let dropped = Vec::from_iter(freed.dropped.iter().map(|run| &run.id));
        let (kept, files, bytes) = (freed.kept, freed.files, freed.bytes);
        Ok(json!({ "dropped": dropped, "stayed": stayed, "kept": kept, "files": files, "bytes": bytes })
            .to_string())
    })
}

/// Writes a pipeline file.
#[pyfunction]
pub(crate) fn init(
    py: Python<'_>,
    task: &Task,
    path: PathBuf,
    inputs: Vec<String>,
    verbs: Option<String>,
) -> Result<()> {
    task.run(py, |context| Ok(write_pipeline_file(&path, &inputs, verbs.as_deref(), context)?))
}

/// Fetches corpora and parsers, and gives each one's name, path and terms.
#[pyfunction]
pub(crate) fn fetch(
    py: Python<'_>,
    task: &Task,
    what: Vec<String>,
    index: Option<String>,
    copy: Option<PathBuf>,
) -> Result<Vec<(String, PathBuf, String)>> {
    task.run(py, |context| {
        let context = match index {
            Some(index) => context.clone().nltk_index((index != "off").then_some(index)),
            None => context.clone(),
        };
        let mut all = Vec::new();
        fetch_all(&what, copy.as_deref(), &context, |name, fetched| -> Result<()> {
            all.extend(fetched.map(|fetched| (name.to_owned(), fetched.path, fetched.about)));
            Ok(())
        })?;
        Ok(all)
    })
}
