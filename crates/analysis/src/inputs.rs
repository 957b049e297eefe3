//! The files behind a corpus, and one reading of their sentences.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use diathesis_annotate::AnnotateParams;
use diathesis_artifact::Digest;
use diathesis_corpus::{
    Catalogue, CorpusError, Scan, Scanned, Scanner, Source, VerbFilter, keys_of, plan_stretches,
};
use diathesis_sentence::Sentence;
use diathesis_system::FileId;
use rayon::prelude::*;

use crate::context::Context;
use crate::corpus_tables::ContentKeys;
use crate::error::{Error, Result};
use crate::names::short_names;
use crate::observer::Progress;
use crate::options::ReadOptions;

/// How many inputs an error names.
const MENTIONED: usize = 3;

/// An input as it was typed.
#[derive(Debug, Clone)]
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) licence: Option<String>,
}

/// Inputs whose files have been found.
#[derive(Debug, Clone, Default)]
pub(crate) struct Inputs {
    pub(crate) named: Vec<Named>,
    pub(crate) catalogue: Catalogue,
    pub(crate) options: ReadOptions,
    /// For each key, its place among the sources and the hash that it was made from. It is empty while the keys
    /// are those places.
    places: HashMap<u64, (usize, Option<Digest>)>,
}

/// Which sentences a reading hands over, and the keys by whose values it counts words.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sieve<'a> {
    pub(crate) verbs: Option<&'a VerbFilter>,
    pub(crate) by: Option<&'a str>,
    pub(crate) offsets: bool,
    /// The parser that the user names, which may read another language.
    pub(crate) parser: Option<&'a AnnotateParams>,
}

impl Context {
    /// No output may replace this file or, if it is a folder, a file within it that holds sentences.
    #[doc(hidden)]
    pub fn protect_folder(&self, path: &Path) {
        self.protect(path);
        let Some(folder) = FileId::of(path) else { return };
        self.protect_corpus(move |file| {
            let alone = || Inputs::find([file], ReadOptions::default(), &Self::default());
            file.ancestors().any(|above| FileId::of(above) == Some(folder))
                && alone().is_ok_and(|inputs| inputs.reads(file))
        });
    }
}

impl Inputs {
    pub(crate) fn find(
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
        options: ReadOptions,
        context: &Context,
    ) -> Result<Arc<Self>> {
        let (mut named, mut paths, inputs) = (Vec::new(), Vec::new(), Vec::from_iter(inputs));
        for (input, name) in inputs.iter().zip(short_names(&inputs)) {
            let input = input.as_ref();
            let located = input.to_str().map(|name| context.locate_text(name)).transpose()?;
            let (path, licence) =
                located.map_or_else(|| (input.to_owned(), None), |found| (found.path, found.licence));
            context.protect(&path);
            paths.push((name.clone(), path));
            named.push(Named { name, licence });
        }
        if named.is_empty() {
            return Err(Error::Usage("name at least one file, folder or corpus".into()));
        }
        let for_readers = options.files.for_readers(&context.base);
        for_readers.metadata.iter().for_each(|sheet| context.protect(sheet));
        let catalogue =
            Catalogue::discover(&paths, &options.files.exclude, &for_readers, &|| context.is_cancelled())?;
        catalogue.unfit_paths().into_iter().for_each(|warning| context.warn(warning));
        let inputs = Arc::new(Self { named, catalogue, options, places: HashMap::new() });
        let corpus = inputs.clone();
        context.protect_corpus(move |file| corpus.reads(file));
        if inputs.is_synthetic() {
            context.note("the sample is synthetic text; for real counts, name a corpus such as nltk:brown");
        }
        Ok(inputs)
    }

    /// Whether a sentence comes from the file at this real path. A table of ours in the corpus's folder gives none.
    fn reads(&self, file: &Path) -> bool {
        let Some(file) = FileId::of(file) else { return false };
        let is_there = |source: &&Source| source.path().and_then(FileId::of) == Some(file);
        let sources = Vec::from_iter(self.catalogue.sources.iter().filter(is_there).cloned());
        let mut options = self.options.files.for_readers(Path::new(""));
        (options.metadata, options.filters) = (None, Vec::new());
        let scan = Scan { overrides: self.options.files.overrides(), ..Scan::default() };
        // The first sentence ends the scan. A file that cannot be read may hold some too.
        let stop = |()| Err(CorpusError::Cancelled);
        Scanner::new(scan, &options).and_then(|scanner| scanner.run(&sources, |_| Ok(()), stop)).is_err()
    }

    pub(crate) fn is_synthetic(&self) -> bool {
        self.named.iter().any(|input| input.name.starts_with("sample:"))
    }

    /// The first input that can be read only once.
    pub(crate) fn pipe(&self) -> Option<&Source> {
        self.catalogue.sources.iter().find(|source| source.size.is_none())
    }

    /// A copy whose sentences carry a key of their file's content, as in a pipeline. Tokens' ids and random
    /// draws rest on it, and so depend neither on the names of files nor on their order.
    pub(crate) fn keyed_by_content(&self, context: &Context) -> Result<Self> {
        let digest = |source: &Source| {
            context
                .stop_if_cancelled()
                .and_then(|()| Ok(source.content_digest().map_err(CorpusError::from)?))
        };
        let digests: Vec<Result<_>> = self.catalogue.sources.par_iter().map(digest).collect();
        let (mut copy, mut keys) = (self.clone(), ContentKeys::default());
        for (place, (source, digest)) in copy.catalogue.sources.iter_mut().zip(digests).enumerate() {
            let digest = digest?;
            source.key = keys.next(digest.unwrap_or_else(|| Digest::of(b"a pipe")));
            copy.places.insert(source.key, (place, digest));
        }
        Ok(copy)
    }

    /// The hash of a source's bytes, if its key was made from it.
    pub(crate) fn known_digest(&self, source: &Source) -> Option<Digest> {
        self.places.get(&source.key)?.1
    }

    pub(crate) fn source(&self, key: u64) -> Option<&Source> {
        self.catalogue.sources.get(self.places.get(&key).map_or(key as usize, |&(place, _)| place))
    }

    pub(crate) fn file_name(&self, key: u64) -> &str {
        self.source(key).map_or("", |source| &source.name)
    }

    /// Whether the corpus begins in English. A pipe cannot be looked into, and is taken to.
    pub(crate) fn is_english(&self, context: &Context) -> bool {
        let (mut is_english, quiet) = (true, Context::default().starting_from(&context.base));
        let first = |sentences: &[Sentence]| Ok(sentences.first().map(Sentence::is_english));
        let stop = |found: Option<bool>| {
            found.map_or(Ok(()), |found| {
                is_english = found;
                Err(Error::Cancelled)
            })
        };
        if self.pipe().is_none() {
            // Any fault shows again when the corpus is read in earnest.
            let _ = self.read(Sieve::default(), &quiet, first, stop);
        }
        is_english
    }

    /// Gives the sentences, as they are in the files, to `map` in parallel, and its results to `fold` in
    /// reading order. Fails if there is none.
    pub(crate) fn read<T: Send>(
        &self,
        Sieve { verbs, by, offsets, parser }: Sieve<'_>,
        context: &Context,
        map: impl Fn(&[Sentence]) -> Result<T> + Sync,
        mut fold: impl FnMut(T) -> Result<()>,
    ) -> Result<Scanned> {
        context.spare_named_inputs()?;
        let ReadOptions { strict, dedupe, ref files, .. } = self.options;
        let (sources, unknown) = (&self.catalogue.sources, tracing::field::Empty);
        let span = tracing::debug_span!("read", files = sources.len(), sentences = unknown, words = unknown)
            .entered();
        let (scan, is_cancelled) =
            (Scan { overrides: files.overrides(), strict, dedupe, verbs }, || context.is_cancelled());
        let mut options = files.for_readers(&context.base);
        options.language =
            files.text_language(parser.unwrap_or(&AnnotateParams::default()), &context.base)?;
        options.offsets = offsets;
        let by = keys_of(by);
        options.stretches = plan_stretches(&[(sources, &options)], &by)?;
        let scanner = Scanner::new(scan, &options)?.by(&by).cancelled_by(&is_cancelled);
        let mut done = 0;
        let scanned = scanner.run(
            sources,
            |sentences| Ok((sentences.len() as u64, map(sentences)?)),
            |(sentences, value)| {
                done += sentences;
                context.progress(&Progress::new("reading", "sentences", done, None));
                fold(value)
            },
        );
        context.progress(&Progress::new("reading", "sentences", done, Some(done)));
        context.stop_if_cancelled()?;
        let scanned = scanned?;
        span.record("sentences", scanned.reading.total(|file| file.sentences));
        span.record("words", scanned.reading.total(|file| file.words));
        scanned.survey.require_keys()?;
        let names: Vec<_> = self.named.iter().take(MENTIONED).map(|input| input.name.as_str()).collect();
        self.catalogue.require_sentences(&names.join(", "), &scanned.reading)?;
        Ok(scanned)
    }
}
