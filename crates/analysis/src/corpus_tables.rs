//! What questions and a pipeline's steps share: the tables that describe a corpus, its keys and its groups.

#![allow(missing_docs, reason = "a column's name says what it holds")]

use std::collections::{BTreeMap, HashMap};

use diathesis_artifact::Digest;
use diathesis_corpus::{Catalogue, GroupWords, Reading, Skipped, framenet, key_name, keys_of};
use diathesis_features::frames::{CoreRole, Dropped, Unit};
use diathesis_features::verbs::{Counter, GROUP, Group, KEY_SEPARATOR, SenseKey};
use diathesis_table::{Column, Table, TableError, record};

/// This file, for the keys of the steps that write these tables.
pub const CODE: &str = include_str!("corpus_tables.rs");

record! {
    /// A file that was read.
    CatalogueRow("catalogue", 1) {
        /// The key that its sentences carry.
        source: u64,
        corpus: String,
        file: String,
        genre: String,
        format: String,
        tagset: Option<String>,
        sentences: u64,
        words: u64,
    }
}

record! {
    /// A fault in a file. Of each kind in a corpus, a thousand are listed at most.
    ProblemRow("corpus-problems", 2, without_message) {
        corpus: String,
        file: String,
        line: u64,
        code: String,
        /// Whether the sentence or file was left out.
        skipped: bool,
        /// The problems of this kind in this corpus, listed or not.
        total: u64,
    }
}

/// The messages of version 1 could quote the corpus.
fn without_message(table: Table) -> Result<Table, TableError> {
    table.select(&Vec::from_iter(table.names().into_iter().filter(|name| name != "message")))
}

record! {
    /// A file that was not read.
    SkippedRow("skipped-files", 1) {
        corpus: String,
        file: String,
        reason: String,
    }
}

record! {
    /// What a file adds to frequencies.
    SourceRow("sources", 1) {
        source: u64,
        corpus: String,
        file: String,
        genre: String,
        /// Its words without the repeats, whether or not their sentences hold a listed verb.
        words: u64,
    }
}

record! {
    /// The size of a corpus.
    CorpusSize("corpus-sizes", 1) {
        corpus: String,
        files: u64,
        sentences: u64,
        /// The words read, of which some were `repeated` and the rest `kept`.
        words: u64,
        repeated: u64,
        kept: u64,
    }
}

pub fn skipped_rows(corpus: &str, catalogue: &Catalogue, reading: &Reading) -> Vec<SkippedRow> {
    let row = |Skipped { file, reason }| SkippedRow { corpus: corpus.to_owned(), file, reason };
    catalogue.all_skipped(reading).into_iter().map(row).collect()
}

pub fn problem_rows(corpus: &str, catalogue: &Catalogue, reading: &Reading) -> Vec<ProblemRow> {
    let names: HashMap<_, _> = catalogue.sources.iter().map(|source| (source.key, &source.name)).collect();
    let totals: BTreeMap<_, _> = reading.problems.counts().collect();
    let rows = reading.problems.listed().iter().filter_map(|problem| {
        Some(ProblemRow {
            corpus: corpus.to_owned(),
            file: names.get(&problem.source)?.to_string(),
            line: problem.line,
            code: problem.code.to_string(),
            skipped: problem.code.leaves_out(),
            total: *totals.get(&problem.code)?,
        })
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    rows
}

/// What a reading of FrameNet met besides its instances, as table rows.
pub fn census(reading: &framenet::Reading) -> (Vec<Unit>, Vec<CoreRole>, Vec<Dropped>) {
    let units = reading.units.iter();
    let units =
        units.map(|unit| Unit { frame: unit.frame.clone(), unit: unit.name.clone(), is_verb: unit.is_verb });
    let drops =
        reading.dropped.iter().map(|(reason, &count)| Dropped { reason: reason.describe().into(), count });
    let core = reading.core_roles.iter().cloned().map(|(frame, role)| CoreRole { frame, role });
    (units.collect(), core.collect(), drops.collect())
}

/// Gives files keys that derive from their content. Identical files are numbered, so that each has its own.
#[derive(Debug, Default)]
pub struct ContentKeys(HashMap<Digest, u64>);

impl ContentKeys {
    pub fn next(&mut self, digest: Digest) -> u64 {
        let copy = self.0.entry(digest).and_modify(|copy| *copy += 1).or_default();
        Digest::of_parts([digest.as_ref(), &copy.to_le_bytes()]).key()
    }
}

/// The groups of a reading by its keys, in the order of tables.
pub fn groups(words: &GroupWords) -> Vec<Group> {
    let mut groups: Vec<_> =
        words.iter().map(|(values, words)| Group { name: values.join(KEY_SEPARATOR), words }).collect();
    groups.sort_by(|a, b| Group::order(&a.name, &b.name));
    groups
}

/// Marks the rows as estimates if their tokens were drawn, and [names](name_groups) the column of groups.
///
/// # Errors
/// If the table has no column `verb`.
pub fn finish_table(table: Table, counter: &Counter) -> Result<Table, TableError> {
    let table = counter.draw.iter().try_fold(table, |table, draw| draw.mark(&table))?;
    name_groups(table, counter.by())
}

/// Gives each key a column in place of that of the groups.
pub(crate) fn name_groups(table: Table, by: Option<&str>) -> Result<Table, TableError> {
    let Some(groups) = by.and_then(|_| table.values::<String>(GROUP).ok()) else { return Ok(table) };
    let mut named = Table::default();
    for (place, key) in keys_of(by).iter().enumerate() {
        let values =
            groups.iter().map(|group| group.split(KEY_SEPARATOR).nth(place).unwrap_or_default().to_owned());
        // A list of tokens has their senses already.
        let name =
            if SenseKey::is(key) { SenseKey::NAME.to_owned() } else { key_column(key, &[&table, &named]) };
        named = named.with(&name, Column::of(values))?;
    }
    let is_by_sense = SenseKey::among(by).is_some();
    let mut others =
        table.columns().filter(|(name, _)| *name != GROUP && !(is_by_sense && *name == SenseKey::NAME));
    others.try_fold(named, |named, (name, cells)| named.with(name, cells.clone()))
}

/// The name of a key's column: the key's own, or `by_KEY` if these tables have that already.
pub(crate) fn key_column(key: &str, tables: &[&Table]) -> String {
    let (name, _) = key_name(key);
    if tables.iter().any(|table| table.column(name).is_ok()) { format!("by_{name}") } else { name.to_owned() }
}
