//! The commands that read a corpus.

use std::path::PathBuf;

use diathesis::{Context, Corpus, Destination, Frames, ReportOptions, Style};
use pyo3::prelude::*;

use crate::error::{Failure, Result};
use crate::options::{Keywords, OutputOptions, question};
use crate::table::Table;
use crate::task::Task;

/// A corpus's inputs, and the keywords that say how it is read.
#[derive(FromPyObject)]
pub(crate) struct Source(Vec<PathBuf>, String);

impl Source {
    fn open(&self, context: &Context) -> Result<Corpus> {
        let keywords = Keywords::parse(&self.1)?;
        let parser = keywords.get()?;
        Ok(Corpus::open_with(&self.0, keywords.get()?, context.clone())?.parsed_by(parser))
    }
}

/// Fails unless a corpus's files can be found.
#[pyfunction]
pub(crate) fn find(py: Python<'_>, task: &Task, source: Source) -> Result<()> {
    task.run(py, |context| source.open(context).map(drop))
}

/// Answers the question of this name. `other` is the corpus that a comparison sets against the first.
#[pyfunction]
pub(crate) fn ask(
    py: Python<'_>,
    task: &Task,
    source: Option<Source>,
    other: Option<Source>,
    command: &str,
    keywords: &str,
) -> Result<Table> {
    task.run(py, |context| {
        let (keywords, mut question) = (Keywords::parse(keywords)?, question(command)?);
        // A wrong option should not have to wait for a corpus to be fetched.
        keywords.fill(&mut *question)?;
        let report = keywords.get()?;
        Table::deliver(&keywords.get()?, context, || {
            let beside =
                |first: Corpus, other: &Source| other.open(context).map(|other| first.beside(&other));
            let first =
                source.as_ref().map_or_else(|| Ok(Corpus::empty(context)), |source| source.open(context))?;
            Ok(other.iter().try_fold(first, beside)?.ask_with_report(&*question, &report)?)
        })
    })
}

/// What a corpus holds, as a JSON object.
#[pyfunction]
pub(crate) fn check(py: Python<'_>, task: &Task, source: Source) -> Result<String> {
    task.run(py, |context| serde_json::to_string(&source.open(context)?.check()?).map_err(Failure::other))
}

/// Gives a corpus as CoNLL-U, unless it is written to a file.
#[pyfunction]
pub(crate) fn parse(
    py: Python<'_>,
    task: &Task,
    source: Source,
    output: Option<PathBuf>,
) -> Result<Option<String>> {
    task.run(py, |context| {
        let mut text = Vec::new();
        let destination =
            output.as_deref().map_or(Destination::Stream(&mut text, Style::Tsv), Destination::File);
        source.open(context)?.write_conllu(destination)?;
        output.is_none().then(|| String::from_utf8(text).map_err(Failure::other)).transpose()
    })
}

/// The page about a corpus's verbs.
#[pyfunction]
pub(crate) fn report(py: Python<'_>, task: &Task, source: Source, keywords: &str) -> Result<String> {
    task.run(py, |context| {
        let keywords = Keywords::parse(keywords)?;
        let (counting, page) = (keywords.get()?, keywords.get::<ReportOptions>()?);
        Ok(source.open(context)?.report(&counting, !page.no_sentences)?)
    })
}

/// Saves a page as the commands save theirs.
#[pyfunction]
pub(crate) fn write_text(py: Python<'_>, task: &Task, path: PathBuf, text: &str) -> Result<()> {
    task.run(py, |context| Ok(diathesis::write_text(&path, text, context)?))
}

/// The uniformity of a FrameNet release's frames.
#[pyfunction]
pub(crate) fn frames(py: Python<'_>, task: &Task, framenet: &str, keywords: &str) -> Result<Table> {
    task.run(py, |context| {
        let keywords = Keywords::parse(keywords)?;
        let output: OutputOptions = keywords.get()?;
        Table::deliver(&output, context, || Ok(keywords.get::<Frames>()?.measure(framenet, context)?))
    })
}
