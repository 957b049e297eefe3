//! Gathers provenance as the work goes. Files are hashed only when the provenance is asked for.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use diathesis_artifact::{Digest, HashCache};
use diathesis_corpus::framenet::Release;
use diathesis_corpus::{Scanned, Source};
use diathesis_features::verbs::Seen;
use rayon::prelude::*;
use serde_json::Value;

use super::{CorpusRead, Fact, Method, Provenance, Sources, Trace};
use crate::context::Context;
use crate::error::Result;
use crate::inputs::{Inputs, Named};
use crate::names::{short_names, shorten_paths};
use crate::observer::Note;
use crate::options::ByName;

impl Context {
    /// Records the command that is about to run, and some of its options.
    #[doc(hidden)]
    pub fn trace_command(&self, command: &str, options: &dyn ByName) {
        self.with_trace(|trace| {
            trace.began.get_or_insert_with(SystemTime::now);
            command.clone_into(&mut trace.known.command);
            trace.known.options.extend(values(options));
        });
    }

    /// Records the value of one option.
    #[doc(hidden)]
    pub fn trace_option(&self, name: &str, mut value: Value) {
        shorten_paths(&mut value);
        self.with_trace(|trace| trace.known.options.insert(name.to_owned(), value));
    }

    /// Records a corpus whose files have been hashed already.
    #[doc(hidden)]
    pub fn trace_hashed(&self, name: &str, licence: Option<String>, files: &BTreeMap<String, Digest>) {
        let files = files.iter().map(|(name, &digest)| (name.clone(), Some(digest))).collect();
        let corpus = CorpusRead { inputs: [(name.to_owned(), licence)].into(), ..CorpusRead::default() }
            .with_files(files);
        self.with_trace(|trace| trace.known.corpora.push(corpus));
    }

    pub(crate) fn trace_method(&self, method: Method) {
        self.with_trace(|trace| trace.known.method = method);
    }

    pub(crate) fn trace_fact(&self, mut fact: Fact) {
        if let Fact::Agreement(clause) = &mut fact {
            *clause = self.without_folders(clause);
        }
        self.with_trace(|trace| trace.known.facts.push(fact));
    }

    /// Records the parser.
    #[doc(hidden)]
    pub fn trace_parser(&self, name: String) {
        self.with_trace(|trace| trace.known.parser = Some(name));
    }

    /// Records a reading of a corpus, in place of an earlier one of the same.
    pub(crate) fn trace_reading(&self, inputs: &Inputs, scanned: &Scanned) {
        let corpus = CorpusRead {
            inputs: inputs.named.iter().map(|input| (input.name.clone(), input.licence.clone())).collect(),
            options: values(&inputs.options).collect(),
            words: Some(scanned.reading.total(|file| file.kept_words())),
            ..CorpusRead::default()
        };
        let sources = inputs.catalogue.sources.iter();
        let reading: (_, Sources) =
            (corpus, sources.map(|source| (source.clone(), inputs.known_digest(source))).collect());
        self.with_trace(|trace| {
            trace.readings.retain(|earlier| *earlier != reading);
            trace.readings.push(reading);
        });
    }

    /// Records the FrameNet release that is read.
    pub(crate) fn trace_release(&self, Named { name, licence }: Named, release: &Arc<Release>) {
        let corpus =
            CorpusRead { inputs: [(short_names(&[name]).concat(), licence)].into(), ..CorpusRead::default() };
        self.with_trace(|trace| trace.release = Some((corpus, release.clone())));
    }

    /// Records by which rules some more tokens were counted.
    pub(crate) fn trace_tokens(&self, seen: Seen) {
        self.with_trace(|trace| {
            trace.known.nonverbal += seen.nonverbal;
            for (rules, count) in [("surface", seen.surface), ("syntax", seen.syntax)] {
                *trace.known.tokens.entry(rules.to_owned()).or_default() += count;
            }
        });
    }

    /// The provenance of the work so far, without the hashes.
    pub(crate) fn outline(&self) -> Provenance {
        self.describe(&self.with_trace(|trace| trace.clone()), |_, _| None, Vec::new())
    }

    /// The provenance of the work so far. It reads again each input that has not been hashed.
    pub(crate) fn provenance(&self) -> Result<Provenance> {
        let trace = self.with_trace(|trace| trace.clone());
        let is_as_read = |path: &Path| !self.is_cancelled() && !trace.has_changed(path);
        let digest = |source: &Source, known: Option<Digest>| {
            source
                .path()
                .is_some_and(is_as_read)
                .then(|| known.or_else(|| source.content_digest().ok()?))
                .flatten()
        };
        let mut provenance = self.describe(&trace, digest, trace.release_files()?);
        let paths = self.other_files(&trace);
        let digest =
            |path: &PathBuf| Some(is_as_read(path).then(|| Digest::of_file(path).ok())??.to_string());
        provenance.other_files = self.names_of(&paths).into_iter().zip(paths.iter().map(digest)).collect();
        self.stop_if_cancelled()?;
        let files = provenance.corpora.iter().flat_map(|corpus| &corpus.files).chain(&provenance.other_files);
        if let Some((name, _)) = files.into_iter().find(|(_, hash)| hash.is_none()) {
            self.note(format!(
                "the provenance has no hash of {name}, which is a pipe or has changed since it was read"
            ));
        }
        Ok(provenance)
    }

    fn describe(
        &self,
        trace: &Trace,
        digest: impl Fn(&Source, Option<Digest>) -> Option<Digest> + Sync,
        release_files: Vec<(String, Option<Digest>)>,
    ) -> Provenance {
        let mut provenance = trace.known.clone();
        Provenance::VERSION.clone_into(&mut provenance.diathesis);
        provenance.code = Digest::of_parts(FINGERPRINTS).short();
        provenance.tokens.retain(|_, count| *count > 0);
        provenance.notes = self.recorded_notes().into_iter().map(|note| note.text).collect();
        provenance.corpora.extend(trace.readings.iter().map(|(corpus, sources)| {
            let files = sources.par_iter().map(|(file, known)| (file.name.clone(), digest(file, *known)));
            corpus.clone().with_files(files.collect())
        }));
        provenance.corpora.extend(trace.release.clone().map(|(corpus, _)| corpus.with_files(release_files)));
        provenance
    }

    /// Every file that was named is protected, so no list or sheet can be forgotten here.
    fn other_files(&self, trace: &Trace) -> Vec<PathBuf> {
        let sources = trace.readings.iter().flat_map(|(_, sources)| &sources[..]);
        let in_corpus: HashSet<_> = sources.filter_map(|(source, _)| source.path()).collect();
        let is_other = |path: &PathBuf| {
            let is_in_corpus = |path: &Path| in_corpus.contains(path);
            path.is_file()
                && !path.starts_with("/dev")
                && !is_in_corpus(path)
                && !std::path::absolute(path).is_ok_and(|path| is_in_corpus(&path))
                && !diathesis_system::real_path(path).is_ok_and(|path| is_in_corpus(&path))
        };
        self.named().into_iter().filter(is_other).collect()
    }

    fn names_of(&self, paths: &[PathBuf]) -> Vec<String> {
        let base = std::path::absolute(self.base.join(".")).unwrap_or_default();
        let typed = paths.iter().map(|path| match self.aliases.iter().find(|(_, meant)| meant == path) {
            Some((name, _)) => Path::new(name),
            None => path.strip_prefix(&base).unwrap_or(path),
        });
        short_names(&Vec::from_iter(typed))
    }

    /// The notes so far, as a file may hold them.
    pub(crate) fn recorded_notes(&self) -> Vec<Note> {
        let recorded =
            |note: Note| Some(Note { text: self.without_folders(note.recorded.as_ref()?), ..note });
        self.notes().into_iter().filter_map(recorded).collect()
    }

    /// A note calls a list or a sheet as the user did, which may be by its whole path.
    fn without_folders(&self, text: &str) -> String {
        self.named().iter().fold(text.to_owned(), |text, path| {
            let spellings = [path.display().to_string(), diathesis_system::slashed(path)];
            spellings.iter().fold(text, |text, whole| {
                if text.contains(whole) { text.replace(whole, &short_names(&[path]).concat()) } else { text }
            })
        })
    }
}

/// The stages whose code decides a count.
const FINGERPRINTS: [&str; 5] = [
    diathesis_corpus::FINGERPRINT,
    diathesis_annotate::FINGERPRINT,
    diathesis_features::FINGERPRINT,
    diathesis_lexicon::FINGERPRINT,
    diathesis_modelling::FINGERPRINT,
];

impl Trace {
    fn release_files(&self) -> Result<Vec<(String, Option<Digest>)>> {
        let (mut files, hashes) = (Vec::new(), HashCache::load(PathBuf::new()));
        if let Some((_, release)) = &self.release {
            for shard in release.shards() {
                files.extend(
                    release.digests(shard, &hashes)?.into_iter().map(|(name, hash)| (name, Some(hash))),
                );
            }
        }
        Ok(files)
    }

    /// A time in the future comes from another machine's clock, and is no sign of a change.
    fn has_changed(&self, path: &Path) -> bool {
        let modified = fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
        modified
            .zip(self.began)
            .is_some_and(|(modified, began)| began < modified && modified <= SystemTime::now())
    }
}

impl CorpusRead {
    fn with_files(mut self, files: Vec<(String, Option<Digest>)>) -> Self {
        let digests: Option<Vec<Digest>> = files.iter().map(|&(_, digest)| digest).collect();
        self.hash = digests.map(|digests| Digest::of_unordered(digests).to_string());
        for (mut name, digest) in files {
            // Two members of an archive can have one name.
            while self.files.contains_key(&name) {
                name.push('\'');
            }
            self.files.insert(name, digest.map(|digest| digest.to_string()));
        }
        self
    }
}

fn values(options: &dyn ByName) -> impl Iterator<Item = (String, Value)> {
    let is_set = |value: &Value| !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty());
    let set = options.options().into_iter().filter(move |option| is_set(&option.value));
    set.map(|mut option| {
        shorten_paths(&mut option.value);
        (option.name.to_owned(), option.value)
    })
}
