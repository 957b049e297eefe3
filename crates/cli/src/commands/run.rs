//! `run-experiment`, `run-stage`, `status` and the cluster's `worker`.

use std::path::{Path, PathBuf};
use std::{env, io};

use clap::{Args, ValueEnum};
use diathesis_analysis::{Context, Error};
use diathesis_pipeline::{Cluster, Pipeline, Run, RunSettings, Sweep, run_cluster_job};

use crate::error::Result;
use crate::global::Global;
use crate::output::OutputArgs;

/// The arguments that choose a pipeline.
#[derive(Debug, Args)]
pub(super) struct PipelineArgs {
    /// A built-in pipeline (such as sample, verb-classes or frame-uniformity), a .toml file, or a run's manifest.json
    #[arg(default_value = "sample")]
    pub(super) pipeline: String,
    /// Override a key of the pipeline, as in --set model-verbs.folds=5
    #[arg(long, value_name = "KEY=VALUE")]
    pub(super) set: Vec<String>,
}

/// Run what is stale in a pipeline, and write its report
#[derive(Debug, Args)]
#[command(after_help = "A key with several values gives one run for each, and one table of them all.

Examples:
  diathesis run-experiment
  diathesis run-experiment verb-classes --set model-verbs.folds=5
  diathesis run-experiment verb-classes --set model-verbs.folds=3,5,10 --output folds.csv
  diathesis run-experiment my-study.toml --executor slurm --sbatch=--partition=short")]
#[command(mut_arg("methods", |flag| flag.hide(true)), mut_arg("provenance", |flag| flag.hide(true)))]
pub(crate) struct RunExperiment {
    #[command(flatten)]
    pipeline: PipelineArgs,
    /// Give this result table of every run, such as accuracy, in place of the headline figures
    #[arg(long, value_name = "NAME")]
    table: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    executor: ExecutorArgs,
}

/// Rerun one stage, after any stale stage before it
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  diathesis run-stage aggregate\n  diathesis run-stage parse/frames frame-uniformity"
)]
pub(crate) struct RunStage {
    /// A stage or one of its steps, as `status` lists them
    stage: String,
    #[command(flatten)]
    pipeline: PipelineArgs,
    #[command(flatten)]
    executor: ExecutorArgs,
}

/// Say what would run and why, and run nothing
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  diathesis status verb-classes --set model-verbs.folds=5")]
pub(crate) struct Status {
    #[command(flatten)]
    pipeline: PipelineArgs,
}

#[derive(Debug, Args)]
struct ExecutorArgs {
    /// Where shards and per-frame models run
    #[arg(long, value_enum, default_value_t = Place::Local)]
    executor: Place,
    /// An option for sbatch, after those in the pipeline's [slurm] section
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    sbatch: Vec<String>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Place {
    /// On this machine
    Local,
    /// As Slurm job arrays; the nodes must see the runs folder, the corpora and this program
    Slurm,
}

/// Do one element of a job array; the Slurm executor runs this on the nodes
#[derive(Debug, Args)]
#[command(hide = true)]
pub(crate) struct Worker {
    /// The job's file
    job: PathBuf,
}

impl PipelineArgs {
    fn load(&self, context: &Context) -> Result<Pipeline> {
        let pipeline = Pipeline::load(&self.pipeline, context)?;
        Ok(self.set.iter().try_fold(pipeline, |pipeline, assignment| pipeline.set(assignment))?)
    }
}

impl RunExperiment {
    pub(crate) fn run(self, global: &Global, context: &Context) -> Result {
        let sweep = Sweep::new(Pipeline::load(&self.pipeline.pipeline, context)?, &self.pipeline.set)?;
        let (runs, settings) = (global.runs(context)?, self.executor.settings(None, global)?);
        if let Some(pipeline) = sweep.single().filter(|_| self.table.is_none() && !self.output.is_file()) {
            return summarise(&runs.run(pipeline, &settings)?);
        }
        self.output.output(&mut io::stdout()).check(context)?;
        self.output.print(&runs.sweep(&sweep, &settings, self.table.as_deref())?)
    }
}

impl RunStage {
    pub(crate) fn run(self, global: &Global, context: &Context) -> Result {
        let (pipeline, runs) = (self.pipeline.load(context)?, global.runs(context)?);
        let run = runs.run(&pipeline, &self.executor.settings(Some(self.stage), global)?)?;
        if run.is_complete() {
            return summarise(&run);
        }
        say!("Run {}. `diathesis diff {1}~1 {1}` shows what changed.", run.id(), pipeline.name())?;
        let mut stale = runs.status(&pipeline)?;
        stale.retain(|step| !step.is_up_to_date());
        if stale.is_empty() {
            return say!("Nothing is stale.");
        }
        say!("Now stale, until the next run-experiment:")?;
        stale.iter().try_for_each(|step| say!("  {step}"))
    }
}

impl Status {
    pub(crate) fn run(self, global: &Global, context: &Context) -> Result {
        global
            .runs(context)?
            .status(&self.pipeline.load(context)?)?
            .iter()
            .try_for_each(|step| say!("{step}"))
    }
}

impl Worker {
    pub(crate) fn run(self, context: &Context) -> Result {
        Ok(run_cluster_job(&self.job, context)?)
    }
}

impl ExecutorArgs {
    fn settings(self, stage: Option<String>, global: &Global) -> Result<RunSettings> {
        let mut settings = RunSettings::default();
        (settings.stage, settings.stop_on_signals) = (stage, true);
        settings.cluster = match self.executor {
            Place::Local if self.sbatch.is_empty() => None,
            Place::Local => return Err(Error::Usage("--sbatch needs --executor slurm".to_owned()).into()),
            Place::Slurm if !global.launcher.is_empty() => {
                Some(Cluster::through(global.launcher.clone(), self.sbatch))
            }
            Place::Slurm => Some(Cluster::new(
                env::current_exe().map_err(Error::at(Path::new("diathesis")))?,
                self.sbatch,
            )),
        };
        Ok(settings)
    }
}

fn summarise(run: &Run) -> Result {
    if let Some(summary) = run.summary()? {
        say!("\n{summary}\n")?;
    }
    say!("Run {}. Report: {}", run.id(), run.report().display())
}
