//! The files of a corpus, and whether enough of them were read.

use diathesis_documents::{Name, Refusal, Remedy, Skipped, Source};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::{Code, CorpusError, Reading};

/// Skipped files that are this many times as many, or as large, are most of an input whatever the other measure says.
const FAR_MORE: u64 = 9;

/// Unless they are fewer bytes than this, or under a third of all.
const FEW_BYTES: u64 = 10_000;

/// The files that some inputs stand for.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Catalogue {
    /// The files to read, in the order of the inputs and then of their names.
    pub sources: Vec<Source>,
    /// The files that are not text to count.
    pub skipped: Vec<Skipped>,
    /// Those of them that are tables of text, by their index there, each with its size.
    pub(crate) tables: Vec<(usize, u64)>,
    /// The labels of the inputs that are folders or archives.
    pub(crate) folders: Vec<String>,
}

impl Catalogue {
    /// The name of the source with this key.
    pub fn name(&self, key: u64) -> &str {
        let has_key = |source: &&Source| source.key == key;
        let source =
            self.sources.get(key as usize).filter(has_key).or_else(|| self.sources.iter().find(has_key));
        source.map_or("", |source| &source.name)
    }

    /// A warning, if the keys of paths fit only some of the files.
    pub fn unfit_paths(&self) -> Option<String> {
        let unfit = Vec::from_iter(self.sources.iter().filter(|source| source.keys.is_empty()));
        let first = &unfit.first().filter(|_| unfit.len() < self.sources.len())?.name;
        Some(format!(
            "files that --path-keys does not fit, and which so lack its keys: {}, such as {first}",
            unfit.len()
        ))
    }

    /// A copy that stays the same when the files move, and whose sources cannot be opened.
    pub fn without_paths(&self) -> Self {
        let mut copy = self.clone();
        copy.sources.iter_mut().for_each(Source::forget_path);
        copy
    }

    /// The files left out for their content, then those left out for their names. Nothing of them is quoted.
    pub fn all_skipped(&self, reading: &Reading) -> Vec<Skipped> {
        let unread = self.sources.iter().zip(&reading.files).filter_map(|(source, file)| {
            Some(Skipped { reason: file.unread.as_ref()?.to_string(), file: source.name.clone() })
        });
        unread.chain(self.skipped.iter().cloned()).collect()
    }

    /// Fails, with the likeliest cause, if no sentence was read from the `input` that this catalogue lists, or if most
    /// of it or of one of its folders was skipped.
    ///
    /// # Errors
    ///
    /// [`CorpusError::NothingReadable`] or [`CorpusError::MostSkipped`].
    pub fn require_sentences(&self, input: &str, reading: &Reading) -> Result<(), CorpusError> {
        if reading.total(|file| file.sentences) > 0 {
            let mut folders =
                self.folders.iter().map(|label| (&**label, format!("{}/", label.trim_end_matches('/'))));
            folders.try_for_each(|(label, start)| self.require_most(label, &start, reading))?;
            return self.require_most(input, "", reading);
        }
        let files = || self.sources.iter().zip(&reading.files);
        let refused = || files().filter_map(|(source, file)| Some((&source.name, file.unread.as_ref()?)));
        let listed =
            |skipped: Option<&Skipped>| skipped.map(|skipped| (skipped.file.clone(), skipped.reason.clone()));
        // Of a folder's skipped files, a table is the likeliest to be the corpus.
        let table = refused().find(|(_, refusal)| refusal.reason.remedy() == Some(Remedy::NameColumn));
        let worded = |(name, refusal): (&String, &Refusal)| (name.clone(), refusal.message.clone());
        let skipped = (table.map(worded))
            .or_else(|| listed(self.tables.first().map(|&(index, _)| &self.skipped[index])))
            .or_else(|| {
                refused().find(|(_, refusal)| refusal.reason.may_hold_text()).or(refused().next()).map(worded)
            })
            .or_else(|| listed(self.skipped.first()));
        let foreign = || reading.problems.listed().iter().find(|problem| problem.code == Code::OtherLanguage);
        let reason = match (reading.problems.first_damage().or_else(foreign), skipped) {
            (Some(problem), _) => {
                format!("{}:{}: {}", self.name(problem.source), problem.line, problem.message)
            }
            (None, Some((file, reason))) if file == input => reason,
            (None, Some((file, reason))) => format!("{file} was skipped, as {reason}"),
            (None, None) => "it holds no sentence".to_owned(),
        };
        Err(CorpusError::NothingReadable { input: input.to_owned(), reason })
    }

    /// Fails if, of the files whose names `start` so, those that may hold text and were skipped outweigh those read.
    /// A file that is named after one that was read, as `a-penn.xml` is after `a.txt`, only annotates that.
    fn require_most(&self, input: &str, start: &str, reading: &Reading) -> Result<(), CorpusError> {
        let files =
            || self.sources.iter().zip(&reading.files).filter(|(source, _)| source.name.starts_with(start));
        let refused = files().filter_map(|(source, file)| {
            let refusal = file.unread.as_ref().filter(|refusal| refusal.reason.may_hold_text())?;
            Some((source.size?, &source.name, &refusal.message))
        });
        let tables = self
            .tables
            .iter()
            .map(|&(index, size)| (size, &self.skipped[index].file, &self.skipped[index].reason));
        let mut lost = Vec::from_iter(refused.chain(tables.filter(|(_, name, _)| name.starts_with(start))));
        if lost.is_empty() {
            return Ok(());
        }
        let read =
            Vec::from_iter(files().filter(|(_, file)| file.unread.is_none()).map(|(source, _)| source));
        let stem = |name: &str| Name::of(name.as_ref()).stem;
        let stems: FxHashSet<String> = read.iter().map(|source| stem(&source.name)).collect();
        lost.retain(|(_, name, _)| {
            let own = stem(name) + ".";
            !own.match_indices(['.', '-', '_']).any(|(end, _)| stems.contains(&own[..end]))
        });
        let lost_bytes: u64 = lost.iter().map(|(size, ..)| size).sum();
        let read_bytes =
            read.iter().map(|source| source.size.unwrap_or(u64::MAX)).fold(0, u64::saturating_add);
        let (lost_files, read_files) = (lost.len() as u64, read.len() as u64);
        let is_most = (lost_bytes > read_bytes && lost_files > read_files)
            || (lost_bytes / FAR_MORE > read_bytes && lost_bytes > FEW_BYTES)
            || (lost_files / FAR_MORE > read_files && lost_bytes > read_bytes / 2);
        match lost.iter().max().filter(|_| is_most) {
            Some((_, file, reason)) => Err(CorpusError::MostSkipped {
                input: input.to_owned(),
                skipped: lost.len(),
                read: read.len(),
                reason: format!("{file}, as {reason}"),
            }),
            None => Ok(()),
        }
    }
}
