//! What one piece of work carries with it: its observer, its notes, and the files that it must not replace.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, fmt};

use diathesis_assets::{Assets, FetchEvent, WebCorpus};
use diathesis_system::{FileId, real_path};

use crate::error::{Error, Result};
use crate::observer::{Level, Note, Observer, Progress, Silent};
use crate::provenance::Trace;

/// Where names are looked up, and whom to tell. Clones share their notes.
#[derive(Clone)]
pub struct Context {
    observer: Arc<dyn Observer>,
    record: Arc<Mutex<Record>>,
    assets: Assets,
    /// Where relative paths start.
    pub(crate) base: PathBuf,
    /// Inputs that go by another name than their path.
    pub(crate) aliases: Vec<(String, PathBuf)>,
}

#[derive(Clone, Default)]
struct Record {
    notes: Vec<Note>,
    /// The files and folders that the user named.
    named: Vec<PathBuf>,
    corpora: Vec<Arc<Reads>>,
    /// The files that are to be replaced.
    outputs: Vec<FileId>,
    /// If the table goes to a workbook, how many of its columns the user chose: 0 for all.
    workbook: Option<usize>,
    trace: Trace,
}

/// Whether a corpus takes sentences from the file at this real path.
type Reads = dyn Fn(&Path) -> bool + Send + Sync;

impl Default for Context {
    fn default() -> Self {
        Self::new(Arc::new(Silent))
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("base", &self.base).finish_non_exhaustive()
    }
}

impl Context {
    /// Reports to `observer`. The environment says where corpora and the parser are kept.
    pub fn new(observer: Arc<dyn Observer>) -> Self {
        let (base, aliases) = Default::default();
        Self { observer, record: Arc::default(), assets: Assets::from_env(), base, aliases }
    }

    /// Relative paths start from this folder.
    pub fn starting_from(mut self, base: &Path) -> Self {
        base.clone_into(&mut self.base);
        self
    }

    /// The input `name` stands for this path, so that tables and notes do not show a temporary file's name.
    pub fn alias(mut self, name: &str, path: &Path) -> Self {
        self.aliases.push((name.to_owned(), path.to_owned()));
        self
    }

    /// Looks for Python, and so for spaCy and its models, in this folder before those on `PATH`.
    pub fn python_in(mut self, folder: &Path) -> Self {
        let folders = [folder.to_owned()].into_iter().chain(env::split_paths(&self.assets.path));
        if let Ok(path) = env::join_paths(folders) {
            self.assets.path = path;
        }
        self
    }

    /// What is missing is an error, and is not fetched.
    pub fn offline(mut self) -> Self {
        self.assets.may_fetch = false;
        self
    }

    /// Uses this address for NLTK's index, or no index.
    pub fn nltk_index(mut self, address: Option<String>) -> Self {
        self.assets.index = address;
        self
    }

    /// Makes `web:NAME` stand for this corpus.
    pub fn web_corpus(mut self, name: &str, corpus: WebCorpus) -> Self {
        self.assets.web.insert(name.to_owned(), corpus);
        self
    }

    /// The places that corpora and the parser come from, reporting to the observer.
    pub(crate) fn assets(&self) -> Assets {
        let (told, asked) = (self.clone(), self.clone());
        let assets = self.assets.clone().observed_by(move |event| match event {
            FetchEvent::Note(text) => told.tell(Level::Status, text),
            FetchEvent::Downloading { received, total, .. } => {
                told.progress(&Progress::new(
                    "fetching",
                    "kB",
                    received / 1000,
                    total.map(|total| total / 1000),
                ));
            }
            FetchEvent::Installing { .. } => told.progress(&Progress::new("installing", "", 0, None)),
            _ => told.progress(&Progress::new("fetching", "kB", 0, Some(0))),
        });
        assets.cancelled_by(move || asked.is_cancelled())
    }

    /// A copy for one question, whose further notes and files are its own.
    #[doc(hidden)]
    pub fn for_one_question(&self) -> Self {
        Self { record: Arc::new(Mutex::new(self.record().clone())), ..self.clone() }
    }

    /// A copy that also has the notes and the files of another.
    pub(crate) fn joined_with(&self, other: &Self) -> Self {
        let (joined, other) = (self.for_one_question(), other.record().clone());
        let mut record = joined.record();
        let notes: Vec<_> = other.notes.into_iter().filter(|note| !record.notes.contains(note)).collect();
        record.notes.extend(notes);
        record.named.extend(other.named);
        record.corpora.extend(other.corpora);
        drop(record);
        joined
    }

    /// Passes a note to the observer and keeps it, unless it has been given before.
    ///
    /// It becomes part of the provenance, so it must not quote the corpus.
    pub fn tell(&self, level: Level, text: impl Into<String>) {
        let text = text.into();
        self.tell_quoting(level, (level > Level::Status).then(|| text.clone()), text);
    }

    /// As [`Context::tell`], for a `text` that may quote the corpus. Files get only what is `recorded` of it.
    pub fn tell_quoting(&self, level: Level, recorded: Option<String>, text: String) {
        let note = Note { level, text, recorded };
        let mut record = self.record();
        if level != Level::Status && record.notes.contains(&note) {
            return;
        }
        record.notes.push(note.clone());
        drop(record);
        self.observer.note(&note);
    }

    pub(crate) fn note(&self, text: impl Into<String>) {
        self.tell(Level::Note, text);
    }

    pub(crate) fn warn(&self, text: impl Into<String>) {
        self.tell(Level::Warning, text);
    }

    /// The notes so far.
    pub fn notes(&self) -> Vec<Note> {
        self.record().notes.clone()
    }

    /// Passes progress to the observer.
    pub fn progress(&self, progress: &Progress<'_>) {
        self.observer.progress(progress);
    }

    /// Whether the observer has cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.observer.is_cancelled()
    }

    pub(crate) fn stop_if_cancelled(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// No output may replace this file.
    pub fn protect(&self, path: &Path) {
        let path =
            diathesis_system::STANDARD_INPUT.filter(|_| path == Path::new("-")).map_or(path, Path::new);
        // A program may change its folder before it writes a table.
        self.record().named.push(std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
    }

    /// No output may replace a file that a corpus reads.
    pub(crate) fn protect_corpus(&self, reads: impl Fn(&Path) -> bool + Send + Sync + 'static) {
        self.record().corpora.push(Arc::new(reads));
    }

    pub(crate) fn named(&self) -> Vec<PathBuf> {
        self.record().named.clone()
    }

    /// Takes note of a file that is to be written, and refuses it if it is an input.
    pub(crate) fn announce_output(&self, output: &Path) -> Result<()> {
        let Ok(real) = real_path(output) else { return Ok(()) };
        let corpora = self.record().corpora.clone();
        if corpora.iter().any(|reads| reads(&real)) {
            return Err(would_replace(output));
        }
        self.record().outputs.extend(FileId::of(&real));
        self.spare_named_inputs()
    }

    /// Refuses an announced output that is a named input. Ask again once the lists and sheets have been opened.
    pub(crate) fn spare_named_inputs(&self) -> Result<()> {
        let Record { named, outputs, .. } = &*self.record();
        let is_output = |path: &&PathBuf| {
            !outputs.is_empty() && FileId::of(path).is_some_and(|file| outputs.contains(&file))
        };
        named.iter().find(is_output).map_or(Ok(()), |path| Err(would_replace(path)))
    }

    pub(crate) fn announce_workbook(&self, chosen_columns: usize) {
        self.record().workbook = Some(chosen_columns);
    }

    /// Refuses, before the work, a table of at least this size that its workbook could not hold.
    pub(crate) fn foresee_table(&self, rows: usize, columns: usize) -> Result<()> {
        let Some(chosen) = self.record().workbook else { return Ok(()) };
        Ok(diathesis_table::require_room_in_workbook(rows, if chosen > 0 { chosen } else { columns })?)
    }

    pub(crate) fn with_trace<T>(&self, work: impl FnOnce(&mut Trace) -> T) -> T {
        work(&mut self.record().trace)
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn would_replace(input: &Path) -> Error {
    Error::Usage(format!("the output would replace the input {}; choose another name", input.display()))
}
