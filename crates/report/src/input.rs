//! What a report is made from.

use std::collections::BTreeMap;

use diathesis_table::{Record, Table};
use serde::{Deserialize, Serialize};

use crate::ReportError;

/// The `[report]` section of a pipeline file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReportParams {
    /// Whether corpus sentences may be quoted. If not, no output holds one.
    pub sentences: bool,
}

impl Default for ReportParams {
    fn default() -> Self {
        Self { sentences: true }
    }
}

/// How the results came about, for the methods paragraph.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// The name of the pipeline, or of the command.
    pub pipeline: String,
    /// Whether the data is made up. Every output then says so.
    pub synthetic: bool,
    /// The seed of the random draws.
    pub seed: u64,
    /// The corpora and other files that were read.
    pub inputs: Vec<Source>,
    /// The settings of each step, by its id.
    pub parameters: BTreeMap<String, serde_json::Value>,
    /// The versions of outside tools, by name.
    pub versions: BTreeMap<String, String>,
}

/// A corpus or file that was read.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Source {
    /// Its name as the user gave it, such as `nltk:brown`.
    pub name: String,
    /// Its licence, if known.
    pub licence: Option<String>,
    /// The number of its files.
    pub files: usize,
    /// A hash of their content.
    pub digest: Option<String>,
}

/// The study that a table belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Study {
    /// Verb classes.
    Verbs,
    /// Frame uniformity and role assignment.
    Frames,
}

/// The question that a table answers.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Asked {
    /// Its command, such as `compare`.
    pub command: String,
    /// What that command does, in a line.
    pub summary: String,
    /// Its options, by name.
    pub options: serde_json::Value,
    /// How its statistics are worked out.
    pub statistics: &'static str,
    /// The works to cite for them.
    pub works: &'static [&'static str],
}

/// Result tables, each under the name that its files get.
#[derive(Debug, Clone, Default)]
pub struct Results {
    tables: BTreeMap<String, (Study, Table)>,
    asked: BTreeMap<String, Asked>,
}

impl Results {
    /// Adds a table, or more rows of one.
    ///
    /// # Errors
    ///
    /// [`ReportError::Table`] if the rows differ in their columns from those already under `name`.
    pub fn add(&mut self, study: Study, name: &str, table: Table) -> Result<(), ReportError> {
        let (_, held) = self.tables.entry(name.to_owned()).or_insert((study, Table::default()));
        held.append(table).map_err(ReportError::in_table(name))
    }

    /// Gives the table of this name a section of the page, whatever its columns are.
    pub fn describe(&mut self, name: &str, asked: Asked) {
        self.asked.insert(name.to_owned(), asked);
    }

    pub(crate) fn answers(&self) -> impl Iterator<Item = (&str, &Asked, &Table)> {
        self.asked.iter().filter_map(|(name, asked)| Some((name.as_str(), asked, self.get(name)?)))
    }

    /// The results with no text from the corpus.
    pub(crate) fn unquoted(mut self) -> Self {
        self.tables.retain(|name, _| !name.ends_with("-examples"));
        self
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Table> {
        self.tables.get(name).map(|(_, table)| table)
    }

    pub(crate) fn has(&self, study: Study) -> bool {
        self.iter().any(|(_, owner, _)| owner == study)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, Study, &Table)> {
        self.tables.iter().map(|(name, (study, table))| (name.as_str(), *study, table))
    }

    /// The columns that `R` names, of the table that its schema names. An absent table has no rows.
    pub(crate) fn rows<R: Record>(&self) -> Result<Vec<R>, ReportError> {
        let name = R::FORMAT.schema;
        self.get(name).map_or(Ok(Vec::new()), Table::to_rows).map_err(ReportError::in_table(name))
    }
}
