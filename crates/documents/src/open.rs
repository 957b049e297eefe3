//! A file's way to text: unpack it, and take the text out of what wraps it.

mod extraction;
mod nature;
mod route;

use std::io;
use std::sync::{Arc, OnceLock};

use diathesis_decode::{Doubt, Opened, TextStream, head_text};

pub use self::extraction::Extraction;
pub(crate) use self::nature::{Nature, nature};
use self::route::{Route, no_words, not_text, route};
use crate::convert::{Converted, OTHER_DOCUMENT, convert};
use crate::extract::{self, Extract, Inside, Start};
use crate::failure::Failure;
use crate::readers::Layout;
use crate::refusal::{Reason, Refusal};
use crate::settings::Settings;
use crate::source::Source;
use crate::table;
use crate::unpack::Location;

/// What a file holds. `R` is a reader of text.
pub enum Content<R> {
    /// Text that is read as it stands.
    Text(Opened, R),
    /// A table of tokens as lines with tabs, and the first of those lines.
    Tokens(Opened, String),
    /// Text that is being taken out of a wrapper.
    Blocks(Box<Extraction>),
}

/// Opens a file and finds out what it is. `detect` gives the layout and the reader of the text that starts so.
///
/// # Errors
///
/// Fails if the file cannot be read, or is past a limit.
pub fn open<R>(
    source: &Source,
    settings: &Settings,
    detect: impl FnOnce(&str) -> Result<(Layout, R), Refusal>,
) -> io::Result<Result<Content<R>, Refusal>> {
    match content(source, settings, detect) {
        Ok(content) => Ok(Ok(content)),
        Err(Failure::Refused(refusal)) => Ok(Err(refusal)),
        Err(Failure::Stopped(cause)) => Err(cause),
    }
}

fn content<R>(
    source: &Source,
    settings: &Settings,
    detect: impl FnOnce(&str) -> Result<(Layout, R), Refusal>,
) -> Result<Content<R>, Failure> {
    let (column, readers) = (settings.column.as_deref(), settings.readers);
    let (opened, location) = match &settings.converter {
        Some(converter) => (converter.run(source)?, &Location::StandardInput),
        None => (source.open()?, source.location()),
    };
    let opened = match convert(opened, source.key)? {
        Converted::Paragraphs(extract) => return of_paragraphs(*extract, settings),
        Converted::Unchanged(opened) => opened,
    };
    if table::is_binary(&opened.head) {
        let tables = table::open_binary(opened, location, column).map_err(|cause| match cause.kind() {
            io::ErrorKind::FileTooLarge => Failure::Stopped(cause),
            io::ErrorKind::Unsupported => Reason::OtherDocument.refusal(OTHER_DOCUMENT).into(),
            _ => Reason::Damaged.refusal(format!("it does not open as a table: {cause}")).into(),
        })?;
        return unwrap(extract::take_from(tables, column, readers), Extract::new(source.key), None);
    }
    not_text(&opened.head).map_or(Ok(()), |message| Err(Reason::NotText.refusal(message)))?;
    let opened = opened.into_lines(settings.encoding)?;
    no_words(&opened.head).map_or(Ok(()), Err)?;
    let head = head_text(&opened.head);
    match route(&head, settings, detect) {
        Route::Direct(reader) => Ok(Content::Text(opened, reader?.1)),
        Route::Wrapped(wrapper, refusal) => {
            let head = head.into_owned();
            let stream = TextStream::new(opened, settings.encoding);
            let doubt = Arc::clone(&stream.doubt);
            match ((wrapper.open)(&Start { text: &head, column, readers }, stream)?, refusal) {
                (Inside::Nothing(_), Some(refusal)) => Err(refusal.into()),
                (inside, _) => unwrap(inside, Extract::new(source.key), Some(doubt)),
            }
        }
    }
}

/// A document may hold whatever a plain file does, such as a transcript.
fn of_paragraphs<R>(mut extract: Extract, settings: &Settings) -> Result<Content<R>, Failure> {
    let head = extract.head("\n\n");
    let start = Start { text: &head, column: None, readers: settings.readers };
    match extract::detect_in_paragraphs(&start).filter(|_| !settings.is_format_named) {
        Some(wrapper) => {
            let text = Opened::new(Box::new(io::Cursor::new(extract.take_as_text())))?;
            unwrap((wrapper.open)(&start, TextStream::new(text, None))?, extract, None)
        }
        None => Ok(Content::Blocks(Box::new(Extraction::new(extract, None, true, None)?))),
    }
}

fn unwrap<R>(
    inside: Inside,
    extract: Extract,
    doubt: Option<Arc<OnceLock<Doubt>>>,
) -> Result<Content<R>, Failure> {
    let (extractor, may_be_tagged) = match inside {
        Inside::Nothing(refusal) => return Err(refusal.into()),
        Inside::Tokens(lines, sample, _) => return Ok(Content::Tokens(Opened::new(lines)?, sample)),
        Inside::Prose(extractor) => (extractor, false),
        Inside::Text(extractor) => (extractor, true),
    };
    Ok(Content::Blocks(Box::new(Extraction::new(extract, Some(extractor), may_be_tagged, doubt)?)))
}
