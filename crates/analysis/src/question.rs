//! What every question implements, and what front ends know of it.

use diathesis_report::Asked;
use diathesis_table::{Format, Table};

use crate::analysis::Analysis;
use crate::context::Context;
use crate::error::Result;
use crate::options::ByName;
use crate::output::Sink;
use crate::provenance::Method;

/// A command that prints a table. Its flags, its function in Python and its keys in a pipeline are made from this
/// and from its question's options.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Command {
    /// Its name.
    pub name: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    /// Command lines that show its use, without the name of the program.
    pub examples: &'static [&'static str],
    /// The label of its table in a Parquet file.
    pub format: Format,
    /// Whether it can write a page beside its table.
    pub has_report: bool,
    /// Whether it sets two corpora against each other, unless it has a key for `by`.
    pub compares: bool,
    /// Whether a pipeline can ask it of the pipeline's own verbs.
    pub in_pipelines: bool,
    /// If it reads no corpus, the option that is given in the corpus's place. Ask it of an
    /// [empty one](crate::Corpus::empty).
    pub argument: Option<&'static str>,
    /// Whether its table can have rows for each group, and so for each language.
    pub has_groups: bool,
    /// Whether it gives the offsets of words, which plain text must then keep.
    pub has_offsets: bool,
    /// Whether it runs the model of roles, whatever its options are.
    pub needs_roles: bool,
    /// Whether it lists tokens. Such a table can be as long as the corpus, so no page shows it.
    pub(crate) is_list: bool,
    /// What a paragraph of methods says of it.
    pub(crate) method: Method,
}

impl Command {
    /// What most commands are like.
    pub(crate) const USUAL: Self = Self {
        name: "",
        summary: "",
        examples: &[],
        format: Format::new("", 1),
        has_report: true,
        compares: false,
        in_pipelines: true,
        argument: None,
        has_groups: true,
        has_offsets: false,
        needs_roles: false,
        is_list: false,
        method: Method::NONE,
    };
}

/// Something to [ask](crate::Corpus::ask) of a corpus: a command's options.
pub trait Question: ByName + Send + Sync {
    /// Its command.
    fn command(&self) -> Command;

    /// Hands its table to `sink`, in one part or several.
    #[doc(hidden)]
    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()>;

    /// What a page says of it.
    #[doc(hidden)]
    fn asked(&self) -> Asked {
        let Command { name, summary, method, .. } = self.command();
        Asked {
            command: name.to_owned(),
            summary: summary.to_owned(),
            options: self.values().into(),
            statistics: method.statistics,
            works: method.works,
        }
    }

    /// Cuts a part of its table down to the columns that fit a screen.
    #[doc(hidden)]
    fn brief(&self, part: Table, _context: &Context) -> Result<Table> {
        Ok(part)
    }
}
