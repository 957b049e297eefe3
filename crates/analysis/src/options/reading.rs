//! How a corpus is read, parsed and reported on.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use diathesis_annotate::AnnotateParams;
use diathesis_corpus::{Converter, Encoding, Filter, Format, Overrides, PathKeys};
use diathesis_sentence::tagset::Tagset;

options! {
    /// Which files of an input are read, and how. A pipeline gives these for each of its corpora.
    pub struct FileOptions("Reading") {
        /// The format of every file (by default, it is detected from each file's content).
        format: Option<Format> = None => "FORMAT" in Format::ALL.map(Format::name);
        /// The tagset of every file (by default, it is detected).
        tagset: Option<Tagset> = None => "TAGSET" in Tagset::ALL.map(Tagset::name);
        /// Leave out the files and folders that match this pattern.
        exclude: Vec<String> = Vec::new() => "GLOB";
        /// The encoding of the text, such as utf-8, windows-1252 or shift_jis (by default, it is detected).
        encoding: Option<Encoding> = None => "NAME";
        /// The column or JSON key that holds a table's text. With it, the tables in folders are read too.
        text_column: Option<String> = None => "NAME";
        /// A command that turns each file into something that is read, such as 'pandoc -t plain'. It gets the file's
        /// path in place of {} or as its last argument, and writes to standard output.
        pre: Option<Converter> = None => "COMMAND";
        /// Read only the text whose metadata has this value (KEY!=VALUE: has not; repeat a key for "or"), or is within
        /// a bound such as 'year>=2000'.
        r#where: Vec<Filter> = Vec::new() => "KEY=VALUE";
        /// A sheet of metadata, with a row for each file or document.
        metadata: Option<PathBuf> = None => "FILE";
        /// Take metadata from the parts of each file's path below the input, as in '{year}/{month}/*'.
        path_keys: Option<PathKeys> = None => "TEMPLATE";
        /// The language of plain text, such as en (by default, what does not look like English is left out).
        language: Option<String> = None => "CODE";
    }
}

impl FileOptions {
    /// What is not left to detection.
    pub fn overrides(&self) -> Overrides {
        Overrides { format: self.format, tagset: self.tagset }
    }

    /// Whether plain text is known to suit this parser, so that its language need not be detected.
    pub fn is_language_known(&self, parser: Option<&str>) -> bool {
        let is_english = |code: &str| ["en", "eng", "english"].contains(&&*code.to_lowercase());
        let language = self.language.as_deref().and_then(|code| code.split(['-', '_']).next());
        match parser.map(|parser| parser.trim().strip_prefix("spacy:")) {
            // The name of a spaCy package starts with the code of its language.
            Some(Some(model))
                if model.trim().split_once('_').is_some_and(|(code, _)| code.len() == 2 && code != "en") =>
            {
                true
            }
            Some(None) => language.is_some(),
            _ => language.is_some_and(is_english),
        }
    }

    /// The rest, as the readers take it. The paths of the sheet and the converter start from `base`.
    pub fn for_readers(&self, base: &Path) -> diathesis_corpus::ReadOptions {
        let mut options = diathesis_corpus::ReadOptions::default();
        options.encoding = self.encoding;
        options.text_column.clone_from(&self.text_column);
        options.pre = self.pre.as_ref().map(|converter| converter.based_in(base));
        options.filters.clone_from(&self.r#where);
        options.path_keys.clone_from(&self.path_keys);
        options.metadata = self.metadata.as_ref().map(|sheet| base.join(sheet));
        options
    }
}

options! {
    /// How a corpus is read.
    pub struct ReadOptions("Reading") {
        /// Stop at the first damaged sentence instead of skipping it.
        strict: bool = false;
        /// Drop text that repeats earlier text.
        dedupe: bool = false;
    }
    including {
        /// Which files are read, and how.
        files: FileOptions = FileOptions::default();
    }
}

options! {
    /// What is parsed, and by what.
    pub struct ParserOptions("Parsing") {
        /// Parse tagged text even under --rules surface, for the parser's lemmas.
        parse: bool = false;
        /// Another parser: spacy:MODEL for an installed spaCy model, or a shell command that prints CoNLL-U.
        parser: Option<String> = None => "PARSER";
        /// Seconds that the parser may take over its next sentence (by default, 600).
        parser_timeout: Option<NonZeroU64> = None => "SECONDS";
    }
}

impl ParserOptions {
    /// The same settings under the names of a pipeline's `[annotate]` section.
    pub(crate) fn params(&self) -> AnnotateParams {
        AnnotateParams {
            parse_tagged: self.parse,
            command: self.parser.clone(),
            timeout: self.parser_timeout,
            ..AnnotateParams::default()
        }
    }
}

options! {
    /// The page and the figure that can be written beside a table.
    pub struct ReportOptions("") {
        /// Also write a page with charts, the table and example sentences to this .html file.
        report: Option<PathBuf> = None => "FILE";
        /// Also draw the table, with its intervals, in this .svg file.
        figure: Option<PathBuf> = None => "FILE";
        /// Leave sentences out of the report, for a corpus that may not be quoted.
        no_sentences: bool = false;
    }
}
