//! Writes tables and pages. Every file that a question writes passes through [`write_file`].

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use diathesis_artifact::Draft;
use diathesis_table::{Export, Format, Style, Table};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::observer::Level;
use crate::sheet::{REVIEW, review_sheets};

/// Takes the parts of a table in order. Give it one part at least, if only an empty one for the header.
pub type Sink<'a> = dyn FnMut(Table) -> Result<()> + Send + 'a;

/// Shows some text to the user.
pub type ShowText = dyn Fn(&str) -> io::Result<()> + Sync;

/// Where a table goes.
#[non_exhaustive]
pub enum Destination<'a> {
    /// A file, whose extension decides the style. It appears only once it is whole. A file of that name which is
    /// not as diathesis wrote it is kept as `FILE.yours`.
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
    /// Whether a page or a figure is to follow.
    pub(crate) has_companions: bool,
}

impl<'a> Output<'a> {
    /// Every column, to this destination.
    pub fn new(destination: Destination<'a>) -> Self {
        Self {
            destination,
            columns: Vec::new(),
            brief: false,
            provenance: None,
            methods: None,
            has_companions: false,
        }
    }

    /// Refuses, before any work is done, a file that [`Output::write_parts`] would refuse.
    ///
    /// # Errors
    /// If a file's extension names no style, it cannot be written, or it is an input that `context` protects.
    pub fn check(&self, context: &Context) -> Result<()> {
        if let Some(path) = self.provenance {
            check_file(path, "--provenance", &["json"], "end the name in .json", context)?;
        }
        match self.destination {
            Destination::File(path) => kind_of(path).and_then(|_| begin(path, context)).map(drop),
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
        let (columns, mut provenance) = (&self.columns, None);
        let export = |out: &mut (dyn Write + Send), kind, failed: &(dyn Fn(io::Error) -> Error + Sync)| {
            let mut out = BufWriter::new(out);
            let mut export = Export::new(kind, format, &mut out);
            if kind == Style::Xlsx {
                context.announce_workbook(columns.len());
            }
            if format == REVIEW {
                export = export.on_sheets(review_sheets);
            }
            produce(&mut |part| {
                export.write(if columns.is_empty() { part } else { part.select(columns)? }).map_err(failed)
            })?;
            if matches!(kind, Style::Xlsx | Style::Parquet | Style::Latex) {
                export = export.provenance(provenance.insert(context.provenance()?).pairs());
            }
            Ok::<_, E>(export.finish().map_err(failed)?)
        };
        match self.destination {
            Destination::Stream(stream, style) if self.has_companions || self.provenance.is_some() => {
                export(&mut MayClose(stream), style, &Error::Stream)
            }
            Destination::Stream(stream, style) => export(stream, style, &Error::Stream),
            Destination::File(path) => write_file(path, context, |file| {
                export(file, kind_of(path)?, &|error| Error::at(path)(error))
            }),
        }?;
        if let Some(path) = self.provenance {
            write_text(path, &provenance.map_or_else(|| context.provenance(), Ok)?.to_json(), context)?;
        }
        let shown = self.methods.map_or(Ok(()), |show| show(&context.outline().methods()));
        Ok(unless_closed(shown, ()).map_err(Error::Stream)?)
    }
}

/// A stream whose reader may leave, as `head` does, while files still wait for the work to end.
struct MayClose<'a>(&'a mut (dyn Write + Send));

impl Write for MayClose<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

fn unless_closed<T>(result: io::Result<T>, if_closed: T) -> io::Result<T> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(if_closed) } else { Err(error) })
}

fn kind_of(path: &Path) -> Result<Style> {
    Style::for_path(path)
        .ok_or_else(|| Error::Usage(format!("{}: end the name in {}", path.display(), Style::EXTENSIONS)))
}

/// Refuses, before any work is done, the file of a flag if it has another extension or could not be written.
pub(crate) fn check_file(
    path: &Path,
    flag: &str,
    extensions: &[&str],
    remedy: &str,
    context: &Context,
) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !extensions.contains(&extension.as_str()) {
        return Err(Error::Usage(format!("{flag} {}: {remedy}", path.display())));
    }
    begin(path, context).map(drop)
}

fn begin(path: &Path, context: &Context) -> Result<Draft> {
    context.announce_output(path)?;
    Draft::begin(path).map_err(Error::at(path))
}

/// Writes a file whole or not at all. It refuses to replace an input, and sets any other file of the user's aside.
pub(crate) fn write_file<E: From<Error>>(
    path: &Path,
    context: &Context,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    let mut draft = begin(path, context)?;
    fill(&mut draft.file)?;
    context.spare_named_inputs()?;
    context.stop_if_cancelled()?;
    let aside = draft.publish(&context.assets().cache.join("written")).map_err(Error::at(path))?;
    aside.into_iter().for_each(|aside| context.tell_quoting(Level::Warning, None, aside.to_string()));
    Ok(())
}

/// Writes text as every output is written: a file of the user's in its place is kept.
///
/// # Errors
/// If the file cannot be written.
pub fn write_text(path: &Path, text: &str, context: &Context) -> Result<()> {
    write_file(path, context, |file| file.write_all(text.as_bytes()).map_err(Error::at(path)))
}
