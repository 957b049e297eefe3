//! What a question gives back.

use std::ops::Deref;
use std::path::Path;

use diathesis_table::{Format, Table};

use crate::context::Context;
use crate::error::Result;
use crate::observer::Note;
use crate::output::{Destination, Output};
use crate::provenance::Provenance;

/// A table, and what its reader should know.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Answer {
    /// The table.
    pub table: ResultTable,
    /// What was skipped, guessed or left out on the way to it.
    pub notes: Vec<Note>,
}

impl Answer {
    /// The table with the notes of the work that made it. A Parquet file is labelled with `format`.
    pub fn new(table: Table, format: Format, context: &Context) -> Self {
        Self { table: ResultTable { table, format, context: context.clone() }, notes: context.notes() }
    }
}

/// A [`Table`] that knows what it was made from, and so is never written over one of its inputs.
#[derive(Debug, Clone)]
pub struct ResultTable {
    table: Table,
    format: Format,
    context: Context,
}

impl ResultTable {
    /// Writes a `.csv`, `.tsv`, `.jsonl`, `.parquet`, `.xlsx` or `.tex` file.
    ///
    /// # Errors
    /// If the extension is none of these, the file is one of the inputs, or it cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        self.write_to(Output::new(Destination::File(path.as_ref())))
    }

    /// Writes some or all columns to a file or a stream.
    ///
    /// # Errors
    /// As [`ResultTable::write`], and if a chosen column is missing.
    pub fn write_to(&self, output: Output<'_>) -> Result<()> {
        output.write_parts(self.format, &self.context.for_one_question(), |sink| sink(self.table.clone()))
    }

    /// The version, inputs, options and parser that made it. This reads the inputs again, to hash them.
    ///
    /// # Errors
    /// If the observer cancels.
    pub fn provenance(&self) -> Result<Provenance> {
        self.context.provenance()
    }

    /// A paragraph for a paper's methods section, and what to cite.
    pub fn methods(&self) -> String {
        self.context.outline().methods()
    }
}

impl Deref for ResultTable {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.table
    }
}
