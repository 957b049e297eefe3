//! Writes tables and pages. Every file that a question writes passes through here, and so through the guard.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;
use std::sync::OnceLock;

use diathesis_table::{Export, Format, OutputKind, Style, Table};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::sheet::{REVIEW, require_room_for_sheet, require_same_readings, write_workbook};

/// Takes the parts of a table in order. Give it one part at least, if only an empty one for the header.
pub type Sink<'a> = dyn FnMut(Table) -> Result<()> + Send + 'a;

/// Shows some text to the user.
pub type ShowText = dyn Fn(&str) -> io::Result<()> + Sync;

/// Where a table goes.
#[non_exhaustive]
pub enum Destination<'a> {
    /// A file, whose extension decides the style. It appears only once it is whole.
    File(&'a Path),
    /// A stream, such as standard output.
    Stream(&'a mut (dyn Write + Send), Style),
}

/// Where a table goes, and which of its columns.
#[non_exhaustive]
pub struct Output<'a> {
    /// The file or stream.
    pub destination: Destination<'a>,
    /// The columns to write, in this order; all if it is empty.
    pub columns: Vec<String>,
    /// Whether the question may leave out its lesser columns, to fit a screen.
    pub brief: bool,
    /// A `.json` file for the table's provenance, which Parquet, Excel and LaTeX files also hold themselves.
    pub provenance: Option<&'a Path>,
    /// Is given a paragraph for a paper's methods section, once the table is written.
    pub methods: Option<&'a ShowText>,
}

impl<'a> Output<'a> {
    /// Every column, to this destination.
    pub fn new(destination: Destination<'a>) -> Self {
        Self { destination, columns: Vec::new(), brief: false, provenance: None, methods: None }
    }

    /// Refuses, before any work is done, a file that [`Output::write_parts`] would refuse.
    ///
    /// # Errors
    /// If the file's extension names no style, or the file is among those that `context` protects.
    pub fn check(&self, context: &Context) -> Result<()> {
        if let Some(path) = self.provenance {
            if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
                return Err(Error::Usage(format!("--provenance {}: end the name in .json", path.display())));
            }
            context.guard().check(path, &[])?;
        }
        match self.destination {
            Destination::File(path) => kind_of(path).and_then(|_| context.guard().check(path, &self.columns)),
            Destination::Stream(..) => Ok(()),
        }
    }

    /// Writes a table that `produce` hands over in parts. A Parquet file is labelled with `format`.
    ///
    /// # Errors
    /// As [`Output::check`]; if a chosen column is missing; if `produce` or the writing fails.
    pub fn write_parts<E: From<Error>>(
        self,
        format: Format,
        context: &Context,
        produce: impl FnOnce(&mut Sink<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check(context)?;
        let columns = &self.columns;
        let (mut provenance, header) = (None, OnceLock::new());
        let export = |out: &mut (dyn Write + Send), kind, failed: &(dyn Fn(io::Error) -> Error + Sync)| {
            let mut out = BufWriter::new(out);
            let chosen = |part: Table| {
                header.get_or_init(|| if columns.is_empty() { part.names() } else { columns.clone() });
                if columns.is_empty() { Ok(part) } else { part.select(columns) }
            };
            if format == REVIEW && kind == OutputKind::Xlsx {
                let mut sheet = Table::default();
                produce(&mut |part| Ok(sheet.append(chosen(part)?)?))?;
                let pairs = Vec::from_iter(provenance.insert(context.provenance()?).pairs());
                return Ok(write_workbook(&sheet, &pairs, &mut out)
                    .and_then(|()| out.flush())
                    .map_err(failed)?);
            }
            let mut export = Export::of_kind(kind, format, &mut out);
            produce(&mut |part| export.write(chosen(part)?).map_err(failed))?;
            if holds_provenance(kind) {
                export = export.provenance(provenance.insert(context.provenance()?).pairs());
            }
            Ok::<_, E>(export.finish().map_err(failed)?)
        };
        match self.destination {
            Destination::Stream(stream, style) => export(stream, style.into(), &Error::Stream),
            Destination::File(path) => {
                let kind = kind_of(path)?;
                let is_sheet = format == REVIEW && can_be_filled_in(kind);
                if is_sheet {
                    require_room_for_sheet(path)?;
                }
                write_headed(path, columns, &header, context, |draft| {
                    export(draft, kind, &|error| Error::at(path)(error))?;
                    if is_sheet { Ok(require_same_readings(path, draft)?) } else { Ok(()) }
                })
            }
        }?;
        if let Some(path) = self.provenance {
            let json = provenance.map_or_else(|| context.provenance(), Ok)?.to_json();
            write_file(path, &[], context, |file| file.write_all(json.as_bytes()).map_err(Error::at(path)))?;
        }
        Ok(self.methods.map_or(Ok(()), |show| show(&context.outline().methods())).map_err(Error::Stream)?)
    }
}

fn can_be_filled_in(kind: OutputKind) -> bool {
    matches!(kind, OutputKind::Xlsx | OutputKind::Styled(Style::Csv | Style::Tsv))
}

fn holds_provenance(kind: OutputKind) -> bool {
    matches!(kind, OutputKind::Xlsx | OutputKind::Styled(Style::Parquet | Style::Latex))
}

fn kind_of(path: &Path) -> Result<OutputKind> {
    OutputKind::for_path(path).ok_or_else(|| {
        Error::Usage(format!("{}: end the name in {}", path.display(), OutputKind::EXTENSIONS))
    })
}

/// Writes a file whole or not at all. The draft has no name until it is done, so a kill leaves nothing behind.
pub(crate) fn write_file<E: From<Error>>(
    path: &Path,
    columns: &[String],
    context: &Context,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    write_headed(path, columns, &OnceLock::new(), context, fill)
}

/// As [`write_file`], where `fill` sets the `header` of the table that it writes.
fn write_headed<E: From<Error>>(
    path: &Path,
    columns: &[String],
    header: &OnceLock<Vec<String>>,
    context: &Context,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    context.guard().check(path, columns)?;
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(Error::at(folder))?;
    let mut draft = tempfile::tempfile_in(folder).map_err(Error::at(path))?;
    fill(&mut draft)?;
    // Only now is it known what the work has read.
    context.guard().check_draft(path, columns, Some(header.get().map_or(&[], Vec::as_slice)))?;
    context.stop_if_cancelled()?;
    let mut publish = || {
        let mut named = diathesis_system::temporary_file_in(folder)?;
        if let Ok(earlier) = fs::metadata(path) {
            named.as_file().set_permissions(earlier.permissions())?;
        }
        draft.rewind()?;
        io::copy(&mut draft, named.as_file_mut())?;
        named.persist(path).map(drop).map_err(|failure| failure.error)
    };
    Ok(publish().map_err(Error::at(path))?)
}
