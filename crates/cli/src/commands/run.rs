//! `run-experiment`, `run-stage` and `status`.

use std::env;
use std::path::Path;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use diathesis_engine::{Executor, Graph, Manifest, RunOptions, Runs, Slurm, StepOutcome, in_stage};

use crate::args::Global;
use crate::error::CliError;
use crate::pipeline::{Pipeline, PipelineArgs, suggest};
use crate::terminal::shows_progress;

/// Run what is stale in a pipeline, and write its report
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  diathesis run-experiment
  diathesis run-experiment verb-classes --set model-verbs.folds=5
  diathesis run-experiment my-study.toml --executor slurm --sbatch=--partition=short")]
pub(crate) struct RunExperiment {
    #[command(flatten)]
    pipeline: PipelineArgs,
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

impl RunExperiment {
    pub(crate) fn run(self, global: &Global) -> Result<(), CliError> {
        let (pipeline, runs) = (self.pipeline.load()?, Runs::open(&global.runs)?);
        let manifest = runs.run(&pipeline.graph()?, &self.executor.options(&pipeline, None)?)?;
        summarise(&runs, &manifest)
    }
}

impl RunStage {
    pub(crate) fn run(self, global: &Global) -> Result<(), CliError> {
        let (pipeline, runs) = (self.pipeline.load()?, Runs::open(&global.runs)?);
        let graph = pipeline.graph()?;
        check_stage(&self.stage, &pipeline.name, graph.ids())?;
        let manifest = runs.run(&graph, &self.executor.options(&pipeline, Some(self.stage))?)?;
        if manifest.complete { summarise(&runs, &manifest) } else { say_what_is_stale(&runs, &graph) }
    }
}

impl Status {
    pub(crate) fn run(self, global: &Global) -> Result<(), CliError> {
        let steps = Runs::open(&global.runs)?.status(&self.pipeline.load()?.graph()?)?;
        steps.iter().try_for_each(|step| say!("{step}"))
    }
}

impl ExecutorArgs {
    fn options(self, pipeline: &Pipeline, stage: Option<String>) -> Result<RunOptions, CliError> {
        let executor = match self.executor {
            Place::Local if self.sbatch.is_empty() => Executor::Local,
            Place::Local => return Err(CliError::Usage("--sbatch needs --executor slurm".to_owned())),
            Place::Slurm => {
                let mut options = pipeline.config.slurm.clone();
                options.options.extend(self.sbatch);
                let program = env::current_exe().map_err(CliError::at(Path::new("diathesis")))?;
                Executor::Slurm(Slurm::new(options, vec![program.into(), "worker".into()]))
            }
        };
        let threads = rayon::current_num_threads();
        Ok(RunOptions {
            stage,
            threads,
            executor,
            progress: shows_progress(),
            on_step: Arc::new(report_step),
        })
    }
}

/// Refuses a stage that none of these steps belongs to.
pub(crate) fn check_stage<'a>(
    stage: &str,
    pipeline: &str,
    steps: impl Iterator<Item = &'a str>,
) -> Result<(), CliError> {
    let mut names = Vec::new();
    for step in steps {
        if in_stage(step, stage) {
            return Ok(());
        }
        let name = if stage.contains('/') { step } else { step.split('/').next().unwrap_or(step) };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    Err(CliError::Usage(format!("{pipeline} has no stage `{stage}`; {}", suggest(stage, &names))))
}

fn report_step(step: &StepOutcome) {
    let StepOutcome { id, ran, tasks, .. } = *step;
    let seconds = step.time.as_secs_f64();
    let repair = if step.repaired { ", rebuilding a missing or damaged artifact" } else { "" };
    match (ran, tasks) {
        (0, _) => note!("{id}: up to date"),
        (_, 1) => note!("{id}: ran in {seconds:.1} s{repair}"),
        _ => note!("{id}: ran {ran} of {tasks} tasks in {seconds:.1} s{repair}"),
    }
}

fn summarise(runs: &Runs, manifest: &Manifest) -> Result<(), CliError> {
    if let Some(summary) = manifest.files.get("summary.txt") {
        say!("\n{}\n", String::from_utf8_lossy(runs.store().get(summary)?.bytes()).trim_end())?;
    }
    say!("Run {}. Report: {}", manifest.id, runs.folder(&manifest.pipeline).join("report.html").display())
}

fn say_what_is_stale(runs: &Runs, graph: &Graph) -> Result<(), CliError> {
    let mut stale = runs.status(graph)?;
    stale.retain(|step| !step.is_up_to_date());
    if stale.is_empty() {
        return say!("Nothing is stale.");
    }
    say!("Now stale, until the next run-experiment:")?;
    stale.iter().try_for_each(|step| say!("  {step}"))
}
