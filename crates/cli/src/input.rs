//! How the one-shot commands get their sentences.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use diathesis_annotate::Pool;
use diathesis_corpus::{Catalogue, Format, Overrides, Reading, Scan, Skipped, Source, VerbFilter};
use diathesis_lexicon::VerbList;
use diathesis_sentence::Sentence;
use diathesis_sentence::tagset::Tagset;

use crate::error::CliError;
use crate::locate::{Located, Locator};
use crate::parser::ParserArgs;

/// How many skipped files, and how many problems of each kind, a command mentions.
const MENTIONED: usize = 3;

/// Corpora that hold more than the English text to count, and the part that is meant.
const PARTS: [(&str, &str); 2] = [("nltk:treebank", "combined"), ("nltk:europarl_raw", "english")];

/// The inputs, and how to read them.
#[derive(Debug, Clone, Args)]
pub(crate) struct CorpusArgs {
    /// Files, folders, zip archives, glob patterns, nltk:NAME, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub(crate) inputs: Vec<PathBuf>,
    /// The format of every file [default: detected from each file's content]
    #[arg(long, ignore_case = true, help_heading = "Reading", value_parser = one_of(&Format::ALL, Format::name))]
    format: Option<Format>,
    /// The tagset of every file [default: detected]
    #[arg(long, ignore_case = true, help_heading = "Reading", value_parser = one_of(&Tagset::ALL, Tagset::name))]
    tagset: Option<Tagset>,
    /// Leave out the files and folders that match this pattern
    #[arg(long, value_name = "GLOB", help_heading = "Reading")]
    exclude: Vec<String>,
    /// Stop at the first damaged sentence instead of skipping it
    #[arg(long, help_heading = "Reading")]
    strict: bool,
    /// Drop text that repeats earlier text
    #[arg(long, help_heading = "Reading")]
    pub(crate) dedupe: bool,
}

/// The inputs of a command that needs tags, and so may need the parser.
#[derive(Debug, Clone, Args)]
pub(crate) struct InputArgs {
    #[command(flatten)]
    corpus: CorpusArgs,
    #[command(flatten)]
    parser: ParserArgs,
}

/// Inputs whose files have been found.
pub(crate) struct Input {
    args: InputArgs,
    catalogue: Catalogue,
    pool: Pool,
}

impl CorpusArgs {
    pub(crate) fn discover(&self) -> Result<Catalogue, CliError> {
        let locator = Locator::here();
        let mut inputs = Vec::new();
        for input in &self.inputs {
            let path = input
                .to_str()
                .map_or_else(|| Ok(input.clone()), |name| locate(&locator, name).map(|at| at.path))?;
            inputs.push((input.display().to_string(), path));
        }
        if self.inputs.iter().any(|input| input.to_string_lossy().starts_with("sample:")) {
            note!("note: the sample is synthetic text; for real counts, name a corpus such as nltk:brown");
        }
        Ok(Catalogue::discover(&inputs, &self.exclude)?)
    }

    pub(crate) fn scan(&self) -> Scan<'static> {
        let overrides = Overrides { format: self.format, tagset: self.tagset };
        Scan { overrides, strict: self.strict, dedupe: self.dedupe, verbs: None }
    }

    /// Fails if no sentence was read.
    pub(crate) fn require_sentences(&self, catalogue: &Catalogue, reading: &Reading) -> Result<(), CliError> {
        let names: Vec<_> = self.inputs.iter().take(MENTIONED).map(|input| input.to_string_lossy()).collect();
        Ok(catalogue.require_sentences(&names.join(", "), reading)?)
    }
}

impl InputArgs {
    pub(crate) fn open(&self) -> Result<Input, CliError> {
        Ok(Input { args: self.clone(), catalogue: self.corpus.discover()?, pool: self.parser.pool() })
    }
}

impl Input {
    /// The inputs as they were typed.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        self.args.corpus.inputs.iter().map(|input| input.display().to_string())
    }

    /// The names of the files that held text.
    pub(crate) fn read_files(&self, reading: &Reading) -> impl Iterator<Item = &str> {
        let files = self.sources().iter().zip(&reading.files);
        files.filter(|(_, file)| file.sentences > 0).map(|(source, _)| source.name.as_str())
    }

    pub(crate) fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    pub(crate) fn pool(&self) -> &Pool {
        &self.pool
    }

    /// The files. A sentence's `place.source` is an index into them, and into [`Reading::files`].
    pub(crate) fn sources(&self) -> &[Source] {
        &self.catalogue.sources
    }

    /// Gives tagged or parsed sentences to `map` in parallel, and its results to `fold` in reading order.
    ///
    /// With `verbs`, only the sentences that can hold one of them. What was skipped goes to standard error.
    pub(crate) fn scan<T: Send>(
        &self,
        verbs: Option<&VerbList>,
        map: impl Fn(&[Sentence]) -> Result<T, CliError> + Sync,
        fold: impl FnMut(T) -> Result<(), CliError>,
    ) -> Result<Reading, CliError> {
        let filter = verbs.map(|verbs| VerbFilter::new(verbs.lemmas()));
        let params = self.args.parser.params();
        let name = |source: u64| Some(self.sources().get(source as usize)?.name.clone());
        let parse_and_map = |sentences: &[Sentence]| {
            if !sentences.iter().any(|sentence| params.wants(sentence)) {
                return map(sentences);
            }
            map(&self.pool.parse(sentences).map_err(|error| error.naming_file(name))?)
        };
        let scan = Scan { verbs: filter.as_ref(), ..self.args.corpus.scan() };
        let reading = scan.run(self.sources(), parse_and_map, fold)?;
        self.args.corpus.require_sentences(&self.catalogue, &reading)?;
        self.mention(&reading);
        Ok(reading)
    }

    fn mention(&self, reading: &Reading) {
        let skipped = self.catalogue.all_skipped(reading);
        for Skipped { file, reason } in skipped.iter().take(MENTIONED) {
            note!("note: skipped {file}: {reason}");
        }
        if skipped.len() > MENTIONED {
            note!("note: skipped {} files in all; `diathesis check` lists them", skipped.len());
        }
        for (code, count) in reading.problems.counts() {
            let effect = if code.is_damage() { "skipped" } else { "read" };
            for problem in
                reading.problems.listed().iter().filter(|problem| problem.code == code).take(MENTIONED)
            {
                let file = self.catalogue.name(problem.source);
                note!("warning: {file}:{}: {} [{code}, {effect}]", problem.line, problem.message);
            }
            if count > MENTIONED as u64 {
                note!("warning: {count} in all [{code}, {effect}]; `diathesis check` lists them");
            }
        }
        if self.args.corpus.dedupe {
            let (repeated, words) =
                (reading.total(|file| file.repeated_words), reading.total(|file| file.words));
            note!("note: dropped {repeated} of {words} words as repeats");
        }
    }
}

/// Where the text of a corpus is.
pub(crate) fn locate(locator: &Locator, name: &str) -> Result<Located, CliError> {
    match PARTS.iter().find(|(whole, _)| *whole == name) {
        Some((whole, part)) => locator.corpus(&format!("{whole}/{part}")),
        None => locator.corpus(name),
    }
}

fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(move |given| {
        all.iter()
            .copied()
            .find(|&value| name(value).eq_ignore_ascii_case(&given))
            .ok_or("it is not in the list")
    })
}
