//! `profile --report`: the verb part of the report, for a user's own corpus.

use std::path::PathBuf;

use clap::Args;
use diathesis_artifact::write_atomically;
use diathesis_corpus::Reading;
use diathesis_features::verbs::{Counting, Example};
use diathesis_report::{Provenance, ReportParams, Results, Source, Study, single_page};
use diathesis_sentence::Layer;
use diathesis_table::Table;
use serde_json::json;

use crate::error::CliError;
use crate::input::{Input, locate};
use crate::locate::Locator;
use crate::output::spare;
use crate::steps::catalogue::{problem_rows, skipped_rows};
use crate::steps::corpus_tables::CorpusSize;

pub(super) const SEED: u64 = 1;

#[derive(Debug, Args)]
pub(crate) struct ReportArgs {
    /// Also write a page with charts, the table and example sentences to this .html file
    #[arg(long, value_name = "FILE", value_parser = page_path)]
    report: Option<PathBuf>,
    /// Leave sentences out of the report, for a corpus that may not be quoted
    #[arg(long, requires = "report")]
    no_sentences: bool,
}

/// In `--report a.txt b.txt`, the first file of the corpus must not be overwritten.
fn page_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_page = [".html", ".htm"].iter().any(|extension| text.to_lowercase().ends_with(extension));
    is_page.then(|| text.into()).ok_or("name the page to write, such as norms.html")
}

/// What `profile` read and found.
pub(crate) struct Profiled {
    pub(crate) input: Input,
    pub(crate) reading: Reading,
    pub(crate) counting: Counting,
    pub(crate) table: Table,
    pub(crate) examples: Vec<Example>,
}

impl ReportArgs {
    pub(crate) fn wants_examples(&self) -> bool {
        self.report.is_some() && !self.no_sentences
    }

    /// Writes the page, if one was asked for.
    pub(crate) fn write(&self, profiled: &Profiled) -> Result<(), CliError> {
        let Some(path) = &self.report else { return Ok(()) };
        spare(&self.report, profiled.input.read_files(&profiled.reading))?;
        let run = profiled.provenance()?;
        let names: Vec<_> = run.inputs.iter().map(|input| input.name.as_str()).collect();
        let corpus = if names.len() > 3 { format!("{} inputs", names.len()) } else { names.join(", ") };
        let mut results = Results::default();
        for (name, table) in profiled.tables(&corpus).into_iter().chain(profiled.model_tables()?) {
            results.add(Study::Verbs, name, table)?;
        }
        let page = single_page(results, &run, &ReportParams { sentences: !self.no_sentences })?;
        write_atomically(path, page.as_bytes())?;
        note!("Report: {}", path.display());
        Ok(())
    }
}

impl Profiled {
    fn provenance(&self) -> Result<Provenance, CliError> {
        let source = |name: String| {
            let licence = locate(&Locator::here(), &name).ok().and_then(|found| found.licence);
            Source { name, licence, ..Source::default() }
        };
        let inputs: Vec<_> = self.input.names().map(source).collect();
        let pool = self.input.pool();
        let parser = (pool.progress() != Default::default())
            .then(|| pool.identity(Layer::Tagged).or(pool.identity(Layer::Raw)));
        Ok(Provenance {
            pipeline: "profile".to_owned(),
            synthetic: inputs.iter().any(|input| input.name.starts_with("sample:")),
            seed: SEED,
            inputs,
            parameters: [("profile".to_owned(), json!(self.counting))].into(),
            versions: parser.transpose()?.map(|(name, _)| ("parser".to_owned(), name)).into_iter().collect(),
        })
    }

    fn tables(&self, corpus: &str) -> Vec<(&'static str, Table)> {
        let (catalogue, reading) = (self.input.catalogue(), &self.reading);
        let size = CorpusSize {
            corpus: corpus.to_owned(),
            files: reading.total(|file| file.format.is_some().into()),
            sentences: reading.total(|file| file.sentences),
            words: reading.total(|file| file.words),
            repeated: reading.total(|file| file.repeated_words),
            kept: reading.total(|file| file.kept_words()),
        };
        vec![
            ("profile", self.table.clone()),
            ("verb-examples", Table::from_rows(&self.examples)),
            ("corpus-sizes", Table::from_rows(&[size])),
            ("problems", Table::from_rows(&problem_rows(corpus, catalogue, reading))),
            ("skipped-files", Table::from_rows(&skipped_rows(corpus, catalogue, reading))),
        ]
    }
}
