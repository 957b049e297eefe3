//! How a corpus is read, parsed and reported on.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use diathesis_annotate::AnnotateParams;
use diathesis_corpus::{Converter, Encoding, Filter, Format, Overrides, PathKeys, TextLanguage};
use diathesis_sentence::Language;
use diathesis_sentence::tagset::Tagset;

use crate::error::{Error, Result};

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
        /// The language of the text: en, de, es, fr, it, nl, pt, sv, or that of a --parser (by default, it is
        /// detected for each document).
        language: Option<String> = None => "CODE";
    }
}

impl FileOptions {
    /// What is not left to detection.
    pub fn overrides(&self) -> Overrides {
        Overrides { format: self.format, tagset: self.tagset }
    }

    /// What is known of the text's language, by this option and by the parser that is named. Paths start from `base`.
    ///
    /// # Errors
    /// If the two contradict each other.
    pub fn text_language(&self, parser: &AnnotateParams, base: &Path) -> Result<TextLanguage> {
        let code = |name: &String| {
            Language::named(name).map_or(name.trim().to_lowercase(), |known| known.code().into())
        };
        let is_named = parser
            .text_command
            .as_ref()
            .or(parser.command.as_ref())
            .is_some_and(|name| name.trim() != "fast");
        Ok(match (self.language.as_ref().map(code), parser.language(base)) {
            (Some(given), Some(own)) if is_named && given != own => {
                return Err(Error::Usage(format!(
                    "--language is {given}, but the --parser is one for {own}"
                )));
            }
            (Some(given), _) => TextLanguage::Given(given),
            (None, Some(own)) => Language::named(&own).map_or(TextLanguage::Given(own), TextLanguage::Likely),
            (None, None) => TextLanguage::OnlyEnglish,
        })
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
        /// Another parser: fast (spaCy's small English model), the folder of a spaCy pipeline, spacy:MODEL for one
        /// that Python runs, or a shell command that prints CoNLL-U.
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
    pub struct ReportOptions("Report") {
        /// Also write a page with charts, the table and example sentences to this .html file.
        report: Option<PathBuf> = None => "FILE";
        /// Also draw the table, with its intervals, in this .svg file.
        figure: Option<PathBuf> = None => "FILE";
        /// Leave sentences out of the report, for a corpus that may not be quoted.
        no_sentences: bool = false;
    }
}
