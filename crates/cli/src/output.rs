//! Where a command's table goes: aligned on a terminal, CSV into a pipe, or a file by its extension.

use std::fs::{self, Permissions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use clap::Args;
use diathesis_table::{Export, Format, Style, Table};

use crate::error::CliError;

#[derive(Debug, Clone, Args)]
pub(crate) struct OutputArgs {
    /// Write the table to a .csv, .tsv, .jsonl, .parquet or .tex file
    #[arg(long, short, value_name = "FILE", value_parser = table_path)]
    pub(crate) output: Option<PathBuf>,
}

/// Refuses an unknown extension before any work is done.
fn table_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    Style::for_path(&path).map(|_| path).ok_or("end the name in .csv, .tsv, .jsonl, .parquet or .tex")
}

/// Refuses to write over a file that the command reads.
pub(crate) fn spare<'a>(
    output: &Option<PathBuf>,
    inputs: impl IntoIterator<Item = &'a str>,
) -> Result<(), CliError> {
    let Some(output) = output.as_ref().and_then(|path| fs::canonicalize(path).ok()) else { return Ok(()) };
    match inputs.into_iter().find(|input| fs::canonicalize(input).is_ok_and(|input| input == output)) {
        Some(input) => {
            Err(CliError::Usage(format!("the output would replace the input {input}; choose another name")))
        }
        None => Ok(()),
    }
}

/// Takes the parts of a table in order. Give it one part at least, if only an empty one for the header.
pub(crate) type Sink<'a> = dyn FnMut(Table) -> Result<(), CliError> + Send + 'a;

impl OutputArgs {
    /// Writes a whole table. A Parquet file is labelled with `format`.
    pub(crate) fn print(&self, table: Table, format: Format) -> Result<(), CliError> {
        self.stream(format, |sink| sink(table))
    }

    /// Writes a table that `produce` hands over in parts. A file appears only once it is whole.
    pub(crate) fn stream(
        &self,
        format: Format,
        produce: impl FnOnce(&mut Sink<'_>) -> Result<(), CliError>,
    ) -> Result<(), CliError> {
        let Some(path) = &self.output else {
            let style = if io::stdout().is_terminal() { Style::Aligned } else { Style::Csv };
            return export(style, format, &mut io::stdout(), &CliError::Stdout, produce);
        };
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(CliError::at(folder))?;
        let draft = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder);
        let mut draft = draft.map_err(CliError::at(path))?;
        let style = Style::for_path(path).unwrap_or(Style::Csv);
        export(style, format, draft.as_file_mut(), &|error| CliError::at(path)(error), produce)?;
        draft.persist(path).map(drop).map_err(|failure| CliError::at(path)(failure.error))
    }
}

fn export(
    style: Style,
    format: Format,
    out: &mut (dyn Write + Send),
    failed: &(dyn Fn(io::Error) -> CliError + Sync),
    produce: impl FnOnce(&mut Sink<'_>) -> Result<(), CliError>,
) -> Result<(), CliError> {
    let mut out = BufWriter::new(out);
    let mut export = Export::new(style, format, &mut out);
    produce(&mut |part| export.write(part).map_err(failed))?;
    export.finish().map_err(failed)
}

/// Writes bytes that are already safe to show.
pub(crate) fn to_stdout(bytes: &[u8]) -> Result<(), CliError> {
    io::stdout().write_all(bytes).map_err(CliError::Stdout)
}
