//! Shows every kind of artifact as a table.

use std::collections::BTreeMap;

use diathesis_analysis::corpus_tables::CatalogueRow;
use diathesis_artifact::{Artifact, Handle, Store, Versioned};
use diathesis_corpus::framenet::FrameShard;
use diathesis_corpus::{Reading, Repeated, SentenceShard, ShardPrints, Survey};
use diathesis_engine::Manifest;
use diathesis_modelling::roles::{Draws, FrameResults, Plan};
use diathesis_sentence::{FrameSentence, Sentence, Word, WordRange};
use diathesis_table::{Column, Table, record, unpack_rows};
use diathesis_tuples::roles::{CandidateIndex, FrameCandidates};
use serde_json::Value;

use crate::error::PipelineError;

record! {
    /// A sentence. Each column from `text` on has one entry a word, between spaces.
    SentenceRow("sentence-rows", 1) {
        source: u64,
        line: u64,
        document: String,
        id: String,
        words: usize,
        text: String,
        tags: String,
        heads: String,
        relations: String,
    }
}

record! {
    /// A frame instance, with its target and elements spelt out.
    InstanceRow("instance-rows", 1) {
        frame: String,
        verb: String,
        instance: u64,
        target: String,
        elements: String,
    }
}

record! {
    FileRow("file-rows", 1) {
        file: String,
        bytes: u64,
    }
}

record! {
    LineRow("line-rows", 1) {
        line: usize,
        text: String,
    }
}

record! {
    /// One leaf of a nested value, under its dotted path.
    LeafRow("leaf-rows", 1) {
        key: String,
        value: String,
    }
}

pub(crate) fn table(artifact: &Artifact) -> Result<Table, PipelineError> {
    let schema = artifact.label().schema.as_str();
    Ok(match artifact.extension() {
        "parquet" => Table::unpack(artifact)?,
        "json" => {
            if schema == Manifest::FORMAT.schema {
                artifact.require(Manifest::FORMAT)?;
            }
            leaves(
                &serde_json::from_slice(artifact.bytes())
                    .map_err(|error| artifact.damaged(error.to_string()))?,
            )
        }
        "bin" if schema == SentenceShard::FORMAT.schema => {
            sentences(artifact.unpack::<SentenceShard>()?.sentences.iter())
        }
        "bin" if schema == FrameShard::FORMAT.schema => instances(&artifact.unpack()?)?,
        "bin" if schema == FrameCandidates::FORMAT.schema => artifact.unpack::<FrameCandidates>()?.table()?,
        "bin" if schema == CandidateIndex::FORMAT.schema => {
            Table::from_rows(&artifact.unpack::<CandidateIndex>()?.0)
        }
        "bin" if schema == Plan::FORMAT.schema => leaves(&serde_json::json!(artifact.unpack::<Plan>()?)),
        "bin" if schema == Draws::FORMAT.schema => leaves(&serde_json::json!(artifact.unpack::<Draws>()?)),
        "bin" if schema == FrameResults::FORMAT.schema => {
            Table::from_rows(&artifact.unpack::<FrameResults>()?.counts)
        }
        "bin" if schema == ShardPrints::FORMAT.schema => {
            leaves(&serde_json::json!(artifact.unpack::<ShardPrints>()?))
        }
        "bin" if schema == Reading::FORMAT.schema => {
            // A message may quote the corpus, and serves only the terminal.
            let mut reading = artifact.unpack::<Reading>()?;
            let refusals = reading.files.iter_mut().filter_map(|file| file.unread.as_mut());
            refusals.for_each(|refusal| refusal.message = refusal.to_string());
            let mut reading = serde_json::json!(reading);
            let problems = reading["problems"]["listed"].as_array_mut().into_iter().flatten();
            problems.filter_map(Value::as_object_mut).for_each(|problem| _ = problem.remove("message"));
            leaves(&reading)
        }
        "bin" if schema == Repeated::FORMAT.schema => {
            leaves(&serde_json::json!(artifact.unpack::<Repeated>()?))
        }
        "bin" if schema == Survey::FORMAT.schema => {
            leaves(&serde_json::json!(artifact.unpack::<Survey>()?.keys().collect::<Vec<_>>()))
        }
        "bin" => {
            return Err(PipelineError::Usage(format!(
                "`{schema}` is not the output of any stage of this diathesis"
            )));
        }
        _ => {
            let text = String::from_utf8_lossy(artifact.bytes());
            let lines = text.lines().zip(1..).map(|(text, line)| LineRow { line, text: text.to_owned() });
            Table::from_rows(&lines.collect::<Vec<_>>())
        }
    })
}

/// The name of each file of a run's corpora, by its key.
pub(crate) fn file_names(run: &Manifest, store: &Store) -> BTreeMap<u64, String> {
    let outputs = run.steps.iter().flat_map(|step| step.outputs()).filter(|(name, _)| name == "catalogue");
    let rows = outputs.filter_map(|(_, handle)| unpack_rows::<CatalogueRow>(&store.get(handle).ok()?).ok());
    rows.flatten().map(|row| (row.source, row.file)).collect()
}

/// Starts a table that has only the keys of files with their names.
pub(crate) fn with_files(table: Table, files: &BTreeMap<u64, String>) -> Result<Table, PipelineError> {
    let sources =
        table.values::<u64>("source").ok().filter(|_| !files.is_empty() && table.column("file").is_err());
    let Some(sources) = sources else { return Ok(table) };
    let first =
        Table::default().with("file", Column::of(sources.iter().map(|source| files.get(source).cloned())))?;
    Ok(table.columns().try_fold(first, |named, (name, cells)| named.with(name, cells.clone()))?)
}

/// The files of a run's folder.
pub(crate) fn listing(files: &BTreeMap<String, Handle>) -> Table {
    let rows = files.iter().map(|(file, handle)| FileRow { file: file.clone(), bytes: handle.bytes });
    Table::from_rows(&rows.collect::<Vec<_>>())
}

fn sentences<'a>(sentences: impl Iterator<Item = &'a Sentence>) -> Table {
    let row = |sentence: &Sentence| {
        let parsed = sentence.words().any(|word| !word.relation().is_empty());
        let each = |wanted: bool, show: fn(Word<'_>) -> String| {
            sentence.words().filter(|_| wanted).map(show).collect::<Vec<_>>().join(" ")
        };
        SentenceRow {
            source: sentence.place.source,
            line: sentence.place.line,
            document: sentence.document.clone(),
            id: sentence.id.clone(),
            words: sentence.len(),
            text: sentence.text(),
            tags: each(true, |word| word.tag().as_str().to_owned()),
            heads: each(parsed, |word| word.head().map_or(0, |head| head + 1).to_string()),
            relations: each(parsed, |word| word.relation().to_owned()),
        }
    };
    Table::from_rows(&sentences.map(row).collect::<Vec<_>>())
}

fn instances(shard: &FrameShard) -> Result<Table, PipelineError> {
    let row = |FrameSentence { sentence, instance }: &FrameSentence| {
        let text = |range: &WordRange| {
            let words = sentence.words().take(range.end as usize).skip(range.start as usize);
            words.map(Word::form).collect::<Vec<_>>().join(" ")
        };
        let elements = instance.elements.iter().map(|e| format!("[{} {}]", e.role, text(&e.words)));
        InstanceRow {
            frame: instance.frame.clone(),
            verb: instance.verb.clone(),
            instance: instance.id,
            target: instance.target.iter().map(text).collect::<Vec<_>>().join(" "),
            elements: elements.collect::<Vec<_>>().join(" "),
        }
    };
    let mut table = Table::from_rows(&shard.instances.iter().map(row).collect::<Vec<_>>());
    let words = sentences(shard.instances.iter().map(|found| &found.sentence));
    for name in ["id", "text", "tags", "heads", "relations"] {
        table = table.with(name, words.column(name)?.clone())?;
    }
    Ok(table)
}

fn leaves(value: &Value) -> Table {
    fn walk(key: &str, value: &Value, rows: &mut Vec<LeafRow>) {
        let below = |part: &str| if key.is_empty() { part.to_owned() } else { format!("{key}.{part}") };
        match value {
            Value::Object(fields) => fields.iter().for_each(|(name, field)| walk(&below(name), field, rows)),
            Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_array()) => {
                items
                    .iter()
                    .zip(1..)
                    .for_each(|(item, number)| walk(&below(&number.to_string()), item, rows));
            }
            Value::String(text) => rows.push(LeafRow { key: key.to_owned(), value: text.clone() }),
            other => rows.push(LeafRow { key: key.to_owned(), value: other.to_string() }),
        }
    }
    let mut rows = Vec::new();
    walk("", value, &mut rows);
    Table::from_rows(&rows)
}
