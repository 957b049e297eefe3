//! `parse/catalogue`: joins the names and genres of files to what was read from them.

use std::collections::HashSet;
use std::sync::Arc;

use diathesis_analysis::corpus_tables::{self, CatalogueRow, problem_rows, skipped_rows};
use diathesis_analysis::remarks;
use diathesis_corpus::{Catalogue, CorpusError, Reading, Survey};
use diathesis_engine::{Planning, Spec, Step, StepError, Task, Work};
use diathesis_table::pack_rows;
use serde_json::json;

use super::compact::{from_text, to_text};
use super::corpora::Corpora;

pub(crate) struct CatalogueStep(pub(crate) Arc<Corpora>);

impl Step for CatalogueStep {
    fn spec(&self) -> Spec {
        Spec {
            id: "parse/catalogue",
            reads: vec![("parse/verbs", "reading"), ("parse/verbs", "survey")],
            code: vec![
                diathesis_corpus::FINGERPRINT,
                diathesis_table::FINGERPRINT,
                include_str!("catalogue.rs"),
                include_str!("compact.rs"),
                corpus_tables::CODE,
            ],
            parameters: json!({"corpora": self.0.config.corpora, "strict": self.0.config.strict, "by": self.0.settings.config.keys()}),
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
        let surveys =
            work.inputs("survey").map(|artifact| artifact?.unpack()).collect::<Result<Vec<Survey>, _>>()?;
        let (mut all_surveys, context) = (Survey::default(), &self.0.settings.context);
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
            let survey = survey_of(catalogue, &parts, &surveys)?;
            survey.require_keys()?;
            remarks::on_metadata(&survey, context);
            all_surveys.merge(survey)?;
            catalogue.require_sentences(corpus, &reading)?;
            files.extend(file_rows(corpus, catalogue, &reading));
            problems.extend(problem_rows(corpus, catalogue, &reading));
            skipped.extend(skipped_rows(corpus, catalogue, &reading));
            remarks::on_skipped(&catalogue.all_skipped(&reading), context);
            remarks::on_problems(&reading.problems, |source| catalogue.name(source), context);
        }
        all_surveys.require(self.0.settings.config.keys())?;
        work.output("catalogue", &pack_rows(&files)?)?;
        work.output("problems", &pack_rows(&problems)?)?;
        Ok(work.output("skipped", &pack_rows(&skipped)?)?)
    }
}

/// The survey of one corpus, from those of the tasks that read its files.
fn survey_of(catalogue: &Catalogue, readings: &[Reading], surveys: &[Survey]) -> Result<Survey, CorpusError> {
    let keys: HashSet<_> = catalogue.sources.iter().map(|source| source.key).collect();
    let mut whole = Survey::default();
    for (reading, survey) in readings.iter().zip(surveys) {
        if reading.files.iter().any(|file| keys.contains(&file.source)) {
            whole.merge(survey.clone())?;
        }
    }
    Ok(whole)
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
