//! Sentences in, parsed sentences out.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use diathesis_artifact::Digest;
use diathesis_assets::Assets;
use diathesis_sentence::{FrameSentence, Layer, Origin, Sentence, WordData};
use rustc_hash::FxHashMap;

use crate::answer::{Row, rows};
use crate::batches::CachedParser;
use crate::cache::{Key, key_of};
use crate::choice::Choice;
use crate::claims::Claims;
use crate::error::describe;
use crate::labels::unknown_labels;
use crate::observer::Observer;
use crate::parser::Fault;
use crate::rebuild::{blank_copy, rebuild};
use crate::request::{Kind, Request};
use crate::slots::Slots;
use crate::universal::Conversion;
use crate::{AnnotateError, AnnotateParams, Progress};

type SetUp = Arc<OnceLock<Result<Arc<CachedParser>, String>>>;

/// Parses sentences. It can be shared between threads, and does nothing until a sentence needs it.
pub struct Pool {
    params: AnnotateParams,
    folder: PathBuf,
    assets: Assets,
    observer: Observer,
    /// What the settings name for tokens, and for text.
    named: OnceLock<[Choice; 2]>,
    /// Each parser that has been asked for.
    parsers: Mutex<Vec<(Choice, SetUp)>>,
    slots: Slots,
    claims: Claims,
}

impl Pool {
    /// A pool with the parser that `params` ask for: the built-in one, `fast`, a folder, `spacy:MODEL` or a shell
    /// command. Text in another language than that parser's goes to the model for its own.
    /// `assets` find or fetch a model when a sentence first needs it, and their cache holds the parses.
    pub fn with_assets(params: AnnotateParams, assets: Assets) -> Self {
        let workers = params.workers.or_else(|| std::thread::available_parallelism().ok());
        Self {
            params,
            folder: PathBuf::new(),
            assets,
            observer: Observer::default(),
            named: OnceLock::new(),
            parsers: Mutex::default(),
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

    /// The name and identity of the parser for [`Layer::Raw`] or for tokens, in the language with some code.
    /// No worker is started.
    ///
    /// # Errors
    ///
    /// [`AnnotateError::NoParser`] if the parser cannot be found or set up.
    pub fn identity(&self, layer: Layer, language: &str) -> Result<(String, Digest), AnnotateError> {
        let kind = Kind::of(&Sentence::new(layer));
        let named = self.named(kind);
        let parser = &self.set_up(named.for_language(language, kind).as_ref().unwrap_or(named))?.parser;
        Ok((parser.name().into(), parser.identity()))
    }

    /// The names of the parsers that have been set up, in alphabetical order.
    pub fn names(&self) -> Vec<String> {
        let parsers = self.parsers.lock().unwrap_or_else(PoisonError::into_inner);
        let ready = parsers.iter().filter_map(|(_, set_up)| set_up.get()?.as_ref().ok());
        let mut names = Vec::from_iter(ready.map(|cached| cached.parser.name().to_owned()));
        names.sort();
        names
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
        let mut groups = BTreeMap::<(Kind, &str), Vec<Job<'_>>>::new();
        let jobs = sentences.iter().enumerate().filter(|(_, sentence)| wanted(sentence));
        for job in
            jobs.map(|(index, sentence)| Job::new(index, sentence)).filter(|job| !job.request.text.is_empty())
        {
            groups.entry((job.request.kind, job.sentence.language_code())).or_default().push(job);
        }
        for ((kind, code), jobs) in groups {
            let Some(choice) = self.named(kind).for_language(code, kind) else { continue };
            let (cached, language) = (self.set_up(&choice)?, choice.language().unwrap_or(code));
            let is_spacy = !matches!(choice, Choice::Command(_));
            let conversion = Conversion::of(language).map_err(AnnotateError::NoParser)?.filter(|_| is_spacy);
            let origin = conversion.map_or(cached.parser.origin(), |_| Some(Origin::OtherParser));
            self.answer(&cached, &jobs, &mut |job, answer| {
                let rank = |word: &str| cached.parser.rank(word);
                let converted =
                    conversion.map(|conversion| conversion.apply(answer, kind == Kind::Text, &rank));
                let converted = converted.as_deref().map(rows);
                let answer = converted.as_deref().unwrap_or(answer);
                parsed[job.index] = Some(rebuild(job.sentence, &job.request, answer, origin, language));
            })?;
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

    /// Gives `take` each job with its answer.
    fn answer(
        &self,
        cached: &CachedParser,
        jobs: &[Job<'_>],
        take: &mut dyn FnMut(&Job<'_>, &[Row<'_>]),
    ) -> Result<(), AnnotateError> {
        let (mut waiting, mut missing) = (FxHashMap::<Key, Vec<&Job<'_>>>::default(), Vec::new());
        for job in jobs {
            let alike = waiting.entry(job.key).or_default();
            missing.extend(alike.is_empty().then_some((job.key, &job.request)));
            alike.push(job);
        }
        let mut deliver = |jobs: Option<Vec<&Job<'_>>>, rows: &[Row<'_>]| {
            jobs.into_iter().flatten().for_each(|job| take(job, rows));
        };
        while !missing.is_empty() {
            cached
                .cache
                .get(&missing, &self.observer.on_note, &mut |key, rows| deliver(waiting.remove(&key), rows));
            self.observer.count(|progress| progress.cached += (missing.len() - waiting.len()) as u64);
            let keys =
                Vec::from_iter(missing.iter().map(|(key, _)| *key).filter(|key| waiting.contains_key(key)));
            let claim =
                self.claims.take(&keys, &self.observer.is_cancelled).ok_or(AnnotateError::Cancelled)?;
            let requests = Vec::from_iter(claim.keys.iter().map(|key| (*key, &waiting[key][0].request)));
            let mut answers = FxHashMap::default();
            cached.parse(&requests, &self.slots, &self.observer, &mut answers).map_err(|(key, fault)| {
                error_of(fault, cached.parser.name().into(), waiting[&key][0].sentence)
            })?;
            answers.iter().for_each(|(key, answer)| deliver(waiting.remove(key), &rows(answer)));
            missing.retain(|(key, _)| waiting.contains_key(key));
        }
        Ok(())
    }

    fn named(&self, kind: Kind) -> &Choice {
        let both = || [Kind::Tokens, Kind::Text].map(|kind| Choice::named(&self.params, kind, &self.folder));
        &self.named.get_or_init(both)[usize::from(kind == Kind::Text)]
    }

    /// While one thread fetches a model, only those that need it wait.
    fn set_up(&self, choice: &Choice) -> Result<Arc<CachedParser>, AnnotateError> {
        let mut parsers = self.parsers.lock().unwrap_or_else(PoisonError::into_inner);
        let known = parsers.iter().find(|(known, _)| known == choice).map(|(_, set_up)| set_up.clone());
        let set_up = known.unwrap_or_else(|| parsers.push_mut((choice.clone(), SetUp::default())).1.clone());
        drop(parsers);
        let cached =
            set_up.get_or_init(|| choice.set_up(&self.assets, &self.params, &self.folder).map(Arc::new));
        cached.clone().map_err(|message| match (self.observer.is_cancelled)() {
            true => AnnotateError::Cancelled,
            false => AnnotateError::NoParser(message),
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
