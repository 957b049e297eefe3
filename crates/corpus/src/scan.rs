//! Reads sources on several threads, and hands over what is made of them in reading order.

mod jobs;
mod plan;
mod worker;

use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, PoisonError};
use std::thread;

use diathesis_sentence::Sentence;

use crate::contents::settings;
use crate::metadata::Labeller;
use crate::{CorpusError, Overrides, ReadOptions, Reading, Source, Survey, VerbFilter};
use jobs::Jobs;
use plan::Plan;
use worker::{Outcome, Worker};

/// How to read.
#[derive(Debug, Clone, Copy, Default)]
pub struct Scan<'a> {
    /// The format and tagset, where they are not to be detected.
    pub overrides: Overrides,
    /// Whether the first damaged sentence or file is an error.
    pub strict: bool,
    /// Whether to drop text that repeats.
    pub dedupe: bool,
    /// The verbs that a sentence must be able to hold.
    pub verbs: Option<&'a VerbFilter>,
}

/// A [`Scan`] with [`ReadOptions`], which can also count the words of groups, and be cancelled.
pub struct Scanner<'a>(Plan<'a>);

/// What a [`Scanner`] found, apart from the sentences.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scanned {
    /// What was read from each file. Its sentences and words are those that pass the filters.
    pub reading: Reading,
    /// The keys of the metadata, and the words of each group.
    pub survey: Survey,
}

impl<'a> Scanner<'a> {
    /// Prepares a scan, and reads the sheet of metadata.
    ///
    /// # Errors
    ///
    /// Fails if the sheet cannot be read, is past its limit, or describes one thing twice.
    pub fn new(scan: Scan<'a>, options: &ReadOptions) -> Result<Self, CorpusError> {
        let Scan { overrides, strict, dedupe, verbs } = scan;
        let (settings, labeller) = (settings(overrides, options), Labeller::new(options)?);
        Ok(Self(Plan {
            settings,
            overrides,
            strict,
            dedupe,
            offsets: options.offsets,
            language: options.language.clone(),
            verbs,
            labeller,
            stretches: options.stretches.clone(),
            by: Vec::new(),
            cancelled: &|| false,
        }))
    }

    /// Counts the words of each combination of these keys' values, for [`Survey::group_words`].
    #[must_use]
    pub fn by(mut self, keys: &[impl AsRef<str>]) -> Self {
        self.0.by = keys.iter().map(|key| key.as_ref().to_owned()).collect();
        self
    }

    /// Stops with [`CorpusError::Cancelled`] once `cancelled` says so. It is asked before each batch.
    #[must_use]
    pub fn cancelled_by(mut self, cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        self.0.cancelled = cancelled;
        self
    }

    /// Reads the sources in batches of up to about a megabyte. Call [`Survey::require_keys`] on the result.
    ///
    /// `map` runs on as many threads as rayon has, and `fold` gets its results in reading order. The
    /// batches are the same for any number of threads, and only a few are in memory at once.
    ///
    /// # Errors
    ///
    /// Fails if a file cannot be read or is past a limit, at damage if strict, when cancelled, and if `map` or `fold` fails.
    pub fn run<T: Send, E: Send + From<CorpusError>>(
        &self,
        sources: &[Source],
        map: impl Fn(&[Sentence]) -> Result<T, E> + Sync,
        fold: impl FnMut(T) -> Result<(), E>,
    ) -> Result<Scanned, E> {
        self.run_on_chunks(sources, |sentences, _| map(sentences), fold)
    }

    /// As [`Scanner::run`], but `map` is also told how many sentences each chunk had when it was read.
    pub(crate) fn run_on_chunks<T: Send, E: Send + From<CorpusError>>(
        &self,
        sources: &[Source],
        map: impl Fn(&[Sentence], &[usize]) -> Result<T, E> + Sync,
        mut fold: impl FnMut(T) -> Result<(), E>,
    ) -> Result<Scanned, E> {
        let plan = &self.0;
        let (mut reading, mut survey) = (Reading::blank(sources), plan.blank_survey());
        in_order(plan, sources, map, |outcome: Outcome<T>| {
            outcome.parts.into_iter().for_each(|(index, part)| reading.files[index].add(part));
            reading.problems.append(outcome.problems);
            survey.merge(outcome.survey)?;
            outcome.values.into_iter().try_for_each(&mut fold)
        })?;
        plan.labeller.finish(&mut survey);
        Ok(Scanned { reading, survey })
    }
}

fn in_order<T: Send, E: Send + From<CorpusError>>(
    plan: &Plan<'_>,
    sources: &[Source],
    map: impl Fn(&[Sentence], &[usize]) -> Result<T, E> + Sync,
    mut gather: impl FnMut(Outcome<T>) -> Result<(), E>,
) -> Result<(), E> {
    let mut jobs = Jobs::new(sources, plan);
    let threads = rayon::current_num_threads();
    if threads == 1 {
        let mut worker = Worker::new(plan, sources);
        while let Some(job) = jobs.next(&mut worker.bytes) {
            gather(worker.work(job, &map)?)?;
        }
        return Ok(());
    }
    // Each job has a channel of its own for its outcome, and those channels queue in the order of the jobs.
    let (queue, outcomes) = sync_channel(2 * threads);
    let jobs = Mutex::new(jobs);
    thread::scope(|scope| {
        for queue in vec![queue; threads] {
            let (jobs, map) = (&jobs, &map);
            scope.spawn(move || {
                let mut worker = Worker::new(plan, sources);
                loop {
                    let mut jobs = jobs.lock().unwrap_or_else(PoisonError::into_inner);
                    let Some(job) = jobs.next(&mut worker.bytes) else { return };
                    let (done, outcome) = sync_channel(1);
                    let queued = queue.send(outcome);
                    drop(jobs);
                    if queued.is_err() {
                        return;
                    }
                    let outcome = worker.work(job, map);
                    // A worker that has failed still holds part of its job.
                    let failed = outcome.is_err();
                    if done.send(outcome).is_err() || failed {
                        return;
                    }
                }
            });
        }
        outcomes.into_iter().flatten().try_for_each(|outcome| gather(outcome?))
    })
}
