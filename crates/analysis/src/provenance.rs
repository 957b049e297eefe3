//! Where a table comes from: the version, the inputs and their hashes, the options and the parser.

mod method;
mod methods;
mod trace;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use diathesis_artifact::Digest;
use diathesis_corpus::Source;
use diathesis_corpus::framenet::Release;
use serde::Serialize;
use serde_json::Value;

pub(crate) use method::{MERLO, Method, STEVENSON};

/// A table's own file lists the hash of each of its corpus's files only if they are this few.
const MOST_LISTED_FILES: usize = 100;

/// What is needed to make a table again. It holds no time, so equal work gives equal files.
///
/// Hashes are BLAKE3, as `b3sum` prints them.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Provenance {
    /// The version of diathesis.
    pub diathesis: String,
    /// A hash of the source that reads, parses and counts, which tells apart builds of one version.
    pub code: String,
    /// The command, such as `valency`.
    pub command: String,
    /// The value of each option that has one, defaults too.
    pub options: BTreeMap<String, Value>,
    /// The corpora that were read.
    pub corpora: Vec<CorpusRead>,
    /// The other files that were read, such as a verb list, with their hashes.
    pub other_files: BTreeMap<String, Option<String>>,
    /// The parser, if anything was parsed.
    pub parser: Option<String>,
    /// How many tokens were counted by the `surface` rules and by the `syntax` rules.
    pub tokens: BTreeMap<String, u64>,
    /// How many others were left out as no verbal use.
    pub nonverbal: u64,
    /// What was skipped, guessed or left out. No note here quotes the corpus.
    pub notes: Vec<String>,
    #[serde(skip)]
    facts: Vec<Fact>,
    #[serde(skip)]
    method: Method,
}

/// What came to light during the work, and bears on the paragraph of methods.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Fact {
    NotEnglish,
    /// The built-in model gave frames, or frames and roles.
    Senses,
    /// Some language's prepositional arguments cannot be told from adjuncts.
    AnyOblique,
    /// Tokens were taken as independent.
    OneDocument,
    /// Text without marks of documents was cut into stretches.
    Stretches,
    /// What a checked sample showed, as a clause.
    MeasuredError(String),
    /// How two sheets agree, as a clause.
    Agreement(String),
    /// The checked tokens are too unlike the rest.
    NotRandom,
    /// A sentence that the question words itself.
    Statement(String),
    /// Some verbs have no checked token.
    Unchecked,
}

/// A corpus, as it was when it was read.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CorpusRead {
    /// Its inputs as they were named, each with its licence if that is known.
    pub inputs: BTreeMap<String, Option<String>>,
    /// The options by which it was read.
    pub options: BTreeMap<String, Value>,
    /// The words that were kept, if they were counted.
    pub words: Option<u64>,
    /// A hash of its files' content, whatever their names and order. There is none if a file has none.
    pub hash: Option<String>,
    /// The hash of each file. There is none for a pipe, or for a file that has changed since it was read.
    pub files: BTreeMap<String, Option<String>>,
}

/// What one piece of work has read so far, and how.
#[derive(Debug, Clone, Default)]
pub(crate) struct Trace {
    /// All that needs no hashing.
    known: Provenance,
    began: Option<SystemTime>,
    /// Each corpus that has been read, without its files, and those.
    readings: Vec<(CorpusRead, Sources)>,
    release: Option<(CorpusRead, Arc<Release>)>,
}

/// Files, each with its hash if that is known already.
type Sources = Arc<[(Source, Option<Digest>)]>;

impl Provenance {
    /// The version of diathesis that is running.
    pub const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The record as one JSON object.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// The record as keys and values, for a table's own file.
    pub(crate) fn pairs(&self) -> Vec<(String, String)> {
        let json = |options| serde_json::to_string(options).unwrap_or_default();
        let hash = |hash: &Option<String>| hash.clone().unwrap_or_else(|| "not hashed".to_owned());
        let mut pairs = vec![
            // In a Parquet file the key `diathesis` holds the label of the format.
            ("version".to_owned(), self.diathesis.clone()),
            ("code".to_owned(), self.code.clone()),
            ("command".to_owned(), self.command.clone()),
            ("options".to_owned(), json(&self.options)),
        ];
        pairs.extend(self.parser.clone().map(|parser| ("parser".to_owned(), parser)));
        for (number, corpus) in (1..).zip(&self.corpora) {
            let key = if self.corpora.len() > 1 { format!("corpus {number}") } else { "corpus".to_owned() };
            pairs.push((key.clone(), corpus.name()));
            pairs.push((format!("{key} options"), json(&corpus.options)));
            pairs.extend(corpus.words.map(|words| (format!("{key} words"), words.to_string())));
            pairs.push((format!("{key} files"), corpus.files.len().to_string()));
            pairs.push((format!("{key} hash"), hash(&corpus.hash)));
            let listed = corpus.files.iter().filter(|_| corpus.files.len() <= MOST_LISTED_FILES);
            pairs.extend(listed.map(|(name, digest)| (format!("{key} file {name}"), hash(digest))));
        }
        pairs.extend(self.other_files.iter().map(|(name, digest)| (format!("file {name}"), hash(digest))));
        pairs.extend((1..).zip(&self.notes).map(|(number, note)| (format!("note {number}"), note.clone())));
        pairs
    }
}

impl CorpusRead {
    /// The first few of its inputs.
    fn name(&self) -> String {
        const NAMED: usize = 5;
        let names =
            self.inputs.keys().take(NAMED).map(|name| if name == "-" { "standard input" } else { name });
        let names = names.collect::<Vec<_>>().join(", ");
        match self.inputs.len().saturating_sub(NAMED) {
            0 => names,
            others => format!("{names} and {others} more"),
        }
    }
}
