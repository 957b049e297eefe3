//! Sentences in, parsed sentences out.

use std::path::PathBuf;
use std::sync::OnceLock;

use diathesis_artifact::Digest;
use diathesis_assets::Assets;
use diathesis_sentence::{FrameSentence, Layer, Sentence, WordData};
use rustc_hash::FxHashMap;

use crate::batches::CachedParser;
use crate::cache::{Key, key_of};
use crate::claims::Claims;
use crate::error::describe;
use crate::labels::unknown_labels;
use crate::observer::Observer;
use crate::parser::Fault;
use crate::rebuild::{blank_copy, rebuild};
use crate::request::{Kind, Request};
use crate::slots::Slots;
use crate::{AnnotateError, AnnotateParams, Progress, choice};

/// Parses sentences. It can be shared between threads, and does nothing until a sentence needs it.
pub struct Pool {
    params: AnnotateParams,
    folder: PathBuf,
    assets: Assets,
    observer: Observer,
    /// For tokens, and for text if that has a command of its own.
    parsers: [OnceLock<Result<CachedParser, String>>; 2],
    slots: Slots,
    claims: Claims,
}

impl Pool {
    /// A pool with the parser that `params` ask for: the built-in one, `fast`, `spacy:MODEL` or a shell command.
    /// `assets` find or fetch a model when a sentence first needs it, and their cache holds the parses.
    pub fn with_assets(params: AnnotateParams, assets: Assets) -> Self {
        let workers = params.workers.or_else(|| std::thread::available_parallelism().ok());
        Self {
            params,
            folder: PathBuf::new(),
            assets,
            observer: Observer::default(),
            parsers: Default::default(),
            slots: Slots::new(workers.map_or(1, usize::from)),
            claims: Claims::default(),
        }
    }

    /// Runs the user's command in this folder, so that its relative paths start there.
    pub fn working_in(mut self, folder: PathBuf) -> Self {
        self.folder = folder;
        self
    }

    /// Has `observer` told whenever the counts change. It must not call the pool.
    pub fn observed_by(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.observer.on_progress = Box::new(observer);
        self
    }

    /// Gives `on_note` each remark for the user, such as a cache that cannot be written. Otherwise they
    /// are `tracing` warnings. It must not call the pool.
    pub fn noted_by(mut self, on_note: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.observer.on_note = Box::new(on_note);
        self
    }

    /// Asks `is_cancelled` several times a second while parsing. Once it says yes, busy workers are killed,
    /// and calls end with [`AnnotateError::Cancelled`].
    pub fn cancelled_by(mut self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.observer.is_cancelled = Box::new(is_cancelled);
        self
    }

    /// The counts so far.
    pub fn progress(&self) -> Progress {
        self.observer.progress()
    }

    /// The name and identity of the parser for [`Layer::Raw`] or for tokens. No worker is started.
    ///
    /// # Errors
    ///
    /// [`AnnotateError::NoParser`] if the parser cannot be found or set up.
    pub fn identity(&self, layer: Layer) -> Result<(String, Digest), AnnotateError> {
        let parser = &self.parser_for(Kind::of(&Sentence::new(layer)))?.parser;
        Ok((parser.name().into(), parser.identity()))
    }

    /// One sentence out for each sentence in, with the same place, document, id and metadata.
    ///
    /// Plain text is tokenised and parsed. Tagged sentences are parsed if the parameters ask for it,
    /// and keep their tokens and tags. The rest pass through.
    ///
    /// # Errors
    ///
    /// If the parser cannot be found or started, if it dies, hangs or answers with no parse of a
    /// sentence, if its labels are unknown, or if the caller cancels. The parses made until then are cached.
    pub fn parse(&self, sentences: &[Sentence]) -> Result<Vec<Sentence>, AnnotateError> {
        self.parse_where(sentences, |sentence| self.params.wants(sentence))
    }

    /// The instances with their sentences parsed. Tokens are kept, and all tags are the parser's.
    ///
    /// # Errors
    ///
    /// As [`Pool::parse`].
    pub fn parse_frames(&self, instances: &[FrameSentence]) -> Result<Vec<FrameSentence>, AnnotateError> {
        let untagged = instances.iter().map(|FrameSentence { sentence, .. }| {
            let mut tokens = blank_copy(sentence, Layer::Tagged);
            sentence
                .words()
                .for_each(|word| tokens.push(WordData { form: word.form(), ..WordData::default() }));
            tokens
        });
        let parsed = self.parse_where(&untagged.collect::<Vec<_>>(), |_| true)?;
        let pairs = parsed.into_iter().zip(instances);
        Ok(pairs.map(|(sentence, old)| FrameSentence { sentence, instance: old.instance.clone() }).collect())
    }

    fn parse_where(
        &self,
        sentences: &[Sentence],
        wanted: impl Fn(&Sentence) -> bool,
    ) -> Result<Vec<Sentence>, AnnotateError> {
        let mut parsed = vec![None; sentences.len()];
        for kind in [Kind::Tokens, Kind::Text] {
            let jobs: Vec<Job<'_>> = (sentences.iter().enumerate())
                .filter(|(_, sentence)| Kind::of(sentence) == kind && wanted(sentence))
                .map(|(index, sentence)| Job::new(index, sentence))
                .filter(|job| !job.request.pieces.is_empty())
                .collect();
            if jobs.is_empty() {
                continue;
            }
            let cached = self.parser_for(kind)?;
            let answers = self.answers(cached, &jobs)?;
            for job in &jobs {
                let answer = answers.get(&job.key);
                parsed[job.index] =
                    answer.map(|answer| rebuild(job.sentence, &job.request, answer, &*cached.parser));
            }
            if let Some(labels) = unknown_labels(jobs.iter().filter_map(|job| parsed[job.index].as_ref())) {
                return Err(AnnotateError::UnknownLabels { parser: cached.parser.name().into(), labels });
            }
        }
        Ok(parsed
            .into_iter()
            .zip(sentences)
            .map(|(parsed, given)| parsed.unwrap_or_else(|| given.clone()))
            .collect())
    }

    /// An answer for every job.
    fn answers(
        &self,
        cached: &CachedParser,
        jobs: &[Job<'_>],
    ) -> Result<FxHashMap<Key, String>, AnnotateError> {
        let mut by_key = FxHashMap::default();
        let mut missing: Vec<Key> = Vec::new();
        for job in jobs {
            by_key.entry(job.key).or_insert_with(|| {
                missing.push(job.key);
                job
            });
        }
        let requests = |keys: &[Key]| keys.iter().map(|key| (*key, &by_key[key].request)).collect::<Vec<_>>();
        let mut answers = FxHashMap::default();
        while !missing.is_empty() {
            let found = cached.cache.get(&requests(&missing), &self.observer.on_note);
            self.observer.count(|progress| progress.cached += found.len() as u64);
            answers.extend(found);
            missing.retain(|key| !answers.contains_key(key));
            let claim =
                self.claims.take(&missing, &self.observer.is_cancelled).ok_or(AnnotateError::Cancelled)?;
            cached.parse(&requests(&claim.keys), &self.slots, &self.observer, &mut answers).map_err(
                |(key, fault)| error_of(fault, cached.parser.name().into(), by_key[&key].sentence),
            )?;
            missing.retain(|key| !answers.contains_key(key));
        }
        Ok(answers)
    }

    fn parser_for(&self, kind: Kind) -> Result<&CachedParser, AnnotateError> {
        let has_text_command = kind == Kind::Text && self.params.text_command.is_some();
        let cached = self.parsers[usize::from(has_text_command)]
            .get_or_init(|| choice::parser(&self.assets, &self.params, kind, &self.folder));
        cached.as_ref().map_err(|message| match (self.observer.is_cancelled)() {
            true => AnnotateError::Cancelled,
            false => AnnotateError::NoParser(message.clone()),
        })
    }
}

fn error_of(fault: Fault, parser: String, unanswered: &Sentence) -> AnnotateError {
    match fault {
        Fault::Start(source) => AnnotateError::Start { parser, source },
        Fault::Failed { problem, stderr } => AnnotateError::Worker {
            parser,
            problem,
            sentence: describe(unanswered),
            place: unanswered.place,
            stderr,
        },
        Fault::Cancelled => AnnotateError::Cancelled,
    }
}

/// A sentence that needs a parse.
struct Job<'a> {
    index: usize,
    sentence: &'a Sentence,
    request: Request,
    key: Key,
}

impl<'a> Job<'a> {
    fn new(index: usize, sentence: &'a Sentence) -> Self {
        let request = Request::new(sentence);
        Self { index, sentence, key: key_of(&request.wire()), request }
    }
}
