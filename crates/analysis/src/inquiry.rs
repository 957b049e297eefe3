//! One question's way through a corpus: drawing, reading, parsing, and the notes and page that go with any answer.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use diathesis_annotate::{AnnotateParams, Pool};
use diathesis_corpus::{Scanned, VerbFilter, keep_word_count};
use diathesis_features::usage::UsageSeen;
use diathesis_features::verbs::{Census, Counter, Soundness, TokenDraw};
use diathesis_sentence::{Layer, Sentence};
use diathesis_table::Table;
use diathesis_tuples::valency::Rules;
use tracing::field::Empty;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::inputs::{Inputs, Sieve};
use crate::options::{Counting, ParserOptions};
use crate::page::{Draft, Page, Plan, Wish};
use crate::pass::{Needs, Pass};
use crate::remarks;

/// The key under which a document that is written out names its parser.
const PARSED_BY: &str = "parsed_by";

/// What a [`Question`](crate::Question) works with. Only this crate makes one.
pub struct Inquiry<'a> {
    pub(crate) context: &'a Context,
    /// How a page counts, where the question has an option for it.
    pub(crate) wish: Wish,
    inputs: Arc<Inputs>,
    /// The corpus to compare it with.
    second: Option<Arc<Inputs>>,
    command: &'static str,
    params: AnnotateParams,
    parser: OnceLock<Pool>,
    /// Whether parsed text is written out, and so remembers its parser and how many words it had.
    pub(crate) is_written: bool,
    wants_page: bool,
    page: Option<Draft>,
}

impl<'a> Inquiry<'a> {
    pub(crate) fn new(
        inputs: &Arc<Inputs>,
        parser: &ParserOptions,
        context: &'a Context,
        command: &'static str,
    ) -> Self {
        let wish = Wish::default();
        context.trace_command(command, parser);
        let (inputs, params, parser) = (inputs.clone(), parser.params(), OnceLock::new());
        Self {
            context,
            wish,
            inputs,
            second: None,
            command,
            params,
            parser,
            is_written: false,
            wants_page: false,
            page: None,
        }
    }

    pub(crate) fn beside(self, second: Option<Arc<Inputs>>) -> Self {
        Self { second, ..self }
    }

    pub(crate) fn has_second_corpus(&self) -> bool {
        self.second.is_some()
    }

    /// From now on it reads the second corpus, with the same parser.
    pub(crate) fn turn_to_second_corpus(&mut self) {
        if let Some(second) = self.second.take() {
            self.inputs = second;
        }
    }

    /// Has [`Inquiry::count`] gather a page in the same pass, since a pipe can be read only once.
    pub(crate) fn gather_page(&mut self, with_sentences: bool) {
        (self.wants_page, self.wish.with_sentences) = (true, with_sentences);
    }

    /// The page that was gathered, showing `answer` if it is one of the page's tables.
    pub(crate) fn page(self, answer: Option<Table>) -> Result<String> {
        let draft = self.page.ok_or_else(|| Error::Usage(format!("`{}` has no report", self.command)))?;
        draft.render(self.command, answer, self.context)
    }

    pub(crate) fn is_synthetic(&self) -> bool {
        self.inputs.is_synthetic()
    }

    /// Has tagged text parsed too.
    pub(crate) fn parse_tagged(&mut self) {
        self.params.parse_tagged = true;
    }

    /// Reads the verb list and, with `max_tokens`, draws the tokens.
    pub(crate) fn prepare(&mut self, counting: &Counting, needs: Needs) -> Result<Pass> {
        let counter = counting.counter(self.context, || self.inputs.is_english(self.context))?;
        self.params.parse_tagged |= needs.parse && counting.rules != Some(Rules::Surface);
        if needs.ids || counting.max_tokens.is_some() {
            self.inputs = Arc::new(self.inputs.keyed_by_content(self.context)?);
        }
        let draw =
            counting.max_tokens.map(|wanted| self.draw(&counter, wanted.get(), counting.seed)).transpose()?;
        Ok(Pass { inputs: self.inputs.clone(), counter: counter.drawing(draw), by: counting.by.clone() })
    }

    fn draw(&self, counter: &Counter, wanted: u64, seed: u64) -> Result<TokenDraw> {
        let lemmas = counter.lemmas();
        let lemmas =
            lemmas.ok_or_else(|| Error::Usage("--max-tokens needs a list: add --verbs or --verb".into()))?;
        if let Some(pipe) = self.inputs.pipe() {
            return Err(Error::Usage(format!(
                "--max-tokens reads the corpus twice, so save {} as a file",
                pipe.name
            )));
        }
        let (filter, draw, mut census) =
            (VerbFilter::new(&lemmas), TokenDraw::new(lemmas, seed), Census::default());
        let add = |part| {
            census.merge(part);
            Ok(())
        };
        let sieve = Sieve { verbs: Some(&filter), by: None };
        self.inputs.read(sieve, self.context, |sentences| Ok(Census::of(&draw, sentences)), add)?;
        self.context.note(format!(
            "--max-tokens drew about {wanted} tokens of each verb that has more; counts are of the drawn tokens, \
             and frequencies are estimates"
        ));
        census.settle(draw, wanted, |lemma, pilot| Ok(counter.tokens_of(lemma, &self.parsed(pilot)?)))
    }

    fn parsed<'s>(&self, sentences: &'s [Sentence]) -> Result<Cow<'s, [Sentence]>> {
        if !sentences.iter().any(|sentence| self.params.wants(sentence)) {
            return Ok(sentences.into());
        }
        let parsed = self.parser.get_or_init(|| self.context.parser(&self.params)).parse(sentences);
        Ok(parsed.map_err(|error| error.naming_file(|source| self.file_name(source)))?.into())
    }

    fn parsed_to_write(&self, sentences: &[Sentence]) -> Result<Vec<Sentence>> {
        let (mut parsed, name) = (self.parsed(sentences)?.into_owned(), self.parser_name()?);
        for (parsed, read) in parsed.iter_mut().zip(sentences).filter(|(_, read)| self.params.wants(read)) {
            name.iter().for_each(|name| parsed.document_metadata.insert(PARSED_BY, name));
            keep_word_count(read, parsed);
        }
        Ok(parsed)
    }

    fn file_name(&self, source: u64) -> Option<String> {
        Some(self.inputs.file_name(source).to_owned())
    }

    /// Gives tagged or parsed sentences to `map` in parallel, and its results to `fold` in reading order.
    ///
    /// With `lemmas`, only the sentences that can hold one of them. What was skipped becomes notes.
    pub(crate) fn scan<T: Send>(
        &self,
        lemmas: Option<Vec<String>>,
        map: impl Fn(&[Sentence]) -> Result<T> + Sync,
        fold: impl FnMut(T) -> Result<()>,
    ) -> Result<Scanned> {
        let filter = lemmas.map(VerbFilter::new);
        self.scan_drawn(Sieve { verbs: filter.as_ref(), by: None }, None, map, fold)
    }

    fn scan_drawn<T: Send>(
        &self,
        sieve: Sieve<'_>,
        draw: Option<&TokenDraw>,
        map: impl Fn(&[Sentence]) -> Result<T> + Sync,
        mut fold: impl FnMut(T) -> Result<()>,
    ) -> Result<Scanned> {
        let annotate = |sentences: &[Sentence]| {
            let drawn: Cow<'_, [_]> = match draw {
                Some(draw) => sentences.iter().filter(|sentence| draw.needs(sentence)).cloned().collect(),
                None => sentences.into(),
            };
            let parsed =
                if self.is_written { self.parsed_to_write(&drawn)?.into() } else { self.parsed(&drawn)? };
            let earlier_parser = drawn.iter().find_map(|sentence| sentence.document_metadata.get(PARSED_BY));
            Ok((Soundness::of(&parsed), earlier_parser.map(String::from), map(&parsed)?))
        };
        let (mut soundness, mut earlier_parser) = (Soundness::default(), None);
        let span = tracing::debug_span!("annotate", parsed = Empty, cached = Empty).entered();
        let scanned = self.inputs.read(sieve, self.context, annotate, |(part, parser, value)| {
            soundness += part;
            earlier_parser = earlier_parser.take().or(parser);
            fold(value)
        })?;
        let parses = self.parser.get().map(Pool::progress).unwrap_or_default();
        span.record("parsed", parses.parsed).record("cached", parses.cached);
        self.context.trace_reading(&self.inputs, &scanned);
        self.parser_name()?.or(earlier_parser).into_iter().for_each(|name| self.context.trace_parser(name));
        remarks::on_reading(&self.inputs, &scanned, self.context);
        remarks::on_soundness(soundness, self.context);
        let language =
            self.parser.get().and_then(|parser| parser.language_check().warning(|key| self.file_name(key)));
        language.into_iter().for_each(|warning| self.context.warn(warning));
        Ok(scanned)
    }

    /// As [`Inquiry::scan`], for a question that counts tokens. `map` also says what became of them.
    pub(crate) fn count<T: Send>(
        &mut self,
        pass: &Pass,
        map: impl Fn(&[Sentence]) -> Result<(UsageSeen, T)> + Sync,
        mut fold: impl FnMut(T) -> Result<()>,
    ) -> Result<Scanned> {
        let plan = self.wants_page.then(|| Plan::new(pass, self.wish));
        let (mut page, mut seen) = (plan.as_ref().map(Page::new), UsageSeen::default());
        let span = tracing::debug_span!("count", command = self.command, tokens = Empty).entered();
        let filter = pass.counter.lemmas().filter(|_| !self.wish.reads_all).map(VerbFilter::new);
        let scanned = self.scan_drawn(
            Sieve { verbs: filter.as_ref(), by: pass.by.as_deref() },
            pass.counter.draw(),
            |sentences| Ok((map(sentences)?, plan.as_ref().map(|plan| plan.part(sentences)))),
            |((seen_here, value), part)| {
                remarks::require_parses(seen_here.tokens)?;
                seen += seen_here;
                page.as_mut().zip(part).map_or(Ok(()), |(page, part)| page.add(part))?;
                fold(value)
            },
        )?;
        span.record("tokens", seen.tokens.surface + seen.tokens.syntax);
        self.context.trace_tokens(seen);
        remarks::on_tokens(seen, self.context);
        if let Some((plan, page)) = plan.zip(page) {
            self.page = Some(page.finish(&plan, &scanned, self.parser_name()?, self.context)?);
        }
        Ok(scanned)
    }

    /// The parser, if it was asked for anything.
    fn parser_name(&self) -> Result<Option<String>> {
        let identity =
            self.parser.get().map(|parser| parser.identity(Layer::Tagged).or(parser.identity(Layer::Raw)));
        Ok(identity.transpose()?.map(|(name, _)| name))
    }
}
