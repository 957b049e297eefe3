//! The workers of one parser, and its cache.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::task::block_in_place;

use crate::AnnotateParams;
use crate::cache::{Cache, Key};
use crate::parser::Parser;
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

/// Why a batch was not finished.
pub(crate) enum Failure {
    Start(io::Error),
    Worker { key: Key, problem: String, stderr: String },
}

pub(crate) struct Crew {
    pub parser: Parser,
    pub cache: Cache,
    idle: Mutex<Vec<Worker>>,
    streaming: Option<bool>,
    /// Set once a worker on trial has answered only after its input was closed.
    failed_trial: AtomicBool,
    patience: Duration,
}

impl Crew {
    pub fn new(parser: Parser, params: &AnnotateParams, cache_root: &Path) -> Self {
        let seconds = params.timeout.map_or(600, |seconds| seconds.get().min(u32::MAX.into()));
        Self {
            cache: Cache::new(cache_root.join(parser.identity.to_string())),
            idle: Mutex::default(),
            streaming: if parser.is_bridge() { Some(true) } else { params.streaming },
            failed_trial: AtomicBool::new(false),
            patience: Duration::from_secs(seconds),
            parser,
        }
    }

    pub fn batch_size(&self) -> usize {
        if self.streaming == Some(true) { BATCH } else { LONG_BATCH }
    }

    /// Parses a batch and caches the answers, those before a failure included.
    pub async fn run(&self, batch: &[(Key, Request)]) -> Result<Vec<(Key, String)>, Failure> {
        // Another thread or process may have parsed some since they were first looked up.
        let mut found = block_in_place(|| self.cache.get(batch.iter().map(|(key, _)| *key)));
        let (keys, requests): (Vec<Key>, Vec<&Request>) =
            batch.iter().filter(|(key, _)| !found.contains_key(key)).map(|(key, r)| (*key, r)).unzip();
        if keys.is_empty() {
            return Ok(found.into_iter().collect());
        }
        let mut worker = self.hire().map_err(Failure::Start)?;
        let mut input: String = requests.iter().map(|request| request.wire()).collect();
        if self.parser.is_bridge() {
            input.push('\n');
        }
        let mut answers = Vec::new();
        let outcome =
            worker.exchange(&input, &requests, (self.close(&worker), self.patience), &mut answers).await;
        let answered: Vec<(Key, String)> = keys.iter().copied().zip(answers).collect();
        block_in_place(|| self.cache.put(&answered));
        if let (Err(mut problem), Some(&key)) = (outcome, keys.get(answered.len())) {
            if let more @ 1.. = keys.len() - answered.len() - 1 {
                problem += &format!("; {more} more sentences of the batch were waiting");
            }
            return Err(Failure::Worker { key, problem, stderr: worker.last_words().await });
        }
        if !worker.is_open() {
            self.failed_trial.store(true, Ordering::Relaxed);
        } else if worker.served < LIFETIME {
            self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(worker);
        }
        found.extend(answered);
        Ok(found.into_iter().collect())
    }

    fn hire(&self) -> io::Result<Worker> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.retain_mut(Worker::is_open);
        idle.pop().map_or_else(|| Worker::start(&self.parser), Ok)
    }

    fn close(&self, worker: &Worker) -> Close {
        match self.streaming {
            Some(true) => Close::Never,
            // A whole batch answered with the input open shows that nothing is held back.
            None if worker.served > 0 => Close::Never,
            None if !self.failed_trial.load(Ordering::Relaxed) => Close::After(TRIAL.min(self.patience / 2)),
            _ => Close::After(Duration::ZERO),
        }
    }

    /// Kills the idle workers.
    pub fn dismiss(&self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}
