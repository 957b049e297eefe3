//! Runs what is stale, step by step, and records the run.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use diathesis_artifact::{Digest, is_own_output};
use tracing::Span;
use tracing::field::Empty;

use crate::executor::Batch;
use crate::graph::Node;
use crate::runs::last_record;
use crate::{Control, EngineError, Executor, Graph, Manifest, Runs, StepRecord, cache, in_stage};

/// How to run a pipeline.
#[derive(Clone)]
pub struct RunOptions {
    /// Rerun this stage even if it is up to date, after what it needs, and stop there.
    pub stage: Option<String>,
    /// How many tasks run at once on this machine.
    pub threads: usize,
    /// Where shards and per-frame models run.
    pub executor: Executor,
    /// Called as each step ends.
    pub on_step: Arc<dyn Fn(&StepOutcome) + Send + Sync>,
}

/// What happened to one step.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepOutcome {
    /// The step's id.
    pub id: &'static str,
    /// How many of its tasks ran.
    pub ran: usize,
    /// How many it has.
    pub tasks: usize,
    /// Whether a missing or damaged artifact was rebuilt.
    pub repaired: bool,
    /// The time it took.
    pub time: Duration,
}

/// The whole pipeline, on all of this machine's cores, in silence.
impl Default for RunOptions {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { stage: None, threads, executor: Executor::Local, on_step: Arc::new(|_| {}) }
    }
}

impl Runs {
    /// Runs a pipeline. A run that reaches the step that publishes shows its files in the pipeline's folder.
    ///
    /// This prints nothing, and leaves the process's signals alone unless `control` asks for them.
    ///
    /// # Errors
    ///
    /// If a step fails, the run is cancelled, or the runs folder cannot be written. Finished tasks are kept. If
    /// the store's folder or the pipeline's is the user's, the run is refused before any work.
    pub fn run(
        &self,
        graph: &Graph,
        options: &RunOptions,
        control: &Control,
    ) -> Result<Manifest, EngineError> {
        self.check_store()?;
        self.check_case(&graph.name)?;
        if !is_own_output(&self.folder(&graph.name)) {
            self.check_folder(&graph.name, self.recent(&graph.name)?.last())?;
        }
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        let runtime = builder.worker_threads(1).enable_all().build().map_err(EngineError::runtime)?;
        let scheduler = Scheduler {
            runs: self.clone(),
            graph: graph.clone(),
            options: options.clone(),
            control: control.clone(),
        };
        let caller = Span::current();
        let start = || tokio::task::spawn_blocking(move || caller.in_scope(|| scheduler.run()));
        let result = runtime.block_on(async {
            if !control.stops_on_signals {
                return start().await.map_err(EngineError::runtime)?;
            }
            let stopped = diathesis_system::stop_signal().map_err(EngineError::runtime)?;
            tokio::select! {
                biased;
                () = stopped => {}
                ended = start() => return ended.map_err(EngineError::runtime)?,
            }
            control.cancellation.cancel();
            options.executor.cancel(control).await;
            Err(EngineError::Interrupted)
        });
        runtime.shutdown_background();
        if let Err(error) = self.store.hashes().save() {
            tracing::debug!(%error, "files will be hashed again next time");
        }
        result
    }
}

struct Scheduler {
    runs: Runs,
    graph: Graph,
    options: RunOptions,
    control: Control,
}

impl Scheduler {
    /// Damage that shows only when a file is read sends the run back to the step that wrote the file.
    fn run(&self) -> Result<Manifest, EngineError> {
        let _in_use = self.runs.share()?;
        let mut repairs_left = 2 * self.graph.nodes.len();
        loop {
            let discarded = self.runs.store.discarded();
            match self.attempt() {
                Err(error) if self.runs.store.discarded() > discarded && repairs_left > 0 => {
                    tracing::debug!(%error, "rebuilding a damaged artifact");
                    repairs_left -= 1;
                }
                result => return result,
            }
        }
    }

    fn attempt(&self) -> Result<Manifest, EngineError> {
        let recent = self.runs.recent(&self.graph.name)?;
        let shown = self.runs.shown(&self.graph.name)?;
        let nodes = self.graph.up_to(self.options.stage.as_deref());
        let mut done = Vec::new();
        for node in &nodes {
            let record = self.step(node, &done, last_record(&recent, node.spec.id))?;
            done.push(record);
        }

        self.control.cancellation.check()?;
        let mut manifest = self.manifest(&nodes, done);
        match recent.first().filter(|newest| newest.id == manifest.id) {
            Some(newest) => manifest.finished.clone_from(&newest.finished),
            None => self.runs.remember(&manifest)?,
        }
        if manifest.complete {
            let portable = self.runs.portable(&manifest);
            if !(shown.as_ref() == Some(&portable) && self.runs.shows(&manifest.pipeline, &manifest.files)) {
                self.runs.publish(&portable, shown.as_ref().or(recent.last()), &self.control)?;
            }
        }
        Ok(manifest)
    }

    fn step(
        &self,
        node: &Node,
        done: &[StepRecord],
        previous: Option<&StepRecord>,
    ) -> Result<StepRecord, EngineError> {
        let (start, store, id) = (Instant::now(), self.runs.store(), node.spec.id);
        self.control.cancellation.check()?;
        let span = tracing::debug_span!("step", id, tasks = Empty, ran = Empty).entered();
        let mut planned = node.plan(store, done, previous, false)?;
        self.graph.check_repeat(&planned.record, &self.control)?;
        if self.options.stage.as_ref().is_some_and(|stage| in_stage(id, stage)) {
            for task in &mut planned.tasks {
                cache::forget(store, task.key)?;
                task.outputs = None;
            }
        }

        let (tasks, ran) = (planned.tasks.len(), planned.pending());
        span.record("tasks", tasks).record("ran", ran);
        if ran > 0 {
            let Self { runs, graph, options, control } = self;
            let batch = Batch { runs, graph, node, threads: options.threads, control };
            batch.report(tasks - ran, tasks);
            let running = self.options.executor.finish(&batch, &mut planned.tasks);
            tokio::runtime::Handle::current().block_on(running)?;
        }
        drop(span);
        (self.options.on_step)(&StepOutcome {
            id,
            ran,
            tasks,
            repaired: planned.damaged,
            time: start.elapsed(),
        });
        Ok(planned.into_record())
    }

    fn manifest(&self, nodes: &[&Node], steps: Vec<StepRecord>) -> Manifest {
        let publishing = nodes.iter().zip(&steps).filter(|(node, _)| node.spec.publishes);
        let files = publishing.flat_map(|(_, record)| record.outputs().cloned()).collect();
        let tasks = steps.iter().flat_map(|step| &step.tasks);
        let work =
            tasks.flat_map(|task| task.outputs.iter().map(|(_, handle)| handle.digest).chain([task.key]));
        let inputs: Vec<_> = steps.iter().map(|step| &step.inputs).collect();
        let settings = Digest::of(&serde_json::to_vec(&(&self.graph.settings, inputs)).unwrap_or_default());
        Manifest {
            id: Digest::of_parts(work.chain([settings])).short(),
            pipeline: self.graph.name.clone(),
            finished: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            complete: nodes.len() == self.graph.nodes.len() || nodes.iter().any(|node| node.spec.publishes),
            diathesis: env!("CARGO_PKG_VERSION").to_owned(),
            settings: self.graph.settings.clone(),
            steps,
            files,
        }
    }
}
