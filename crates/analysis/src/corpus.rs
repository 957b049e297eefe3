//! A corpus whose files have been found, and the ways to ask it a question.

use std::path::Path;
use std::sync::Arc;

use diathesis_table::Table;

use crate::answer::Answer;
use crate::check::Summary;
use crate::companions::Companions;
use crate::conllu;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::inputs::{Inputs, Sieve};
use crate::inquiry::Inquiry;
use crate::observer::Note;
use crate::options::{Counting, ParserOptions, ReadOptions, ReportOptions};
use crate::output::{Destination, Output, write_file};
use crate::questions::{Alternations, Compare, Profile, Question, Review, Sketch, Valency};
use crate::remarks;

/// Text to ask questions of. Each question reads it anew, in bounded memory.
#[derive(Debug, Clone)]
pub struct Corpus {
    inputs: Arc<Inputs>,
    /// The corpus that a [`Compare`] sets against it.
    second: Option<Arc<Inputs>>,
    parser: ParserOptions,
    context: Context,
}

impl Corpus {
    /// Finds the files of some inputs: files, folders, archives, glob patterns, `nltk:NAME`, or `-` for
    /// standard input.
    ///
    /// # Errors
    /// If an input does not exist, or cannot be listed or fetched.
    pub fn open(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        Self::open_with(inputs, ReadOptions::default(), Context::default())
    }

    /// As [`Corpus::open`], with options, and with a context that holds the caller's observer.
    ///
    /// # Errors
    /// If an input does not exist, or cannot be listed or fetched.
    pub fn open_with(
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
        options: ReadOptions,
        context: Context,
    ) -> Result<Self> {
        let context = context.for_one_question();
        Ok(Self {
            inputs: Inputs::find(inputs, options, &context)?,
            second: None,
            parser: ParserOptions::default(),
            context,
        })
    }

    /// Chooses what is parsed, and by what.
    #[must_use]
    pub fn parsed_by(mut self, parser: ParserOptions) -> Self {
        self.parser = parser;
        self
    }

    /// Reads everything, parses nothing, and says what it holds.
    ///
    /// # Errors
    /// If no sentence can be read.
    pub fn check(&self) -> Result<Summary> {
        let scanned = self.inputs.read(Sieve::default(), &self.context, |_| Ok(()), Ok)?;
        remarks::on_metadata(&scanned.survey, &self.context);
        Ok(Summary::new(&self.inputs.catalogue, &scanned, self.inputs.options.dedupe))
    }

    /// One row of norms for each verb: short for asking a [`Profile`].
    ///
    /// # Errors
    /// As [`Corpus::ask`].
    pub fn profile(&self, counting: &Counting) -> Result<Answer> {
        self.ask(&Profile::default().counting(counting.clone()))
    }

    /// Each verb's distribution over valencies: short for asking a [`Valency`].
    ///
    /// # Errors
    /// As [`Corpus::ask`].
    pub fn valency(&self, counting: &Counting) -> Result<Answer> {
        self.ask(&Valency::default().uses(counting.clone().into()))
    }

    /// Each verb's bias in each alternation: short for asking [`Alternations`].
    ///
    /// # Errors
    /// As [`Corpus::ask`].
    pub fn alternations(&self, counting: &Counting) -> Result<Answer> {
        self.ask(&Alternations::default().uses(counting.clone().into()))
    }

    /// The typical fillers of each verb's slots: short for asking a [`Sketch`].
    ///
    /// # Errors
    /// As [`Corpus::ask`].
    pub fn sketch(&self, counting: &Counting) -> Result<Answer> {
        self.ask(&Sketch::default().uses(counting.clone().into()))
    }

    /// A sheet with 40 random tokens of each verb, to check: short for asking a [`Review`].
    ///
    /// # Errors
    /// As [`Corpus::ask`].
    pub fn review(&self, counting: &Counting) -> Result<Answer> {
        self.ask(&Review::default().uses(counting.clone().into()))
    }

    /// Which verbs differ in which rate between this corpus, `a`, and another, `b`. To compare two values of a
    /// key, [ask](Corpus::ask) a [`Compare`] of one corpus.
    ///
    /// # Errors
    /// As [`Corpus::ask`].
    pub fn compare(&self, other: &Self, options: &Compare) -> Result<Answer> {
        self.beside(other).ask(options)
    }

    /// This corpus, with another for a [`Compare`] to set against it. This one's parser and observer serve both,
    /// and any other question reads this one alone.
    #[must_use]
    pub fn beside(&self, other: &Self) -> Self {
        let context = self.context.joined_with(&other.context);
        Self { second: Some(other.inputs.clone()), context, ..self.clone() }
    }

    /// Answers a question with a table in memory.
    ///
    /// # Errors
    /// If the options contradict each other, no sentence can be read, the parser fails, or the observer cancels.
    pub fn ask<Q: Question>(&self, question: &Q) -> Result<Answer> {
        self.ask_with_report(question, &ReportOptions::default())
    }

    /// As [`Corpus::ask`], and writes the page and the figure that `report` names.
    ///
    /// # Errors
    /// As [`Corpus::write`].
    pub fn ask_with_report<Q: Question>(&self, question: &Q, report: &ReportOptions) -> Result<Answer> {
        let context = self.context.for_one_question();
        let (mut inquiry, mut table) = (self.inquiry(question, &context), Table::default());
        let mut companions = Companions::prepare(report, Q::NAME, &mut inquiry)?;
        question.answer(&mut inquiry, &mut |part| Ok(table.append(part)?))?;
        companions.add(&table)?;
        companions.write(inquiry)?;
        Ok(Answer::new(table, Q::FORMAT, &context))
    }

    /// Writes the answer to a question as it arises, and the page and the figure that `report` names.
    ///
    /// # Errors
    /// As [`Corpus::ask`], and if a file to write is one of the inputs or cannot be written.
    pub fn write<Q: Question>(
        &self,
        question: &Q,
        mut output: Output<'_>,
        report: &ReportOptions,
    ) -> Result<Vec<Note>> {
        let context = self.context.for_one_question();
        let mut inquiry = self.inquiry(question, &context);
        let mut companions = Companions::prepare(report, Q::NAME, &mut inquiry)?;
        output.has_companions = report.report.is_some() || report.figure.is_some();
        let is_brief = output.brief && output.columns.is_empty();
        output.write_parts(Q::FORMAT, &context, |sink| {
            question.answer(&mut inquiry, &mut |part| {
                companions.add(&part)?;
                sink(if is_brief { Q::brief(part, &context)? } else { part })
            })
        })?;
        companions.write(inquiry)?;
        Ok(context.notes())
    }

    /// Writes every sentence as CoNLL-U, with its metadata as comments. A stream's style is not used.
    ///
    /// # Errors
    /// As [`Corpus::write`].
    pub fn write_conllu(&self, destination: Destination<'_>) -> Result<Vec<Note>> {
        let context = self.context.for_one_question();
        let mut inquiry = Inquiry::new(&self.inputs, &self.parser, &context, "parse");
        inquiry.is_written = true;
        match destination {
            Destination::Stream(out, _) => conllu::write(&self.inputs, &inquiry, out, Error::Stream)?,
            Destination::File(path) => write_file(path, &context, |file| {
                conllu::write(&self.inputs, &inquiry, file, |error| Error::at(path)(error))
            })?,
        }
        Ok(context.notes())
    }

    /// The page about the counted verbs, as one HTML document.
    ///
    /// # Errors
    /// As [`Corpus::ask`].
    pub fn report(&self, counting: &Counting, with_sentences: bool) -> Result<String> {
        let context = self.context.for_one_question();
        let mut inquiry = Inquiry::new(&self.inputs, &self.parser, &context, Profile::NAME);
        inquiry.gather_page(with_sentences);
        Profile::default().counting(counting.clone()).answer(&mut inquiry, &mut |_| Ok(()))?;
        inquiry.page(None)
    }

    fn inquiry<'a, Q: Question>(&self, question: &Q, context: &'a Context) -> Inquiry<'a> {
        context.trace_command(Q::NAME, question);
        Inquiry::new(&self.inputs, &self.parser, context, Q::NAME).beside(self.second.clone())
    }
}
