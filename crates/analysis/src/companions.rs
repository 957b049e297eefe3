//! The files that go with a table: its page and its figure.

use std::path::Path;

use diathesis_report::{figure, has_figure};
use diathesis_table::Table;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::inquiry::Inquiry;
use crate::observer::Level;
use crate::options::ReportOptions;
use crate::output::{check_file, write_text};

/// The page and the figure that are wanted, and as much of the answer as they show.
pub(crate) struct Companions<'a> {
    options: &'a ReportOptions,
    command: &'static str,
    answer: Option<Table>,
}

impl<'a> Companions<'a> {
    /// Refuses, before any work is done, what could not be written.
    pub(crate) fn prepare(
        options: &'a ReportOptions,
        command: &'static str,
        inquiry: &mut Inquiry<'_>,
    ) -> Result<Self> {
        match &options.report {
            Some(path) => {
                // In `--report a.txt b.txt`, the first file of the corpus must not be taken for the page.
                let remedy = "name the page to write, such as norms.html";
                check_file(path, "--report", &["html", "htm"], remedy, inquiry.context)?;
                inquiry.gather_page(!options.no_sentences);
            }
            None if options.no_sentences => return Err(Error::Usage("--no-sentences needs --report".into())),
            None => {}
        }
        if let Some(path) = &options.figure {
            if !has_figure(command) {
                let drawn = "profile, valency, alternations and sketch have one";
                return Err(Error::Usage(format!("`{command}` has no figure; {drawn}")));
            }
            let remedy = "name the figure to write, such as norms.svg; the page of --report can save a PNG";
            check_file(path, "--figure", &["svg"], remedy, inquiry.context)?;
        }
        let is_shown = has_figure(command) && (options.report.is_some() || options.figure.is_some());
        Ok(Self { options, command, answer: is_shown.then(Table::default) })
    }

    /// Takes note of a part of the answer, with all its columns.
    pub(crate) fn add(&mut self, part: &Table) -> Result<()> {
        Ok(self.answer.as_mut().map_or(Ok(()), |answer| answer.append(part.clone()))?)
    }

    pub(crate) fn write(self, inquiry: Inquiry<'_>) -> Result<()> {
        let context = inquiry.context;
        let drawing = self.options.figure.as_ref().zip(self.answer.as_ref());
        let drawing =
            drawing.map(|(path, answer)| (path, figure(self.command, answer, inquiry.is_synthetic())));
        if let Some(path) = &self.options.report {
            write(path, "Report", &inquiry.page(self.answer)?, context)?;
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
