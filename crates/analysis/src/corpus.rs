//! A corpus whose files have been found, and the ways to ask it a question.

use std::path::Path;
use std::sync::Arc;

use diathesis_table::Table;

use crate::analysis::{Analysis, SeveralLanguages};
use crate::answer::Answer;
use crate::check::Summary;
use crate::companions::Companions;
use crate::conllu;
use crate::context::Context;
use crate::corpus_text::CorpusText;
use crate::error::{Error, Result};
use crate::inputs::{Inputs, Sieve};
use crate::observer::Note;
use crate::options::{Counting, ParserOptions, ReadOptions, ReportOptions};
use crate::output::{Destination, Output, Sink, write_file};
use crate::page;
use crate::question::Question;
use crate::questions::{Compare, Profile, Review};
use crate::remarks;
use crate::verb_pages::PageOptions;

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

    /// No text, for a question that [needs none](crate::Command::argument), such as a [`Lookup`](crate::Lookup).
    pub fn empty(context: &Context) -> Self {
        let (inputs, second, parser) = Default::default();
        Self { inputs, second, parser, context: context.for_one_question() }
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

    /// A sheet with 40 random tokens of each verb, to check: short for asking a [`Review`].
    ///
    /// # Errors
    /// As [`Corpus::ask`].
    pub fn review(&self, counting: &Counting) -> Result<Answer> {
        self.ask(&Review::default().counting(counting.clone()))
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
    pub fn ask(&self, question: &dyn Question) -> Result<Answer> {
        self.ask_with_report(question, &ReportOptions::default())
    }

    /// As [`Corpus::ask`], and writes the page and the figure that `report` names.
    ///
    /// # Errors
    /// As [`Corpus::write`].
    pub fn ask_with_report(&self, question: &dyn Question, report: &ReportOptions) -> Result<Answer> {
        let context = self.context.for_one_question();
        let mut table = Table::default();
        self.answer(question, report, &context, |answer| answer(&mut |part| Ok(table.append(part)?)))?;
        Ok(Answer::new(table, question.command().format, &context))
    }

    /// Writes the answer to a question as it arises, and the page and the figure that `report` names.
    ///
    /// # Errors
    /// As [`Corpus::ask`], and if a file to write is one of the inputs or cannot be written.
    pub fn write(
        &self,
        question: &dyn Question,
        mut output: Output<'_>,
        report: &ReportOptions,
    ) -> Result<Vec<Note>> {
        let context = self.context.for_one_question();
        output.has_companions = report.report.is_some() || report.figure.is_some();
        let is_brief = output.brief && output.columns.is_empty();
        self.answer(question, report, &context, |answer| {
            output.write_parts(question.command().format, &context, |sink| {
                answer(&mut |part| sink(if is_brief { question.brief(part, &context)? } else { part }))
            })
        })?;
        Ok(context.notes())
    }

    /// Writes every sentence as CoNLL-U, with its metadata as comments. A stream's style is not used.
    ///
    /// # Errors
    /// As [`Corpus::write`].
    pub fn write_conllu(&self, destination: Destination<'_>) -> Result<Vec<Note>> {
        let context = self.context.for_one_question();
        let mut text = self.text("parse", &context);
        text.is_written = true;
        match destination {
            Destination::Stream(out, _) => conllu::write(&text, &context, out, Error::Stream)?,
            Destination::File(path) => write_file(path, &context, |file| {
                conllu::write(&text, &context, file, |error| Error::at(path)(error))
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
        let mut text = self.text("profile", &context);

        let mut analysis = Analysis::new(&mut text, &context);
        analysis.page = Some(PageOptions::default().no_sentences(!with_sentences));
        let profile = Profile::default().counting(counting.clone());
        profile.answer(&mut analysis, &mut |_| Ok(()))?;
        page::render(profile.asked(), analysis.gathered, &[&text], with_sentences, &context)
    }

    /// Has `deliver` call for the answer, and then writes the page and the figure.
    fn answer(
        &self,
        question: &dyn Question,
        report: &ReportOptions,
        context: &Context,
        deliver: impl FnOnce(&mut dyn FnMut(&mut Sink<'_>) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let command = question.command();
        context.trace_command(command.name, question);
        context.trace_method(command.method);
        let mut text = self.text(command.name, context);
        text.has_offsets = command.has_offsets;
        let mut second = self.second.as_ref().map(|inputs| text.beside(inputs));
        let mut analysis = Analysis::new(&mut text, context);
        analysis.second = second.as_mut().map(|second| second as _);
        let mut companions = Companions::prepare(report, question, &mut analysis)?;
        deliver(&mut |sink| {
            let mut sink = |part| companions.add(&part).and_then(|()| sink(part));
            // A table comes only once all is counted, so nothing has been written, and the parses are in the cache.
            match question.answer(&mut analysis, &mut sink) {
                Err(Error::SeveralLanguages) if command.has_groups && self.inputs.pipe().is_none() => {
                    context.note("the text is in several languages, so each has rows of its own");
                    analysis.languages = SeveralLanguages::Split;
                    question.answer(&mut analysis, &mut sink)
                }
                answered => answered,
            }
        })?;
        companions.write(analysis.gathered, analysis.drawn, &text, second.as_ref(), context)
    }

    fn text<'a>(&self, command: &str, context: &'a Context) -> CorpusText<'a> {
        context.trace_command(command, &self.parser);
        CorpusText::new(&self.inputs, self.parser.params(), context)
    }
}
