//! Does one job at a time: reads it, selects from it, and maps it.

use std::sync::mpsc::Receiver;

use diathesis_documents::Refusal;
use diathesis_sentence::Sentence;
use rustc_hash::FxHashMap;

use super::jobs::{Job, Task};
use super::plan::Plan;
use crate::batch::Batch;
use crate::contents::{Chunk, Contents};
use crate::languages::leave_out_other_languages;
use crate::limits::CHUNK_BYTES;
use crate::read::Tags;
use crate::stretches::{Cutter, join_earlier_stretches};
use crate::word_count::word_count;
use crate::{
    Code, CorpusError, FileReading, Format, GroupWords, Origin, Prints, Problems, Repeats, Source, Survey,
    TextLanguage,
};

/// What a job gives.
pub(super) struct Outcome<T> {
    pub values: Vec<T>,
    /// What each chunk adds to the file at an index.
    pub parts: Vec<(usize, FileReading)>,
    pub problems: Problems,
    pub survey: Survey,
}

pub(super) struct Worker<'a> {
    plan: &'a Plan<'a>,
    sources: &'a [Source],
    pub bytes: Vec<u8>,
    tags: Tags,
    batch: Batch,
    /// The chunks in the batch, and their bytes.
    parts: Vec<(usize, FileReading)>,
    held: usize,
    survey: Survey,
}

/// The text seen before a job, fetched when the job first needs it.
struct Seen {
    before: Receiver<(Repeats, Cutter)>,
    fetched: Option<(Repeats, Cutter)>,
}

impl Seen {
    fn fetch(&mut self) -> &mut (Repeats, Cutter) {
        self.fetched.get_or_insert_with(|| self.before.recv().unwrap_or_default())
    }
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan<'a>, sources: &'a [Source]) -> Self {
        Self {
            plan,
            sources,
            bytes: Vec::new(),
            tags: Tags::default(),
            batch: Batch::new(plan.offsets),
            parts: Vec::new(),
            held: 0,
            survey: plan.blank_survey(),
        }
    }

    pub fn work<T, E: From<CorpusError>>(
        &mut self,
        job: Job,
        map: &impl Fn(&[Sentence], &[usize]) -> Result<T, E>,
    ) -> Result<Outcome<T>, E> {
        let mut outcome = Outcome {
            values: Vec::new(),
            parts: Vec::new(),
            problems: Problems::default(),
            survey: Survey::default(),
        };
        let mut seen = Seen { before: job.seen_before, fetched: None };
        match job.task {
            Task::Failed(error) => return Err(error.into()),
            Task::Refused(index, refusal) => self.leave(index, refusal)?,
            Task::Chunk(index, chunk) => self.read(index, chunk)?,
            Task::Files(indices) => {
                for index in indices {
                    match Contents::open(&self.sources[index], &self.plan.settings, self.plan.overrides)? {
                        Err(refusal) => self.leave(index, refusal)?,
                        Ok(mut contents) => {
                            while let Some(chunk) = contents.next(&mut self.bytes)? {
                                // Small files can be compressed ones.
                                if self.held > 2 * CHUNK_BYTES {
                                    self.follow_on(&mut seen);
                                    self.hand_over(map, &mut outcome)?;
                                }
                                self.read(index, chunk)?;
                            }
                        }
                    }
                }
            }
        }
        self.follow_on(&mut seen);
        // After the last job, nobody is listening.
        let _ = job.seen_after.send(seen.fetched.unwrap_or_default());
        self.hand_over(map, &mut outcome)?;
        outcome.problems = std::mem::take(&mut self.batch.problems);
        outcome.survey = std::mem::replace(&mut self.survey, self.plan.blank_survey());
        Ok(outcome)
    }

    fn hand_over<T, E: From<CorpusError>>(
        &mut self,
        map: &impl Fn(&[Sentence], &[usize]) -> Result<T, E>,
        outcome: &mut Outcome<T>,
    ) -> Result<(), E> {
        self.count_groups()?;
        self.drop_verbless();
        if !self.batch.sentences().is_empty() {
            let lengths: Vec<usize> = self.parts.iter().map(|(_, part)| part.sentences as usize).collect();
            outcome.values.push(map(self.batch.sentences(), &lengths)?);
        }
        outcome.parts.append(&mut self.parts);
        self.batch.clear();
        self.held = 0;
        Ok(())
    }

    fn read(&mut self, index: usize, chunk: Chunk) -> Result<(), CorpusError> {
        if (self.plan.cancelled)() {
            return Err(CorpusError::Cancelled);
        }
        let (before, (format, tagset)) = (self.batch.sentences().len(), chunk.format());
        self.held += chunk.read(&self.bytes, &self.plan.language, &mut self.tags, &mut self.batch);
        match &self.plan.language {
            language if format != Format::Text => language.name_in_treebank(&mut self.batch, before),
            TextLanguage::Given(_) => {}
            _ => leave_out_other_languages(&mut self.batch, before),
        }
        self.plan.labeller.label(&mut self.batch, before, &self.sources[index], &mut self.survey);
        let sentences = &self.batch.sentences()[before..];
        let part = FileReading {
            format: Some(format),
            tagset,
            sentences: sentences.len() as u64,
            words: sentences.iter().map(word_count).sum(),
            ..FileReading::default()
        };
        self.add_part(index, part)
    }

    fn leave(&mut self, index: usize, refusal: Refusal) -> Result<(), CorpusError> {
        if refusal.reason.loses_data() {
            self.batch.problems.add(
                Code::UnreadFile,
                self.sources[index].key,
                1,
                format_args!("{}", refusal.message),
            );
        }
        self.add_part(index, FileReading { unread: Some(refusal), ..FileReading::default() })
    }

    fn add_part(&mut self, index: usize, part: FileReading) -> Result<(), CorpusError> {
        self.parts.push((index, part));
        match self.plan.strict.then(|| self.batch.problems.first_damage()).flatten() {
            Some(problem) => {
                Err(CorpusError::Damaged { file: self.sources[index].name.clone(), problem: problem.clone() })
            }
            None => Ok(()),
        }
    }

    /// Does what depends on all the text before: numbers the stretches, and drops the repeats.
    fn follow_on(&mut self, seen: &mut Seen) {
        join_earlier_stretches(&mut self.batch, &self.plan.stretches);
        if self.parts.iter().any(|&(index, _)| self.plan.stretches.contains_key(&self.sources[index].key)) {
            seen.fetch().1.cut(&mut self.batch, &self.plan.stretches);
        }
        if !self.plan.dedupe {
            return;
        }
        let lengths = self.parts.iter().map(|(_, part)| part.sentences as usize);
        let prints = Prints::of_chunks(self.batch.sentences(), lengths);
        let (repeats, _) = seen.fetch();
        let (mut repeated, mut first) = (vec![false; self.batch.sentences().len()], 0);
        for (prints, (_, part)) in prints.iter().zip(&mut self.parts) {
            let found = repeats.find(prints);
            part.repeated_words = prints.words_at(&found);
            found.iter().for_each(|index| repeated[first + index] = true);
            first += prints.sentences();
        }
        self.batch.retain(|index, _| !repeated[index]);
    }

    fn count_groups(&mut self) -> Result<(), CorpusError> {
        if self.plan.by.is_empty() {
            return Ok(());
        }
        let sources = self.parts.iter().map(|&(index, _)| &self.sources[index]);
        let origins: FxHashMap<u64, Origin<'_>> = sources.map(|source| (source.key, source.into())).collect();
        let origin = |key| origins.get(&key).copied().unwrap_or_default();
        self.survey.add_groups(GroupWords::of(self.batch.sentences(), &self.plan.by, origin))
    }

    fn drop_verbless(&mut self) {
        if let Some(verbs) = self.plan.verbs {
            self.batch.retain(|_, sentence| verbs.keeps(sentence));
        }
    }
}
