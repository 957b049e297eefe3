//! The sections of a pipeline file that no stage crate defines. Their options are those of the commands.

use std::fmt;
use std::num::NonZeroU8;

use diathesis_analysis::options::Options;
use diathesis_analysis::{Counting, FileOptions, Inclusion, TokenOptions, options};
use diathesis_corpus::SelectParams;
use diathesis_features::verbs::{FeatureRules, Shares};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The text and the verbs of the verb study.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct VerbsConfig {
    /// The corpora. Where text repeats, the copy in the earlier one is kept.
    pub(crate) corpora: Vec<CorpusConfig>,
    /// The verbs: `builtin`, a file, or `verbnet:CLASSES`.
    pub(crate) list: String,
    /// Whether a damaged sentence stops the run.
    pub(crate) strict: bool,
}

impl Default for VerbsConfig {
    fn default() -> Self {
        Self { corpora: Vec::new(), list: "builtin".into(), strict: false }
    }
}

/// The `[frames]` section.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FramesConfig {
    /// A FrameNet release, or CoNLL-U with PropBank's columns: a file, a folder, a zip or a name to fetch.
    pub(crate) corpus: String,
    /// Whether to read FrameNet's running text in place of its lexical units.
    pub(crate) fulltext: bool,
    /// A table that groups senses into frames.
    pub(crate) senses: Option<String>,
}

impl Default for FramesConfig {
    fn default() -> Self {
        Self { corpus: "nltk:framenet_v17".into(), fulltext: false, senses: None }
    }
}

options! {
    /// The `[select]` section.
    pub(crate) struct SelectConfig("") {
        /// Whether to drop text that repeats, within a corpus or across corpora.
        dedupe: bool = SelectParams::default().dedupe;
        /// Whether to drop the sentences that cannot hold a form of a listed verb.
        filter: bool = SelectParams::default().filter;
    }
    including {
        /// How many tokens of each verb are drawn.
        counting: Counting = Counting::default(), keeping |name| name == "max_tokens";
    }
}

options! {
    /// The `[valency]` section. What else counts is as in `[aggregate]`.
    pub(crate) struct ValencyConfig("") {
        /// Whether tokens that are no verbal use count, if that is not as in `[aggregate]`.
        nonverbal: Option<Inclusion> = None;
    }
    including {
        /// The alternation whose tokens have their arguments listed.
        tokens: TokenOptions = TokenOptions::default(), keeping |name| name == "alternation";
    }
}

options! {
    /// The `[aggregate]` section.
    pub(crate) struct AggregateConfig("") {
        /// The rules for each feature.
        rules: FeatureRules = FeatureRules::default();
        /// The nested random shares of the sentences that the size curve is drawn from.
        shares: Shares = Shares::default();
        /// How many times those shares are drawn.
        draws: NonZeroU8 = NonZeroU8::MIN;
    }
    including {
        /// Other keys list the verbs and draw their tokens, and the study itself varies forms and passives.
        counting: Counting = Counting::default(), keeping |name| !["verbs", "verb", "max_tokens", "seed", "forms", "rules", "passives", "pattern", "against", "patterns", "pool"].contains(&name);
    }
}

options! {
    /// A corpus written as a table.
    pub(crate) struct CorpusTable("") {
        /// A file, a folder, an archive, a glob pattern, nltk:NAME or web:NAME.
        path: String = String::new();
        /// The kind of text, which is its value for the key `kind`. The verbs are also classified on each kind alone.
        kind: Option<String> = None;
    }
    including {
        /// Which of its files are read, and how.
        files: FileOptions = FileOptions::default();
    }
}

/// A corpus, written as its path alone or as a table.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct CorpusConfig(pub(crate) CorpusTable);

/// Only what the user wrote is recorded, so that a new option changes no record of an earlier run.
impl Serialize for CorpusConfig {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.files == FileOptions::default() && self.0.kind.is_none() {
            return self.0.path.serialize(serializer);
        }
        let options = self.0.describe().into_iter().zip(CorpusTable::default().describe());
        let written = options.filter(|(option, default)| option != default || option.name == "exclude");
        serializer.collect_map(written.map(|(option, _)| (option.name, option.value)))
    }
}

// By hand, because an untagged enum would not say which key of a table is wrong.
impl<'de> Deserialize<'de> for CorpusConfig {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PathOrTable).map(Self)
    }
}

struct PathOrTable;

impl<'de> Visitor<'de> for PathOrTable {
    type Value = CorpusTable;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a path, or a table with a path and reading options")
    }

    fn visit_str<E: de::Error>(self, path: &str) -> Result<CorpusTable, E> {
        no_address(CorpusTable::default().path(path.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<CorpusTable, A::Error> {
        let corpus = CorpusTable::deserialize(MapAccessDeserializer::new(table))?;
        if corpus.path.is_empty() { Err(de::Error::missing_field("path")) } else { no_address(corpus) }
    }
}

fn no_address<E: de::Error>(corpus: CorpusTable) -> Result<CorpusTable, E> {
    if corpus.path.starts_with("http://") || corpus.path.starts_with("https://") {
        return Err(E::custom(
            "write web:NAME here, and give the address and its sha256 in a section [web.NAME]",
        ));
    }
    Ok(corpus)
}
