//! Runs a pipeline, here or on a cluster.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use diathesis_analysis::{Answer, Context, Level, Progress, Table};
use diathesis_artifact::Handle;
use diathesis_engine::{
    Cancellation, Control, Event, Executor, Graph, Job, Manifest, RunOptions, Runs, Slurm, StepOutcome,
    StepRecord,
};

use crate::error::{PipelineError, Result};
use crate::inspect;
use crate::pipeline::Pipeline;
use crate::runs_folder::RunsFolder;
use crate::settings::Settings;
use crate::steps;
use crate::suggest::{check_stage, suggest};

/// How often the observer is asked whether to go on.
const POLL: Duration = Duration::from_millis(50);

/// How to run a pipeline. By default, all that is stale runs on this machine.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct RunSettings {
    /// Rerun this stage or step even if it is up to date, after any stale stage before it, and stop there.
    pub stage: Option<String>,
    /// Send shards and per-frame models to Slurm.
    pub cluster: Option<Cluster>,
    /// For a program's `main`: on SIGINT or SIGTERM, withdraw cluster jobs and return at once.
    pub stop_on_signals: bool,
}

/// A Slurm cluster, whose nodes see the runs folder, the corpora and the program.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Cluster {
    /// The command that passes a job's file, its last argument, to [`run_cluster_job`].
    pub worker: Vec<OsString>,
    /// Options for sbatch, after those in the pipeline's `[slurm]` section.
    pub sbatch: Vec<String>,
}

impl Cluster {
    /// A cluster on which `program`, a `diathesis` binary, does the jobs.
    pub fn new(program: PathBuf, sbatch: Vec<String>) -> Self {
        Self::through(vec![program.into()], sbatch)
    }

    /// A cluster on which these words, such as an interpreter and a script, start the `diathesis` command.
    pub fn through(mut launcher: Vec<OsString>, sbatch: Vec<String>) -> Self {
        launcher.push("worker".into());
        Self { worker: launcher, sbatch }
    }
}

/// A run that has ended.
#[derive(Debug, Clone)]
pub struct Run {
    runs: Runs,
    manifest: Manifest,
}

impl Run {
    /// Its id.
    pub fn id(&self) -> &str {
        &self.manifest.id
    }

    /// Whether it reached the report. A run of one stage may not have.
    pub fn is_complete(&self) -> bool {
        self.manifest.complete
    }

    /// The page of its pipeline's latest finished run.
    pub fn report(&self) -> PathBuf {
        self.runs.folder(&self.manifest.pipeline).join("report.html")
    }

    /// Its findings in a few lines, if it is complete.
    ///
    /// # Errors
    /// If the stored summary is missing or damaged.
    pub fn summary(&self) -> Result<Option<String>> {
        let Some(summary) = self.manifest.files.get("summary.txt") else { return Ok(None) };
        Ok(Some(String::from_utf8_lossy(self.runs.store().get(summary)?.bytes()).trim_end().to_owned()))
    }

    /// The names of the tables that its steps wrote, in alphabetical order.
    pub fn table_names(&self) -> Vec<&str> {
        let names = self.manifest.steps.iter().flat_map(tables).map(|(output, _)| output.as_str());
        Vec::from_iter(names.collect::<BTreeSet<_>>())
    }

    /// A table that one of its steps wrote, such as `accuracy`. Of several with one name, the last step's.
    ///
    /// # Errors
    /// If no step wrote a table of that name, or it is missing or damaged.
    pub fn table(&self, name: &str) -> Result<Table> {
        let step = self.step_that_wrote(name)?;
        let mut table = Table::default();
        for (_, handle) in tables(step).filter(|(output, _)| output == name) {
            table.append(Table::unpack(&self.runs.store().get(handle)?)?)?;
        }
        Ok(table)
    }

    /// As [`Run::table`], with its provenance, and so that it is never written over one of the run's inputs.
    ///
    /// # Errors
    /// As [`Run::table`].
    pub fn answer(&self, name: &str, context: &Context) -> Result<Answer> {
        inspect::answer_of(self.table(name)?, &self.manifest, self.step_that_wrote(name)?, name, context)
    }

    fn step_that_wrote(&self, name: &str) -> Result<&StepRecord> {
        let step = self.manifest.steps.iter().rfind(|step| tables(step).any(|(output, _)| output == name));
        let advice = || suggest(name, &self.table_names());
        step.ok_or_else(|| PipelineError::Usage(format!("the run has no table `{name}`; {}", advice())))
    }
}

fn tables(step: &StepRecord) -> impl Iterator<Item = &(String, Handle)> {
    step.outputs().filter(|(_, handle)| handle.extension == "parquet")
}

impl RunsFolder {
    /// Runs what is stale in a pipeline, and writes its report.
    ///
    /// # Errors
    /// If the pipeline has no such stage, a step fails, or the observer cancels. The last finished run stays whole.
    pub fn run(&self, pipeline: &Pipeline, settings: &RunSettings) -> Result<Run> {
        let graph = pipeline.graph()?;
        if let Some(stage) = &settings.stage {
            check_stage(stage, pipeline.name(), graph.ids())?;
        }
        let executor = settings.cluster.as_ref().map_or(Executor::Local, |cluster| {
            let mut options = pipeline.settings.config.slurm.clone();
            options.options.extend(cluster.sbatch.clone());
            Executor::Slurm(Slurm::new(options, cluster.worker.clone()))
        });
        let context = self.context.clone();
        let options = RunOptions {
            stage: settings.stage.clone(),
            threads: rayon::current_num_threads(),
            executor,
            on_step: Arc::new(move |step| context.tell(Level::Status, describe(step))),
        };
        let manifest = self.run_observed(&graph, &options, settings.stop_on_signals)?;
        Ok(Run { runs: self.runs.clone(), manifest })
    }

    fn run_observed(&self, graph: &Graph, options: &RunOptions, stop_on_signals: bool) -> Result<Manifest> {
        let (context, cancellation) = (self.context.clone(), Cancellation::default());
        let control =
            Control::default().cancellation(cancellation.clone()).on_event(move |event| match *event {
                Event::Progress { step, done, tasks, .. } => {
                    context.progress(&Progress::new(step, "tasks", done as u64, Some(tasks as u64)));
                }
                Event::Warning(ref text) => context.tell(Level::Warning, text),
                _ => context.tell(Level::Status, event.to_string()),
            });
        let control = if stop_on_signals { control.stop_on_signals() } else { control };
        let (running, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while !self.context.is_cancelled() {
                    if ended.recv_timeout(POLL) != Err(RecvTimeoutError::Timeout) {
                        return;
                    }
                }
                cancellation.cancel();
            });
            let result = self.runs.run(graph, options, &control);
            drop(running);
            Ok(result?)
        })
    }
}

/// Does one element of a Slurm job array.
///
/// # Errors
/// If the job's file cannot be read, or one of its tasks fails.
pub fn run_cluster_job(file: &Path, context: &Context) -> Result<()> {
    let job = Job::open(file)?;
    let settings = Arc::new(Settings::from_record(job.settings(), context)?);
    Ok(job.run(&steps::build(&settings))?)
}

fn describe(step: &StepOutcome) -> String {
    let StepOutcome { id, ran, tasks, .. } = *step;
    let seconds = step.time.as_secs_f64();
    let repair = if step.repaired { ", rebuilding a missing or damaged artifact" } else { "" };
    match (ran, tasks) {
        (0, _) => format!("{id}: up to date"),
        (_, 1) => format!("{id}: ran in {seconds:.1} s{repair}"),
        _ => format!("{id}: ran {ran} of {tasks} tasks in {seconds:.1} s{repair}"),
    }
}
