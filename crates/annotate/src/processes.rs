//! A parser that is another program, run as worker processes.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use diathesis_artifact::Digest;
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::oneshot;

use crate::AnnotateParams;
use crate::observer::CANCEL_INTERVAL;
use crate::parser::{Fault, Parser};
use crate::program::Program;
use crate::request::Request;
use crate::worker::{Close, Worker};

/// Sentences a batch: about a second's work, which is the most that a kill can lose.
const BATCH: usize = 256;
/// Sentences a batch for a parser that has to load its model again for each.
const LONG_BATCH: usize = 2048;
/// How long a new command has to answer before we take it to be waiting for the end of its input.
const TRIAL: Duration = Duration::from_secs(5);
/// spaCy's vocabulary grows with every new word, so a worker is replaced after this many sentences.
const LIFETIME: usize = 500_000;

/// Runs a program once for each batch under way, and keeps it alive for the next.
pub(crate) struct Processes {
    workers: Arc<Workers>,
    runtime: Mutex<Option<Runtime>>,
}

struct Workers {
    program: Program,
    idle: Mutex<Vec<Worker>>,
    streaming: Option<bool>,
    /// Set once a worker on trial has answered only after its input was closed.
    failed_trial: AtomicBool,
    timeout: Duration,
}

impl Processes {
    pub fn new(program: Program, params: &AnnotateParams) -> Self {
        let seconds = params.timeout.map_or(600, |seconds| seconds.get().min(u32::MAX.into()));
        let workers = Workers {
            idle: Mutex::default(),
            streaming: if program.is_bridge() { Some(true) } else { params.streaming },
            failed_trial: AtomicBool::new(false),
            timeout: Duration::from_secs(seconds),
            program,
        };
        Self { workers: Arc::new(workers), runtime: Mutex::default() }
    }

    fn runtime(&self) -> io::Result<Handle> {
        let mut slot = self.runtime.lock().unwrap_or_else(PoisonError::into_inner);
        let runtime = match slot.take() {
            Some(runtime) => runtime,
            None => {
                Builder::new_multi_thread().worker_threads(2).thread_name("annotate").enable_all().build()?
            }
        };
        Ok(slot.insert(runtime).handle().clone())
    }
}

impl Parser for Processes {
    fn name(&self) -> &str {
        &self.workers.program.name
    }

    fn identity(&self) -> Digest {
        self.workers.program.identity
    }

    fn batch_size(&self) -> usize {
        if self.workers.streaming == Some(true) { BATCH } else { LONG_BATCH }
    }

    fn parse(
        &self,
        requests: &[&Request],
        answers: &mut Vec<String>,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(), Fault> {
        let workers = Arc::clone(&self.workers);
        let requests: Vec<Request> = requests.iter().copied().cloned().collect();
        let (keep_going, stop) = oneshot::channel::<()>();
        let (sender, receiver) = mpsc::channel();
        // Unlike `block_on`, a task and a channel are allowed inside a caller's own runtime.
        self.runtime().map_err(Fault::Start)?.spawn(async move {
            let mut answers = Vec::new();
            let outcome = tokio::select! {
                biased;
                outcome = workers.parse(&requests, &mut answers) => outcome,
                _ = stop => Err(Fault::Cancelled),
            };
            let _ = sender.send((answers, outcome));
        });
        let mut keep_going = Some(keep_going);
        loop {
            match receiver.recv_timeout(CANCEL_INTERVAL) {
                Ok((answered, outcome)) => {
                    answers.extend(answered);
                    return outcome;
                }
                Err(RecvTimeoutError::Timeout) => drop(keep_going.take_if(|_| cancelled())),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Fault::Start(io::Error::other("a batch was lost")));
                }
            }
        }
    }
}

impl Drop for Processes {
    fn drop(&mut self) {
        self.workers.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
        // Unlike a plain drop, this is allowed inside a caller's own runtime.
        if let Some(runtime) = self.runtime.get_mut().unwrap_or_else(PoisonError::into_inner).take() {
            runtime.shutdown_background();
        }
    }
}

impl Workers {
    /// Dropping the future kills the worker.
    async fn parse(&self, requests: &[Request], answers: &mut Vec<String>) -> Result<(), Fault> {
        let mut worker = self.idle_or_new().map_err(Fault::Start)?;
        let mut input: String = requests.iter().map(Request::wire).collect();
        if self.program.is_bridge() {
            input.push('\n');
        }
        let close = self.when_to_close(&worker);
        if let Err(mut problem) = worker.exchange(&input, requests, (close, self.timeout), answers).await {
            if let more @ 1.. = requests.len().saturating_sub(answers.len() + 1) {
                problem += &format!("; {more} more sentences of the batch were waiting");
            }
            return Err(Fault::Failed { problem, stderr: worker.kill_and_read_stderr().await });
        }
        if !worker.is_open() {
            self.failed_trial.store(true, Ordering::Relaxed);
        } else if worker.served < LIFETIME {
            self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(worker);
        }
        Ok(())
    }

    fn idle_or_new(&self) -> io::Result<Worker> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.retain_mut(Worker::is_open);
        idle.pop().map_or_else(|| Worker::start(&self.program), Ok)
    }

    fn when_to_close(&self, worker: &Worker) -> Close {
        match self.streaming {
            Some(true) => Close::Never,
            // A whole batch answered with the input open shows that nothing is held back.
            None if worker.served > 0 => Close::Never,
            None if !self.failed_trial.load(Ordering::Relaxed) => Close::After(TRIAL.min(self.timeout / 2)),
            _ => Close::After(Duration::ZERO),
        }
    }
}
