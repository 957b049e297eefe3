//! What the user says about reading, beyond the format and tagset.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use diathesis_decode::Encoding;
use diathesis_documents::Converter;
use diathesis_sentence::composed;
use serde::{Deserialize, Serialize};

/// How to take text and metadata out of files, and which of it to keep.
///
/// ```
/// let mut options = diathesis_corpus::ReadOptions::default();
/// options.text_column = Some("review".into());
/// options.filters.push("year=2020".parse()?);
/// # Ok::<(), diathesis_corpus::BadFilter>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding of every text file that has no byte-order mark.
    pub encoding: Option<Encoding>,
    /// The column or JSON key that holds the text of a table. With it, the tables in folders are read too.
    pub text_column: Option<String>,
    /// What a sentence's metadata must be: for each key that is named, one of the values to keep and none to leave out.
    #[serde(rename = "where")]
    pub filters: Vec<Filter>,
    /// The command through which each file goes first.
    pub pre: Option<Converter>,
    /// A sheet of metadata, with a row for each file or document.
    pub metadata: Option<PathBuf>,
    /// The files to cut into stretches, from [`plan_stretches`](crate::plan_stretches).
    pub stretches: BTreeMap<u64, u8>,
    /// Whether the language of plain text is known to suit its parser. Otherwise what is not English is left out.
    pub is_language_known: bool,
}

impl ReadOptions {
    /// Whether what is read may depend on the names and genres of the files, and not on their content alone.
    pub fn uses_names(&self) -> bool {
        self.metadata.is_some() || !self.filters.is_empty()
    }
}

/// A condition on metadata, written `KEY=VALUE` or `KEY!=VALUE`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub struct Filter {
    /// The key.
    pub key: String,
    /// The value. An empty one matches the sentences that have none.
    pub value: String,
    /// Whether the value is to be left out, and not kept.
    pub is_negated: bool,
}

/// Text that is not of the form `KEY=VALUE`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not of the form KEY=VALUE or KEY!=VALUE, such as year=1990")]
pub struct BadFilter(String);

impl FromStr for Filter {
    type Err = BadFilter;

    fn from_str(text: &str) -> Result<Self, BadFilter> {
        let is_key = |key: &str| !key.trim().is_empty() && !key.ends_with(['!', '<', '>']);
        let (key, value) = text.split_once('=').unwrap_or_default();
        match key.strip_suffix('!').map_or((key, false), |key| (key, true)) {
            (key, is_negated) if is_key(key) => {
                Ok(Self { key: composed(key.trim()), value: composed(value.trim()), is_negated })
            }
            _ => Err(BadFilter(text.to_owned())),
        }
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}={}", self.key, if self.is_negated { "!" } else { "" }, self.value)
    }
}

impl TryFrom<String> for Filter {
    type Error = BadFilter;

    fn try_from(text: String) -> Result<Self, BadFilter> {
        text.parse()
    }
}

impl From<Filter> for String {
    fn from(filter: Filter) -> Self {
        filter.to_string()
    }
}
