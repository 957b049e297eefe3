//! Runs tasks as Slurm job arrays. A task has succeeded when its outputs are in the store, whatever Slurm says.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use diathesis_artifact::{Artifact, ArtifactError, write_atomically};
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;

use super::slurm_client::{self as client, Standing};
use super::{Batch, Job};
use crate::graph::PlannedTask;
use crate::{Control, EngineError, Event, cache};

/// Polling starts fast for short jobs and slows down to spare the controller.
const FIRST_POLL: Duration = Duration::from_millis(500);
const SLOWEST_POLL: Duration = Duration::from_secs(30);
/// How long the controller may fail to answer, as while it restarts.
const CONTROLLER_PATIENCE: Duration = Duration::from_secs(600);

/// The `[slurm]` section of a pipeline. None of it can change a result.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SlurmOptions {
    /// Passed to `sbatch` as they are, such as `--partition=short`.
    pub options: Vec<String>,
    /// The most elements in one array, if the site's limit on submitted jobs is below its array limit.
    pub array_size: Option<usize>,
    /// The most elements that run at once.
    pub max_running: Option<usize>,
    /// How many tasks one element does, one after another.
    pub tasks_per_job: usize,
    /// How often a failed task is submitted again.
    pub retries: usize,
    /// How many seconds to wait for a finished job's outputs to show on this machine.
    pub patience: u64,
}

impl Default for SlurmOptions {
    fn default() -> Self {
        Self {
            options: Vec::new(),
            array_size: None,
            max_running: None,
            tasks_per_job: 1,
            retries: 2,
            patience: 60,
        }
    }
}

/// The Slurm executor.
#[derive(Debug, Clone)]
pub struct Slurm {
    options: SlurmOptions,
    worker: Vec<OsString>,
    queue: Arc<Mutex<Queue>>,
}

/// What this process has in Slurm's queue.
#[derive(Debug, Default)]
struct Queue {
    array: Option<String>,
    cancelled: bool,
}

impl Slurm {
    /// `worker` is the command that a node runs. It gets `--threads N` and the path of a [`Job`] file.
    pub fn new(options: SlurmOptions, worker: Vec<OsString>) -> Self {
        Self { options, worker, queue: Arc::default() }
    }

    /// Arrays go in one after another, so that a site's limit on submitted jobs holds too.
    pub(super) async fn finish(
        &self,
        batch: &Batch<'_>,
        tasks: &mut [PlannedTask],
    ) -> Result<(), EngineError> {
        if !diathesis_system::IS_UNIX {
            return Err(EngineError::Slurm("it needs Unix; run this on the cluster's own machine".into()));
        }
        let limit = client::array_limit().await.min(self.options.array_size.unwrap_or(usize::MAX)).max(1);
        let mut tries = 0;
        loop {
            let pending: Vec<_> = (0..tasks.len()).filter(|&index| tasks[index].outputs.is_none()).collect();
            let jobs: Vec<_> = pending.chunks(self.options.tasks_per_job.max(1)).collect();
            let mut failure = None;
            for array in jobs.chunks(limit) {
                let ended = self.run_array(batch, tasks, array).await;
                if ended.is_err() {
                    self.withdraw(&mut *self.queue.lock().await, batch.control).await;
                }
                failure = failure.or(ended?);
            }
            let Some(failure) = failure else { return Ok(()) };
            tries += 1;
            if self.queue.lock().await.cancelled {
                return Err(EngineError::Interrupted);
            } else if tries > self.options.retries {
                return Err(EngineError::Slurm(format!("after {tries} tries, {failure}")));
            }
            let left = tasks.iter().filter(|task| task.outputs.is_none()).count();
            batch.control.warn(format!("{}: retrying {left} failed tasks", batch.node.spec.id));
        }
    }

    pub(super) async fn cancel(&self, control: &Control) {
        let mut queue = self.queue.lock().await;
        queue.cancelled = true;
        self.withdraw(&mut queue, control).await;
    }

    async fn withdraw(&self, queue: &mut Queue, control: &Control) {
        if let Some(name) = queue.array.take()
            && let Err(error) = client::cancel(&name).await
        {
            control.warn(format!("{error}; run `scancel --name={name}`"));
        }
    }

    /// Runs one array to its end. Describes its first failed task, if any, and then keeps the logs.
    async fn run_array(
        &self,
        batch: &Batch<'_>,
        tasks: &mut [PlannedTask],
        jobs: &[&[usize]],
    ) -> Result<Option<String>, EngineError> {
        let scratch = batch.runs.scratch_folder("diathesis-")?;
        let folder = scratch.path().to_owned();
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.write_jobs(batch, tasks, jobs, &folder)?;
        {
            let mut queue = self.queue.lock().await;
            if queue.cancelled || batch.control.cancellation.is_cancelled() {
                return Err(EngineError::Interrupted);
            }
            let throttle =
                self.options.max_running.map_or_else(String::new, |most| format!("%{}", most.max(1)));
            let array = format!("0-{}{throttle}", jobs.len() - 1);
            queue.array = Some(name.clone());
            self.submit_once(batch, &name, &folder, &array).await?;
        }
        wait_for_queue(batch, &name, || gather(batch, tasks, jobs).map(drop)).await?;
        self.queue.lock().await.array = None;

        // A job that says it failed has no outputs on their way.
        let failed = |element: &usize| folder.join(format!("{element}.failed")).exists();
        let ended = Instant::now();
        let mut unfinished = gather(batch, tasks, jobs)?;
        while !unfinished.iter().all(failed) && ended.elapsed().as_secs() < self.options.patience {
            batch.control.cancellation.sleep(FIRST_POLL).await?;
            unfinished = gather(batch, tasks, jobs)?;
        }
        Ok(unfinished.first().map(|&element| {
            let log = scratch.keep().join(format!("{element}.log"));
            let task = jobs[element].iter().map(|&index| &tasks[index]).find(|task| task.outputs.is_none());
            let label = task.map_or("", |task| &task.task.label);
            format!(
                "{} gave no output for {label}. {} ends:\n{}",
                batch.node.spec.id,
                log.display(),
                tail(&log)
            )
        }))
    }

    /// An `sbatch` that gets no answer may have been heard. It is repeated only once the controller has said
    /// that it lacks the array, and no element has begun a log.
    async fn submit_once(
        &self,
        batch: &Batch<'_>,
        name: &str,
        folder: &Path,
        array: &str,
    ) -> Result<(), EngineError> {
        let (started, mut pause) = (Instant::now(), FIRST_POLL);
        while let Err(error) = client::submit(name, folder, array, &self.options.options).await {
            if !client::went_unanswered(&error) {
                return Err(error);
            }
            batch.control.warn(format!("{error}; asking whether the jobs arrived"));
            let known = loop {
                if started.elapsed() > CONTROLLER_PATIENCE {
                    return Err(error);
                }
                pause = (pause * 2).min(SLOWEST_POLL);
                batch.control.cancellation.sleep(pause).await?;
                if let Ok(known) = client::knows(name).await {
                    break known;
                }
            };
            if known || folder.join("0.log").exists() {
                break;
            }
        }
        Ok(())
    }

    fn write_jobs(
        &self,
        batch: &Batch<'_>,
        tasks: &[PlannedTask],
        jobs: &[&[usize]],
        folder: &Path,
    ) -> Result<(), EngineError> {
        let runs = std::path::absolute(batch.runs.root()).map_err(ArtifactError::at(folder))?;
        for (element, indices) in jobs.iter().enumerate() {
            let job = Job {
                runs: runs.clone(),
                settings: batch.graph.settings.clone(),
                step: batch.node.spec.id.to_owned(),
                code: batch.node.code(),
                tasks: indices.iter().map(|&index| (tasks[index].key, tasks[index].task.clone())).collect(),
            };
            write_atomically(&folder.join(format!("{element}.json")), Artifact::json(&job)?.bytes())?;
        }
        Ok(write_atomically(&folder.join("run.sh"), &self.script(folder)?)?)
    }

    /// The worker starts in this process's folder, so relative paths in the environment keep their meaning.
    fn script(&self, folder: &Path) -> Result<Vec<u8>, EngineError> {
        let here = std::env::current_dir().map_err(ArtifactError::at(folder))?;
        let quoted = |words: &mut dyn Iterator<Item = &std::ffi::OsStr>| {
            shlex::bytes::try_join(words.map(|word| word.as_encoded_bytes())).map_err(EngineError::runtime)
        };
        Ok([
            b"#!/bin/sh\njob=".as_slice(),
            &quoted(&mut [folder.as_os_str()].into_iter())?,
            b"/$SLURM_ARRAY_TASK_ID\nexec >> \"$job.log\" 2>&1\ntrap ': > \"$job.failed\"; exit 143' TERM\ncd ",
            &quoted(&mut [here.as_os_str()].into_iter())?,
            b"\n",
            &quoted(&mut self.worker.iter().map(OsString::as_os_str))?,
            b" --threads \"${SLURM_CPUS_PER_TASK:-1}\" \"$job.json\" || { : > \"$job.failed\"; exit 1; }\n",
        ]
        .concat())
    }
}

/// While no element runs, each new reason that Slurm gives is passed on.
async fn wait_for_queue(
    batch: &Batch<'_>,
    name: &str,
    mut meanwhile: impl FnMut() -> Result<(), EngineError>,
) -> Result<(), EngineError> {
    let (started, mut answered) = (Instant::now(), Instant::now());
    let mut told = String::new();
    loop {
        batch.control.cancellation.sleep((started.elapsed() / 10).clamp(FIRST_POLL, SLOWEST_POLL)).await?;
        match client::standing(name).await {
            Ok(Standing::Gone) => return Ok(()),
            Ok(Standing::Pending(reason)) if reason != told => {
                (answered, told) = (Instant::now(), reason.clone());
                batch.control.tell(&Event::Waiting { step: batch.node.spec.id, reason });
            }
            Ok(_) => answered = Instant::now(),
            Err(error) if answered.elapsed() > CONTROLLER_PATIENCE => return Err(error),
            Err(error) => tracing::debug!(%error, "asking again"),
        }
        meanwhile()?;
    }
}

/// Takes in the outputs that have appeared, and gives the elements that still lack some.
fn gather(
    batch: &Batch<'_>,
    tasks: &mut [PlannedTask],
    jobs: &[&[usize]],
) -> Result<Vec<usize>, EngineError> {
    let mut unfinished = Vec::new();
    let (mut done, all) = (tasks.iter().filter(|task| task.outputs.is_some()).count(), tasks.len());
    for (element, indices) in jobs.iter().enumerate() {
        for &index in *indices {
            let task = &mut tasks[index];
            if task.outputs.is_none() {
                task.outputs = cache::lookup(batch.runs.store(), task.key)?.found();
                if task.outputs.is_some() {
                    done += 1;
                    batch.report(done, all);
                }
            }
        }
        if indices.iter().any(|&index| tasks[index].outputs.is_none()) {
            unfinished.push(element);
        }
    }
    Ok(unfinished)
}

fn tail(log: &Path) -> String {
    let Ok(bytes) = fs::read(log) else {
        return "(no log: is the runs folder shared with the nodes?)".to_owned();
    };
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<_> = text.lines().collect();
    lines[lines.len().saturating_sub(15)..].join("\n")
}
