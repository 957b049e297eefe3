//! `profile --report`: the verb part of the report, for a user's own corpus.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use diathesis_artifact::write_atomically;
use diathesis_corpus::Reading;
use diathesis_features::verbs::{Counting, Example, Forms, Transitivity};
use diathesis_modelling::verbs::{self as modelling, Params, Setup, VerbModelError, study};
use diathesis_report::{Provenance, ReportParams, Results, Source, Study, single_page};
use diathesis_sentence::Layer;
use diathesis_table::{Column, Table};
use serde_json::json;

use crate::error::CliError;
use crate::input::{Input, locate};
use crate::locate::Locator;
use crate::steps::catalogue::problem_rows;
use crate::steps::corpus_tables::{CorpusSize, SkippedRow};

const SEED: u64 = 1;
/// Beyond these, cross-validation would take far longer than the counting.
const MOST_VERBS: usize = 1000;
const MOST_CLASSES: usize = 12;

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
        let skipped = catalogue.all_skipped(reading).into_iter();
        let skipped = skipped.map(|file| SkippedRow {
            corpus: corpus.to_owned(),
            file: file.file,
            reason: file.reason,
        });
        vec![
            ("profile", self.table.clone()),
            ("verb-examples", Table::from_rows(&self.examples)),
            ("corpus-sizes", Table::from_rows(&[size])),
            ("problems", Table::from_rows(&problem_rows(corpus, catalogue, reading))),
            ("skipped-files", Table::from_rows(&skipped.collect::<Vec<_>>())),
        ]
    }

    /// How well the five rates predict the classes of the verb list, if it has any.
    fn model_tables(&self) -> Result<Vec<(&'static str, Table)>, CliError> {
        let Ok(classes) = self.table.values::<Option<String>>("class") else { return Ok(Vec::new()) };
        let not_run = |reason: String| {
            let row = modelling::Skipped { experiments: "predicting the classes".to_owned(), reason };
            Ok(vec![("verb-skipped", Table::from_rows(&[row]))])
        };
        let classes: Vec<_> = classes.into_iter().flatten().collect();
        if ["genre", "file"].iter().any(|part| self.table.column(part).is_ok()) {
            return not_run("it needs one row for each verb, so leave out --by".to_owned());
        }
        if classes.len() > MOST_VERBS || classes.iter().collect::<BTreeSet<_>>().len() > MOST_CLASSES {
            return not_run(format!("over {MOST_VERBS} verbs or {MOST_CLASSES} classes; use a pipeline"));
        }
        let found = match self.cross_validate() {
            Ok(found) => found,
            Err(error) => return not_run(error.to_string()),
        };
        Ok(vec![
            ("accuracy", Table::from_rows(&found.accuracy)),
            ("class-accuracy", Table::from_rows(&found.class_accuracy)),
            ("feature-tests", Table::from_rows(&found.feature_tests)),
            ("verb-confusion", Table::from_rows(&found.confusion)),
            ("verb-predictions", Table::from_rows(&found.predictions)),
            ("verb-models", Table::from_rows(&found.models)),
            ("verb-setups", Table::from_rows(&found.setups)),
        ])
    }

    fn cross_validate(&self) -> Result<modelling::Results, VerbModelError> {
        let (forms, spelling) = match self.counting.forms {
            Forms::Ed => (modelling::Forms::Ed, "ed"),
            Forms::All => (modelling::Forms::All, "all"),
        };
        let passive_is_transitive = self.counting.passives != Transitivity::Intransitive;
        let rows = self.table.height();
        let vectors = (self.table.clone())
            .with("forms", Column::of(vec![spelling.to_owned(); rows]))?
            .with("passive_is_transitive", Column::of(vec![passive_is_transitive; rows]))?
            .with("share", Column::of(vec![1.0; rows]))?
            .with("words", Column::of(vec![self.reading.total(|file| file.kept_words()); rows]))?;
        let setup =
            Setup { features: Setup::paper().features, forms, passive_is_transitive, ..Setup::default() };
        let params = Params {
            paper: false,
            learners: vec![setup.learner, Setup::paper().learner],
            setups: [("norms".to_owned(), setup)].into(),
            repeats: 10,
            permutations: 0,
            ..Params::default()
        };
        study(&vectors, &params, SEED)
    }
}
