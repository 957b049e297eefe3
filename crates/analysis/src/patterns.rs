//! Patterns that go by a name.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;

use diathesis_features::usage::AlternationSide;
use diathesis_tuples::valency::Pattern;
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::error::{Error, Result};

/// The largest file of patterns.
const MOST_BYTES: u64 = 1 << 20;

/// Names, each with the pattern that it stands for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "the name of a file of patterns, or a table of names and patterns")]
#[non_exhaustive]
pub enum Patterns {
    /// A text file, whose lines read `NAME = PATTERN`.
    File(String),
    /// The names and patterns themselves.
    Named(BTreeMap<String, String>),
}

impl Patterns {
    /// Reads the pattern of an option. It may use these names, and the sides of the built-in alternations.
    ///
    /// # Errors
    /// If it or a named pattern has a mistake, or their file cannot be read.
    #[doc(hidden)]
    pub fn parse(patterns: Option<&Self>, option: &str, text: &str, context: &Context) -> Result<Pattern> {
        let (source, own) = match patterns {
            Some(Self::File(name)) => (name.as_str(), read(name, context)?),
            Some(Self::Named(own)) => ("patterns", own.clone()),
            None => ("", BTreeMap::new()),
        };
        let named = |name: &str| {
            let found = own.iter().find(|(own, _)| own.to_lowercase() == name.to_lowercase());
            found.map(|(_, text)| text.clone()).or_else(|| built_in(name))
        };
        for (name, text) in &own {
            if !Pattern::is_name(name) {
                let remedy = "use letters, digits and hyphens, and no slot's name";
                return Err(Error::Usage(format!("{source}: `{name}` cannot name a pattern; {remedy}")));
            }
            Pattern::parse(text, &named)
                .map_err(|error| Error::Usage(format!("{source}: in `{name}`: {error}")))?;
        }
        Pattern::parse(text, &named).map_err(|error| {
            let sides =
                text.parse::<AlternationSide>().ok().map(|AlternationSide { alternation, .. }| {
                    alternation.sides().map(|side| format!("{alternation}:{side}")).join(" and ")
                });
            let names = Vec::from_iter(own.keys().cloned().chain(sides)).join(", ");
            let names = if names.is_empty() { names } else { format!("\nThe named patterns are {names}") };
            Error::Usage(format!("{option}: {error}{names}"))
        })
    }
}

fn built_in(name: &str) -> Option<String> {
    let AlternationSide { alternation, side, .. } = name.parse().ok()?;
    Some(alternation.patterns()[side? as usize].to_owned())
}

fn read(name: &str, context: &Context) -> Result<BTreeMap<String, String>> {
    let (path, mut bytes) = (context.locate(name)?.path, Vec::new());
    File::open(&path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(Error::at(&path))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Error::Usage(format!("{name} is over the limit of 1 MB for a file of patterns")));
    }
    let (text, mut named) = (diathesis_lexicon::decode(&bytes).replace("\r\n", "\n"), BTreeMap::new());
    for (line, number) in text.split(['\n', '\r']).map(str::trim).zip(1..) {
        // A pipeline's section can be copied as it is.
        if line.is_empty() || line.starts_with('#') || line == "[patterns]" {
            continue;
        }
        let refuse = |problem: &str| Error::Usage(format!("{name}:{number}: {problem}"));
        let (key, pattern) =
            line.split_once('=').ok_or_else(|| refuse("write NAME = PATTERN, or start a remark with #"))?;
        let unquoted = |quote| pattern.trim().strip_prefix(quote)?.strip_suffix(quote);
        let pattern = unquoted('"').or(unquoted('\'')).unwrap_or(pattern);
        if named.insert(key.trim().to_lowercase(), pattern.to_owned()).is_some() {
            return Err(refuse("this name is on an earlier line too; keep one"));
        }
    }
    Ok(named)
}
