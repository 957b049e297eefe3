//! The blocking face of the workers.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};

use diathesis_artifact::Digest;
use diathesis_sentence::{FrameSentence, Layer, Sentence, WordData};
use rustc_hash::FxHashMap;
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::Semaphore;

use crate::cache::{Key, key_of};
use crate::claims::Claims;
use crate::crew::{Crew, Failure};
use crate::error::describe;
use crate::parser::Parser;
use crate::rebuild::{blank_copy, rebuild};
use crate::request::{Kind, Request};
use crate::{AnnotateError, AnnotateParams, Spacy};

type FindSpacy = dyn Fn() -> Result<Spacy, String> + Send + Sync;
type Observer = dyn Fn(Progress) + Send + Sync;

/// How many distinct sentences a pool has dealt with, summed over its calls.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Progress {
    /// Found in the cache.
    pub cached: u64,
    /// Queued for a worker.
    pub queued: u64,
    /// Of those queued, how many are done.
    pub parsed: u64,
}

/// Parses sentences. It can be shared between threads, and does nothing until a sentence needs it.
pub struct Pool {
    params: AnnotateParams,
    cache_root: PathBuf,
    folder: PathBuf,
    find_spacy: Box<FindSpacy>,
    observer: Box<Observer>,
    /// For tokens, and for text if that has a command of its own.
    crews: [OnceLock<Result<Arc<Crew>, String>>; 2],
    slots: Arc<Semaphore>,
    claims: Claims,
    runtime: Mutex<Option<Runtime>>,
    progress: Mutex<Progress>,
}

impl Pool {
    /// A pool that keeps its parses in the folder `cache`. It calls `find_spacy` at most once, when a
    /// sentence first needs a parser and the parameters name no other.
    pub fn new(
        params: AnnotateParams,
        cache: PathBuf,
        find_spacy: impl Fn() -> Result<Spacy, String> + Send + Sync + 'static,
    ) -> Self {
        let workers = params.workers.or_else(|| std::thread::available_parallelism().ok());
        Self {
            params,
            cache_root: cache,
            folder: PathBuf::new(),
            find_spacy: Box::new(find_spacy),
            observer: Box::new(|_| ()),
            crews: Default::default(),
            slots: Arc::new(Semaphore::new(workers.map_or(1, usize::from).min(Semaphore::MAX_PERMITS))),
            claims: Claims::default(),
            runtime: Mutex::default(),
            progress: Mutex::default(),
        }
    }

    /// Runs the user's command in this folder, so that its relative paths start there.
    pub fn working_in(mut self, folder: PathBuf) -> Self {
        self.folder = folder;
        self
    }

    /// Has `observer` told whenever the counts change. It must not call the pool.
    pub fn observed_by(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.observer = Box::new(observer);
        self
    }

    /// The counts so far.
    pub fn progress(&self) -> Progress {
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The name and identity of the parser for [`Layer::Raw`] or for tokens. No worker is started.
    pub fn identity(&self, layer: Layer) -> Result<(String, Digest), AnnotateError> {
        let parser = &self.crew(Kind::of(&Sentence::new(layer)))?.parser;
        Ok((parser.name.clone(), parser.identity))
    }

    /// One sentence out for each sentence in, with the same place, document and id.
    ///
    /// Plain text is tokenised and parsed. Tagged sentences are parsed if the parameters ask for it,
    /// and keep their tokens and tags. The rest pass through.
    pub fn parse(&self, sentences: &[Sentence]) -> Result<Vec<Sentence>, AnnotateError> {
        self.parse_where(sentences, |sentence| self.params.wants(sentence))
    }

    /// The instances with their sentences parsed. Tokens are kept, and all tags are the parser's.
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
        let mut parsed = sentences.to_vec();
        for kind in [Kind::Tokens, Kind::Text] {
            let jobs: Vec<Job<'_>> = (sentences.iter().enumerate())
                .filter(|(_, sentence)| Kind::of(sentence) == kind && wanted(sentence))
                .map(|(index, sentence)| Job::new(index, sentence))
                .filter(|job| !job.request.pieces.is_empty())
                .collect();
            if jobs.is_empty() {
                continue;
            }
            let answers = self.answers(self.crew(kind)?, &jobs)?;
            for job in &jobs {
                if let Some(answer) = answers.get(&job.key) {
                    parsed[job.index] = rebuild(job.sentence, &job.request, answer);
                }
            }
        }
        Ok(parsed)
    }

    /// An answer for every job.
    fn answers(&self, crew: &Arc<Crew>, jobs: &[Job<'_>]) -> Result<FxHashMap<Key, String>, AnnotateError> {
        let mut by_key = FxHashMap::default();
        let mut missing: Vec<Key> = Vec::new();
        for job in jobs {
            by_key.entry(job.key).or_insert_with(|| {
                missing.push(job.key);
                job
            });
        }
        let mut answers = FxHashMap::default();
        loop {
            let found = crew.cache.get(missing.iter().copied());
            self.count(|progress| progress.cached += found.len() as u64);
            answers.extend(found);
            missing.retain(|key| !answers.contains_key(key));
            if missing.is_empty() {
                return Ok(answers);
            }
            let claim = self.claims.take(&missing);
            let claimed = claim.keys.iter().map(|key| (*key, by_key[key].request.clone()));
            self.dispatch(crew, claimed.collect(), &mut answers).map_err(|failure| {
                let parser = crew.parser.name.clone();
                match failure {
                    Failure::Start(source) => AnnotateError::Start { parser, source },
                    Failure::Worker { key, problem, stderr } => {
                        let (sentence, place) =
                            (describe(by_key[&key].sentence), by_key[&key].sentence.place);
                        AnnotateError::Worker { parser, problem, sentence, place, stderr }
                    }
                }
            })?;
            missing.retain(|key| !answers.contains_key(key));
        }
    }

    /// Runs the requests in batches. After a failure, batches under way are finished and cached.
    fn dispatch(
        &self,
        crew: &Arc<Crew>,
        requests: Vec<(Key, Request)>,
        answers: &mut FxHashMap<Key, String>,
    ) -> Result<(), Failure> {
        let runtime = self.runtime().map_err(Failure::Start)?;
        self.count(|progress| progress.queued += requests.len() as u64);
        let failed = Arc::new(AtomicBool::new(false));
        let (sender, receiver) = mpsc::channel();
        let batches = requests.chunks(crew.batch_size());
        let expected = batches.len();
        for batch in batches.map(<[_]>::to_vec) {
            let (crew, slots, failed, sender) =
                (crew.clone(), self.slots.clone(), failed.clone(), sender.clone());
            runtime.spawn(async move {
                let _slot = slots.acquire().await;
                if !failed.load(Ordering::Relaxed) {
                    let outcome = crew.run(&batch).await;
                    failed.fetch_or(outcome.is_err(), Ordering::Relaxed);
                    let _ = sender.send(outcome);
                }
            });
        }
        drop(sender);
        let (mut finished, mut failure) = (0, None);
        for outcome in receiver {
            match outcome {
                Ok(batch) => {
                    finished += 1;
                    self.count(|progress| progress.parsed += batch.len() as u64);
                    answers.extend(batch);
                }
                Err(cause) => failure = failure.or(Some(cause)),
            }
        }
        let lost = || Failure::Start(std::io::Error::other("a batch was lost"));
        if finished == expected { Ok(()) } else { Err(failure.unwrap_or_else(lost)) }
    }

    fn count(&self, update: impl FnOnce(&mut Progress)) {
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        update(&mut progress);
        (self.observer)(*progress);
    }

    fn crew(&self, kind: Kind) -> Result<&Arc<Crew>, AnnotateError> {
        let own = kind == Kind::Text && self.params.text_command.is_some();
        let crew = self.crews[usize::from(own)].get_or_init(|| {
            let parser = match Parser::custom(&self.params, kind, &self.folder) {
                Some(parser) => parser,
                None => Parser::spacy((self.find_spacy)()?),
            };
            Ok(Arc::new(Crew::new(parser, &self.params, &self.cache_root)))
        });
        crew.as_ref().map_err(|message| AnnotateError::NoParser(message.clone()))
    }

    fn runtime(&self) -> std::io::Result<Handle> {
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

impl Drop for Pool {
    fn drop(&mut self) {
        self.crews.iter().filter_map(|crew| crew.get()?.as_ref().ok()).for_each(|crew| crew.dismiss());
        // Unlike a plain drop, this is allowed inside a caller's own runtime.
        if let Some(runtime) = self.runtime.get_mut().unwrap_or_else(PoisonError::into_inner).take() {
            runtime.shutdown_background();
        }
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
