//! A corpus's files as a [`Text`]: drawing, reading and parsing, with notes on what was skipped.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use diathesis_annotate::{AnnotateParams, Pool};
use diathesis_corpus::{Origin, Scanned, VerbFilter, keep_word_count, keys_of};
use diathesis_features::verbs::{Census, Counter, Group, SenseKey, TokenDraw};
use diathesis_sentence::Sentence;
use diathesis_tuples::valency::Rules;
use tracing::field::Empty;

use crate::context::Context;
use crate::corpus_tables::groups;
use crate::error::{Error, Result};
use crate::inputs::{Inputs, Sieve};
use crate::options::Counting;
use crate::remarks;
use crate::text::{About, Merge, Text};

/// The key under which a document that is written out names its parser.
const PARSED_BY: &str = "parsed_by";

/// One question's reading of a corpus.
pub(crate) struct CorpusText<'a> {
    pub(crate) inputs: Arc<Inputs>,
    /// What the scan met.
    pub(crate) scanned: OnceLock<Scanned>,
    /// Whether parsed text is written out, and so remembers its parser and how many words it had.
    pub(crate) is_written: bool,
    /// Whether plain text keeps the offsets of its words.
    pub(crate) has_offsets: bool,
    is_keyed: bool,
    has_skipped: AtomicBool,
    context: &'a Context,
    params: AnnotateParams,
    parser: Arc<OnceLock<Pool>>,
}

impl<'a> CorpusText<'a> {
    pub(crate) fn new(inputs: &Arc<Inputs>, params: AnnotateParams, context: &'a Context) -> Self {
        let (inputs, (scanned, parser)) = (inputs.clone(), Default::default());
        let has_skipped = AtomicBool::new(false);
        Self {
            inputs,
            scanned,
            is_written: false,
            is_keyed: false,
            has_offsets: false,
            has_skipped,
            context,
            params,
            parser,
        }
    }

    /// Other files, for the same parser.
    pub(crate) fn beside(&self, inputs: &Arc<Inputs>) -> Self {
        Self { parser: self.parser.clone(), ..Self::new(inputs, self.params.clone(), self.context) }
    }

    fn draw(&mut self, counter: &Counter, wanted: u64, seed: u64) -> Result<TokenDraw> {
        let lemmas = counter.lemmas_to_draw()?;
        let lemmas =
            lemmas.ok_or_else(|| Error::Usage("--max-tokens needs a list: add --verbs or --verb".into()))?;
        if let Some(pipe) = self.inputs.pipe() {
            return Err(Error::Usage(format!(
                "--max-tokens reads the corpus twice, so save {} as a file",
                pipe.name
            )));
        }
        self.key_by_content()?;
        let (filter, draw, mut census) =
            (VerbFilter::new(&lemmas), TokenDraw::new(lemmas, seed), Census::default());
        let add = |part| {
            census.merge(part);
            Ok(())
        };
        let sieve = Sieve { verbs: Some(&filter), parser: Some(&self.params), ..Sieve::default() };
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
        let pool = self.parser.get_or_init(|| self.context.parser(&self.params));
        let mut parsed =
            pool.parse(sentences).map_err(|error| error.naming_file(|source| self.file_name(source)))?;
        if self.is_written {
            for (parsed, read) in parsed.iter_mut().zip(sentences).filter(|(_, read)| self.params.wants(read))
            {
                parsed
                    .document_metadata
                    .insert(PARSED_BY, pool.identity(read.layer, read.language_code())?.0);
                keep_word_count(read, parsed);
            }
        }
        Ok(parsed.into())
    }

    fn file_name(&self, source: u64) -> Option<String> {
        Some(self.inputs.file_name(source).to_owned())
    }

    /// The parsers, if any was asked for anything.
    pub(crate) fn parser_name(&self) -> Option<String> {
        self.parser.get().map(|parser| parser.names().join("; ")).filter(|names| !names.is_empty())
    }
}

impl Text for CorpusText<'_> {
    fn counter(&mut self, counting: &Counting) -> Result<Counter> {
        let mut counter = counting.counter(counting.listed(self.context, || {
            !Counting::is_by_language(counting.by.as_deref()) && self.inputs.is_english(self.context)
        })?);
        self.params.parse_tagged |= counting.rules != Some(Rules::Surface);
        counter.draw =
            counting.max_tokens.map(|wanted| self.draw(&counter, wanted.get(), counting.seed)).transpose()?;
        Ok(counter)
    }

    fn key_by_content(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.is_keyed, true) {
            self.inputs = Arc::new(self.inputs.keyed_by_content(self.context)?);
        }
        Ok(())
    }

    fn origin(&self, source: u64) -> Origin<'_> {
        self.inputs.source(source).map(Origin::from).unwrap_or_default()
    }

    fn scan<'m>(
        &self,
        counter: &Counter,
        every_sentence: bool,
        work: &(dyn Fn(&[Sentence]) -> Merge<'m> + Sync),
    ) -> Result<Vec<Group>> {
        let annotate = |sentences: &[Sentence]| {
            let drawn: Cow<'_, [_]> = match &counter.draw {
                Some(draw) => sentences.iter().filter(|sentence| draw.needs(sentence)).cloned().collect(),
                None => sentences.into(),
            };
            let earlier_parser = drawn.iter().find_map(|sentence| sentence.document_metadata.get(PARSED_BY));
            Ok((earlier_parser.map(String::from), work(&self.parsed(&drawn)?)))
        };
        let filter = counter.lemmas().filter(|_| !every_sentence).map(VerbFilter::new);
        let (by, parser) = (counter.text_keys(), Some(&self.params));
        let (sieve, mut earlier_parser) =
            (Sieve { verbs: filter.as_ref(), by: by.as_deref(), offsets: self.has_offsets, parser }, None);
        let span = tracing::debug_span!("annotate", parsed = Empty, cached = Empty).entered();
        let scanned = self.inputs.read(sieve, self.context, annotate, |(parser, merge)| {
            earlier_parser = earlier_parser.take().or(parser);
            merge()
        })?;
        self.has_skipped.store(filter.as_ref().is_some_and(VerbFilter::has_dropped), Ordering::Relaxed);
        scanned.survey.require(keys_of(counter.keys.as_deref()))?;
        if counter.sense_key().is_some() && scanned.survey.keys().any(|key| SenseKey::is(&key.name)) {
            self.context.warn(
                "--by sense goes by FrameNet's frames; to go by the corpus's own key `sense`, rename that",
            );
        }
        let parses = self.parser.get().map(Pool::progress).unwrap_or_default();
        span.record("parsed", parses.parsed).record("cached", parses.cached);
        self.context.trace_reading(&self.inputs, &scanned);
        self.parser_name().or(earlier_parser).into_iter().for_each(|name| self.context.trace_parser(name));
        remarks::on_reading(&self.inputs, &scanned, self.context);
        let groups = match by {
            Some(_) => groups(scanned.survey.group_words()),
            None => {
                vec![Group { name: String::new(), words: scanned.reading.total(|file| file.kept_words()) }]
            }
        };
        self.scanned.get_or_init(|| scanned);
        Ok(groups)
    }

    fn has_skipped_english(&self) -> bool {
        self.has_skipped.load(Ordering::Relaxed)
    }

    fn about(&self) -> About {
        let files = self.scanned.get().into_iter().flat_map(|scanned| &scanned.reading.files);
        let options = &self.inputs.options;
        About {
            names: self.inputs.named.iter().map(|input| input.name.clone()).collect(),
            formats: BTreeSet::from_iter(files.filter_map(|file| Some(file.format?.name())))
                .into_iter()
                .collect(),
            files: self.inputs.catalogue.sources.len(),
            bytes: self.inputs.catalogue.sources.iter().map(|source| source.size).sum(),
            has_every_verb: true,
            is_whole: options.files.r#where.is_empty() && !options.dedupe,
        }
    }
}
