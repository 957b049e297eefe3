//! `parse/catalogue`: joins the names and genres of files to what was read from them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use diathesis_corpus::{Catalogue, CorpusError, Reading, Skipped};
use diathesis_engine::{Planning, Spec, Step, StepError, Task, Work};
use diathesis_table::pack_rows;
use serde_json::json;

use super::compact::{from_text, to_text};
use super::corpora::Corpora;
use super::corpus_tables::{CatalogueRow, ProblemRow, SkippedRow};

pub(crate) struct CatalogueStep(pub(crate) Arc<Corpora>);

impl Step for CatalogueStep {
    fn spec(&self) -> Spec {
        Spec {
            id: "parse/catalogue",
            reads: vec![("parse/verbs", "reading")],
            code: vec![
                diathesis_corpus::FINGERPRINT,
                diathesis_table::FINGERPRINT,
                include_str!("catalogue.rs"),
                include_str!("compact.rs"),
                include_str!("corpus_tables.rs"),
            ],
            parameters: json!({"corpora": self.0.config.corpora, "strict": self.0.config.strict}),
            ..Spec::default()
        }
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        let corpora =
            self.0.found(planning)?.iter().map(|corpus| (&corpus.name, corpus.catalogue.without_paths()));
        Ok(vec![Task { data: to_text(&corpora.collect::<Vec<_>>())?, ..planning.whole() }])
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let corpora: Vec<(String, Catalogue)> = from_text(&work.task().data)?;
        let parts =
            work.inputs("reading").map(|artifact| artifact?.unpack()).collect::<Result<Vec<Reading>, _>>()?;
        let (mut files, mut problems, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
        // Taken by value, so that each list of files is freed before the tables are encoded.
        for (corpus, catalogue) in corpora {
            let (corpus, catalogue) = (&corpus, &catalogue);
            let reading = Reading::gather(&catalogue.sources, &parts);
            let damage = reading.problems.first_damage();
            if let Some(problem) = damage.filter(|_| self.0.config.strict) {
                let file = catalogue.name(problem.source).to_owned();
                return Err(CorpusError::Damaged { file, problem: problem.clone() }.into());
            }
            catalogue.require_sentences(corpus, &reading)?;
            files.extend(file_rows(corpus, catalogue, &reading));
            problems.extend(problem_rows(corpus, catalogue, &reading));
            skipped.extend(skipped_rows(corpus, catalogue, &reading));
            let damaged: u64 =
                reading.problems.counts().filter(|(code, _)| code.is_damage()).map(|(_, count)| count).sum();
            if let Some(first) = damage {
                let (file, line, message) = (catalogue.name(first.source), first.line, &first.message);
                note!("warning: {file}:{line}: {message} ({damaged} damaged and skipped in {corpus})");
            }
        }
        work.output("catalogue", &pack_rows(&files)?)?;
        work.output("problems", &pack_rows(&problems)?)?;
        Ok(work.output("skipped", &pack_rows(&skipped)?)?)
    }
}

fn file_rows(corpus: &str, catalogue: &Catalogue, reading: &Reading) -> impl Iterator<Item = CatalogueRow> {
    catalogue.sources.iter().zip(&reading.files).filter_map(|(source, file)| {
        Some(CatalogueRow {
            source: source.key,
            corpus: corpus.to_owned(),
            file: source.name.clone(),
            genre: source.genre.clone(),
            format: file.format?.to_string(),
            tagset: file.tagset.map(|tagset| tagset.to_string()),
            sentences: file.sentences,
            words: file.words,
        })
    })
}

pub(crate) fn skipped_rows(corpus: &str, catalogue: &Catalogue, reading: &Reading) -> Vec<SkippedRow> {
    let row = |Skipped { file, reason }| SkippedRow { corpus: corpus.to_owned(), file, reason };
    catalogue.all_skipped(reading).into_iter().map(row).collect()
}

pub(crate) fn problem_rows(corpus: &str, catalogue: &Catalogue, reading: &Reading) -> Vec<ProblemRow> {
    let names: HashMap<_, _> = catalogue.sources.iter().map(|source| (source.key, &source.name)).collect();
    let totals: BTreeMap<_, _> = reading.problems.counts().collect();
    let rows = reading.problems.listed().iter().filter_map(|problem| {
        Some(ProblemRow {
            corpus: corpus.to_owned(),
            file: names.get(&problem.source)?.to_string(),
            line: problem.line,
            code: problem.code.to_string(),
            message: problem.message.clone(),
            skipped: problem.code.is_damage(),
            total: *totals.get(&problem.code)?,
        })
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    rows
}
