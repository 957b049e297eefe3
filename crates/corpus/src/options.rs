//! What the user says about reading, beyond the format and tagset.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use diathesis_decode::Encoding;
use diathesis_documents::Converter;
use diathesis_sentence::composed;
use serde::{Deserialize, Serialize};

use crate::number::{as_number, date};
use crate::{PathKeys, TextLanguage};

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
    /// The keys that the parts of each file's path give it.
    pub path_keys: Option<PathKeys>,
    /// The files to cut into stretches, from [`plan_stretches`](crate::plan_stretches).
    pub stretches: BTreeMap<u64, u8>,
    /// What is known of the text's language.
    pub language: TextLanguage,
    /// Whether sentences of plain text keep the [offsets of their words](crate::word_offsets).
    pub offsets: bool,
}

impl ReadOptions {
    /// Whether what is read may depend on the names and genres of the files, and not on their content alone.
    pub fn uses_names(&self) -> bool {
        self.metadata.is_some() || self.path_keys.is_some() || !self.filters.is_empty()
    }
}

/// A condition on metadata: `KEY=VALUE`, `KEY!=VALUE`, or a bound such as `year>=2000`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub struct Filter {
    /// The key.
    pub key: String,
    /// The value. An empty one matches the sentences that have none.
    pub value: String,
    pub(crate) operator: Operator,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Is,
    IsNot,
    /// The side of the bound that is kept, and whether the bound itself is.
    Beyond(Ordering, bool),
}

/// Longer signs come first.
const OPERATORS: [(&str, Operator); 6] = [
    ("!=", Operator::IsNot),
    ("<=", Operator::Beyond(Ordering::Less, true)),
    (">=", Operator::Beyond(Ordering::Greater, true)),
    ("<", Operator::Beyond(Ordering::Less, false)),
    (">", Operator::Beyond(Ordering::Greater, false)),
    ("=", Operator::Is),
];

impl Filter {
    /// How a value stands to the bound, if it is a number or a date. A date is within its month and its year.
    pub(crate) fn compare(&self, value: &str) -> Option<Ordering> {
        let is_period = || date(&self.value).is_some() || date(&format!("{}-01", self.value)).is_some();
        if date(value).is_some() && is_period() {
            let [value, bound] = [value, &self.value].map(|date| date.replacen('T', " ", 1));
            return Some(value.bytes().take(bound.len()).cmp(bound.bytes()));
        }
        as_number(value)?.partial_cmp(&as_number(&self.value)?)
    }
}

/// Text that is no condition on metadata.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not of the form KEY=VALUE or KEY!=VALUE, such as year=1990, nor a bound with a number or a date, such as year>=1990 or date<2020-03-15"
)]
pub struct BadFilter(String);

impl FromStr for Filter {
    type Err = BadFilter;

    fn from_str(text: &str) -> Result<Self, BadFilter> {
        let split = |(start, _): (usize, char)| {
            let (key, rest) = text.split_at(start);
            OPERATORS.iter().find_map(|&(sign, operator)| {
                let value = rest.strip_prefix(sign)?.trim();
                Some(Self { key: composed(key.trim()), value: composed(value), operator })
            })
        };
        let is_sound = |filter: &Self| {
            let is_bound = matches!(filter.operator, Operator::Beyond(..));
            !filter.key.is_empty()
                && !filter.key.ends_with('!')
                && (!is_bound || as_number(&filter.value).is_some())
        };
        text.char_indices().find_map(split).filter(is_sound).ok_or_else(|| BadFilter(text.to_owned()))
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign =
            OPERATORS.iter().find(|(_, operator)| *operator == self.operator).map_or("", |(sign, _)| sign);
        write!(f, "{}{sign}{}", self.key, self.value)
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
