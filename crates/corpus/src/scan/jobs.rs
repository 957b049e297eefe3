//! Divides sources into jobs: a run of small files, or one chunk of a large file.

use std::ops::Range;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use diathesis_documents::Refusal;

use super::plan::Plan;
use crate::contents::{Chunk, Contents};
use crate::stretches::Cutter;
use crate::{CorpusError, Repeats, Source};

/// The largest small file, and the size at which a run of them is closed: its sentences then stay in the
/// processor's cache.
const RUN_BYTES: u64 = 256 << 10;

/// What opening a file costs, in bytes of reading. It keeps jobs of tiny files short.
const FILE_COST: u64 = 1 << 10;

pub(super) enum Task {
    /// Files for the worker to open.
    Files(Range<usize>),
    /// A chunk of the file at this index. Its bytes are already in the worker's buffer.
    Chunk(usize, Chunk),
    Refused(usize, Refusal),
    Failed(CorpusError),
}

pub(super) struct Job {
    pub task: Task,
    /// The text seen so far passes from each job to the next, so repeats and stretches are found in reading order.
    pub seen_before: Receiver<(Repeats, Cutter)>,
    pub seen_after: SyncSender<(Repeats, Cutter)>,
}

pub(super) struct Jobs<'a> {
    sources: &'a [Source],
    plan: &'a Plan<'a>,
    /// The index of the next file to open.
    next: usize,
    /// The large file before that one.
    open: Option<Contents<'a>>,
    seen: Receiver<(Repeats, Cutter)>,
}

impl<'a> Jobs<'a> {
    pub fn new(sources: &'a [Source], plan: &'a Plan<'a>) -> Self {
        // The first job finds this channel closed, and so starts from nothing.
        Self { sources, plan, next: 0, open: None, seen: sync_channel(1).1 }
    }

    pub fn next(&mut self, bytes: &mut Vec<u8>) -> Option<Job> {
        let task = self.task(bytes).unwrap_or_else(|error| {
            (self.next, self.open) = (self.sources.len(), None);
            Some(Task::Failed(error))
        })?;
        let (seen_after, seen) = sync_channel(1);
        Some(Job { task, seen_before: std::mem::replace(&mut self.seen, seen), seen_after })
    }

    fn task(&mut self, bytes: &mut Vec<u8>) -> Result<Option<Task>, CorpusError> {
        loop {
            if let Some(contents) = &mut self.open {
                match contents.next(bytes)? {
                    Some(chunk) => return Ok(Some(Task::Chunk(self.next - 1, chunk))),
                    None => self.open = None,
                }
            }
            let first = self.next;
            let Some(source) = self.sources.get(first) else { return Ok(None) };
            let mut total = 0;
            while let Some(size) =
                self.sources.get(self.next).and_then(small_size).filter(|_| total < RUN_BYTES)
            {
                total += size + FILE_COST;
                self.next += 1;
            }
            if self.next > first {
                return Ok(Some(Task::Files(first..self.next)));
            }
            self.next += 1;
            match Contents::open(source, &self.plan.settings, self.plan.overrides)? {
                Ok(contents) => self.open = Some(contents),
                Err(refusal) => return Ok(Some(Task::Refused(first, refusal))),
            }
        }
    }
}

fn small_size(source: &Source) -> Option<u64> {
    source.size.filter(|&size| size <= RUN_BYTES)
}
