//! The `[verbs]` section of a pipeline file.

use std::fmt;

use diathesis_corpus::{Format, Overrides};
use diathesis_sentence::tagset::Tagset;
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

/// A corpus, written as its path alone or as a table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(crate) struct CorpusConfig {
    pub(crate) path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    format: Option<Format>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tagset: Option<Tagset>,
    #[serde(default)]
    pub(crate) exclude: Vec<String>,
}

impl CorpusConfig {
    fn at(path: &str) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    pub(crate) fn overrides(&self) -> Overrides {
        Overrides { format: self.format, tagset: self.tagset }
    }
}

impl Serialize for CorpusConfig {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == Self::at(&self.path) {
            self.path.serialize(serializer)
        } else {
            Self::serialize(self, serializer)
        }
    }
}

// By hand, because an untagged enum would not say which key of a table is wrong.
impl<'de> Deserialize<'de> for CorpusConfig {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PathOrTable)
    }
}

struct PathOrTable;

impl<'de> Visitor<'de> for PathOrTable {
    type Value = CorpusConfig;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a path, or a table with path, format, tagset and exclude")
    }

    fn visit_str<E: de::Error>(self, path: &str) -> Result<CorpusConfig, E> {
        Ok(CorpusConfig::at(path))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<CorpusConfig, A::Error> {
        CorpusConfig::deserialize(MapAccessDeserializer::new(table))
    }
}
