//! `parse/verbs`: reads each large file, and each pack of small ones, into shards.

use std::collections::BTreeMap;
use std::sync::Arc;

use diathesis_artifact::{Artifact, Digest};
use diathesis_corpus::{Overrides, ReadOptions, Scanned, Source, pack, parse};
use diathesis_engine::{Input, Planning, Spec, Step, StepError, Task, Work};
use diathesis_sentence::Metadata;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::compact::{from_text, to_text};
use super::corpora::{Corpora, Corpus};
use crate::error::PipelineError;

pub(crate) struct ParseVerbs(pub(crate) Arc<Corpora>);

/// All that decides what a task reads. No name is among it, unless the options choose by names.
#[derive(Serialize, Deserialize)]
struct Contents {
    files: Vec<(u64, Digest)>,
    overrides: Overrides,
    options: ReadOptions,
    sheet: Option<Digest>,
    converter: Option<Digest>,
    names: Vec<(String, String)>,
    keys: Vec<Metadata>,
}

impl Step for ParseVerbs {
    fn spec(&self) -> Spec {
        Spec {
            id: "parse/verbs",
            code: vec![
                diathesis_corpus::FINGERPRINT,
                include_str!("parse_verbs.rs"),
                include_str!("compact.rs"),
            ],
            parameters: json!({}),
            spread: true,
            ..Spec::default()
        }
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        let previous: Vec<Vec<u64>> =
            planning.previous_memos().filter_map(|memo| Vec::deserialize(memo).ok()).collect();
        let mut tasks = Vec::new();
        for corpus in self.0.found(planning)? {
            let files = || corpus.catalogue.sources.iter().zip(corpus.digests.iter().copied());
            let by_key: BTreeMap<_, _> =
                files().map(|(source, digest)| (source.key, (source, digest))).collect();
            let sizes =
                by_key.iter().map(|(&key, (source, _))| (key, source.size.unwrap_or_default())).collect();
            for keys in pack(&sizes, previous.iter().cloned()) {
                tasks.push(task(corpus, keys.iter().filter_map(|key| by_key.get(key).copied()).collect())?);
            }
            let within = |name: &str| match name.strip_prefix(&corpus.name).filter(|rest| !rest.is_empty()) {
                Some(rest) => rest.trim_start_matches('/').to_owned(),
                None => name.to_owned(),
            };
            let sheet = corpus.sheet.map(|digest| ("(metadata)".to_owned(), digest));
            let files = files().map(|(source, digest)| (within(&source.name), digest)).chain(sheet).collect();
            planning.note_input(Input { name: corpus.name.clone(), licence: corpus.licence.clone(), files });
        }
        Ok(tasks)
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let contents: Contents = from_text(&work.task().data)?;
        let (sources, options): (Vec<Source>, ReadOptions) = from_text(&work.task().location)?;
        let Scanned { reading, survey, .. } =
            parse(&sources, contents.overrides, &options, &mut |shard, prints| {
                work.output("sentences", &shard.pack()?)?;
                work.output("prints", &Artifact::pack(&prints)?)
            })?;
        // An edit since planning must not be stored under the old content's key.
        sources.iter().zip(contents.files).try_for_each(|(source, (_, digest))| source.verify(digest))?;
        if let Some(sheet) = options.metadata
            && Some(work.hashes().digest(&sheet)?) != contents.sheet
        {
            return Err(PipelineError::Changed(sheet).into());
        }
        work.output("survey", &Artifact::pack(&survey)?)?;
        Ok(work.output("reading", &Artifact::pack(&reading)?)?)
    }
}

fn task(corpus: &Corpus, files: Vec<(&Source, Digest)>) -> serde_json::Result<Task> {
    let sources: Vec<&Source> = files.iter().map(|&(source, _)| source).collect();
    let files: Vec<(u64, Digest)> = files.iter().map(|&(source, digest)| (source.key, digest)).collect();
    let mut located = corpus.options.clone();
    located.stretches.retain(|key, _| sources.iter().any(|source| source.key == *key));
    let mut options = located.clone();
    options.metadata = options.metadata.and_then(|sheet| Some(sheet.file_name()?.into()));
    // A converter may go by a file's name.
    let has_converter = options.pre.take().is_some();
    let named = sources.iter().filter(|_| has_converter || options.uses_names());
    let names = named.map(|source| (source.name.clone(), source.genre.clone())).collect();
    Ok(Task {
        label: match sources[..] {
            [source] => source.name.clone(),
            _ => format!("{} files of {}", sources.len(), corpus.name),
        },
        memo: files.iter().map(|&(key, _)| key).collect(),
        data: to_text(&Contents {
            files,
            overrides: corpus.overrides,
            options,
            sheet: corpus.sheet,
            converter: corpus.converter,
            names,
            keys: sources.iter().map(|source| source.keys.clone()).collect(),
        })?,
        location: to_text(&(&sources, &located))?,
        ..Task::default()
    })
}
