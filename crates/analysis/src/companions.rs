//! The files that go with a table: its page and its figure.

use std::path::Path;

use diathesis_features::verbs::Counter;
use diathesis_report::{Asked, figure, has_figure};
use diathesis_table::Table;

use crate::analysis::Analysis;
use crate::context::Context;
use crate::corpus_text::CorpusText;
use crate::error::{Error, Result};
use crate::observer::Level;
use crate::options::{ByName, ReportOptions};
use crate::output::{check_file, write_text};
use crate::page;
use crate::question::{Command, Question};
use crate::verb_pages::{PageOptions, Tables};

/// The page and the figure that are wanted, and as much of the answer as they show.
pub(crate) struct Companions<'a> {
    options: &'a ReportOptions,
    command: Command,
    asked: Asked,
    answer: Option<Table>,
}

impl<'a> Companions<'a> {
    /// Refuses, before any work is done, what could not be written.
    pub(crate) fn prepare(
        options: &'a ReportOptions,
        question: &dyn Question,
        analysis: &mut Analysis<'_>,
    ) -> Result<Self> {
        let command = question.command().name;
        match &options.report {
            Some(path) => {
                // In `--report a.txt b.txt`, the first file of the corpus must not be taken for the page.
                let remedy = "name the page to write, such as norms.html";
                check_file(path, "--report", &["html", "htm"], remedy, analysis.context)?;
                let mut page =
                    PageOptions::default().no_sentences(options.no_sentences).without(command.to_owned());
                page.set_all(&question.values()).map_err(|(_, error)| Error::Usage(error.to_string()))?;
                analysis.page = question.command().has_report.then_some(page);
            }
            None if options.no_sentences => return Err(Error::Usage("--no-sentences needs --report".into())),
            None => {}
        }
        if let Some(path) = &options.figure {
            if !has_figure(command) {
                let drawn = "the commands that give rates have one, such as profile and valency";
                return Err(Error::Usage(format!("`{command}` has no figure; {drawn}")));
            }
            let remedy = "name the figure to write, such as norms.svg; the page of --report can save a PNG";
            check_file(path, "--figure", &["svg"], remedy, analysis.context)?;
        }
        let is_shown = !question.command().is_list && (options.report.is_some() || options.figure.is_some());
        Ok(Self {
            options,
            command: question.command(),
            asked: question.asked(),
            answer: is_shown.then(Table::default),
        })
    }

    /// Takes note of a part of the answer, with all its columns.
    pub(crate) fn add(&mut self, part: &Table) -> Result<()> {
        Ok(self.answer.as_mut().map_or(Ok(()), |answer| answer.append(part.clone()))?)
    }

    pub(crate) fn write(
        self,
        mut gathered: Option<(Tables, Counter)>,
        drawn: Option<Table>,
        text: &CorpusText<'_>,
        second: Option<&CorpusText<'_>>,
        context: &Context,
    ) -> Result<()> {
        let (Command { name, format, .. }, drawing) =
            (self.command, self.options.figure.as_ref().zip(drawn.as_ref().or(self.answer.as_ref())));
        let drawing = drawing.map(|(path, answer)| (path, figure(name, answer, text.inputs.is_synthetic())));
        if let Some(path) = &self.options.report {
            // A page's own sketch is of all groups together.
            let answer = self.answer.filter(|_| name != "sketch");
            gathered
                .iter_mut()
                .zip(answer)
                .for_each(|((tables, _), answer)| tables.push((name, format, answer)));
            if let Some(((tables, _), points)) = gathered.as_mut().zip(drawn) {
                tables.push(("trend-points", format, points));
            }
            let texts = Vec::from_iter([text].into_iter().chain(second));
            write(
                path,
                "Report",
                &page::render(self.asked, gathered, &texts, !self.options.no_sentences, context)?,
                context,
            )?;
        }
        let Some((path, svg)) = drawing else { return Ok(()) };
        let empty = || Error::Usage(format!("--figure {}: the table has no token to draw", path.display()));
        write(path, "Figure", &svg?.ok_or_else(empty)?, context)
    }
}

fn write(path: &Path, kind: &str, text: &str, context: &Context) -> Result<()> {
    write_text(path, text, context)?;
    context.tell(Level::Status, format!("{kind}: {}", path.display()));
    Ok(())
}
