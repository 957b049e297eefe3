//! Runs one call's missing sentences through a parser and into its cache, a batch at a time.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, Scope};

use rustc_hash::FxHashMap;

use crate::answer::text;
use crate::cache::{Cache, Key};
use crate::observer::Observer;
use crate::parser::{Fault, Parser};
use crate::request::Request;
use crate::slots::{Slot, Slots};

/// A parser with the cache of its parses.
pub(crate) struct CachedParser {
    pub parser: Box<dyn Parser>,
    pub cache: Cache,
}

/// A fault, and the first request that it left unanswered.
pub(crate) type Failure = (Key, Fault);

struct Batches<'a> {
    cached: &'a CachedParser,
    slots: &'a Slots,
    observer: &'a Observer,
    batches: Vec<&'a [(Key, &'a Request)]>,
    next: AtomicUsize,
    answers: Mutex<&'a mut FxHashMap<Key, String>>,
    failure: OnceLock<Failure>,
}

impl CachedParser {
    /// Adds an answer for each request. The calling thread parses, and so does a new thread for each slot
    /// that no caller is using. After a failure, batches under way are finished and cached.
    pub fn parse(
        &self,
        requests: &[(Key, &Request)],
        slots: &Slots,
        observer: &Observer,
        answers: &mut FxHashMap<Key, String>,
    ) -> Result<(), Failure> {
        let Some(&(first, _)) = requests.first() else { return Ok(()) };
        observer.count(|progress| progress.queued += requests.len() as u64);
        let slot = slots.take(&observer.is_cancelled).ok_or((first, Fault::Cancelled))?;
        let batches = Batches {
            cached: self,
            slots,
            observer,
            batches: requests.chunks(self.parser.batch_size().max(1)).collect(),
            next: AtomicUsize::new(0),
            answers: Mutex::new(answers),
            failure: OnceLock::new(),
        };
        thread::scope(|scope| batches.parse_remaining(slot, scope));
        batches.failure.into_inner().map_or(Ok(()), Err)
    }
}

impl Batches<'_> {
    fn parse_remaining<'scope>(&'scope self, _slot: Slot<'scope>, scope: &'scope Scope<'scope, '_>) {
        while self.failure.get().is_none() {
            let number = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(batch) = self.batches.get(number) else { return };
            if number + 1 < self.batches.len()
                && let Some(slot) = self.slots.try_take()
            {
                // If no thread is to be had, this one does the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || self.parse_remaining(slot, scope));
            }
            if let Err(failure) = self.parse_batch(batch) {
                let _ = self.failure.set(failure);
            }
        }
    }

    /// Caches the answers, those before a fault included.
    fn parse_batch(&self, batch: &[(Key, &Request)]) -> Result<(), Failure> {
        let CachedParser { parser, cache } = self.cached;
        let Observer { on_note, is_cancelled, .. } = self.observer;
        // Another thread or process may have parsed some since they were first looked up.
        let mut found = FxHashMap::default();
        cache.get(batch, on_note, &mut |key, rows| _ = found.insert(key, text(rows)));
        let missing: Vec<_> = batch.iter().filter(|(key, _)| !found.contains_key(key)).copied().collect();
        let (keys, requests): (Vec<Key>, Vec<&Request>) = missing.iter().copied().unzip();
        let mut answers = Vec::with_capacity(keys.len());
        let outcome = match (keys.is_empty(), is_cancelled()) {
            (true, _) => Ok(()),
            (false, true) => Err(Fault::Cancelled),
            (false, false) => parser.parse(&requests, &mut answers, is_cancelled),
        };
        cache.put(&missing, &answers, on_note);
        if let Some(&unanswered) = keys.get(answers.len()) {
            let silence = || Fault::Failed { problem: "gave no answer".into(), stderr: String::new() };
            return Err((unanswered, outcome.err().unwrap_or_else(silence)));
        }
        let answered = found.into_iter().chain(keys.into_iter().zip(answers));
        self.answers.lock().unwrap_or_else(PoisonError::into_inner).extend(answered);
        self.observer.count(|progress| progress.parsed += batch.len() as u64);
        Ok(())
    }
}
