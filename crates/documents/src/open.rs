//! A file's way to text: unpack it, and take the text out of what wraps it.

mod extraction;
mod nature;
mod route;

use std::io;
use std::sync::Arc;

use diathesis_decode::{Opened, TextStream, head_text};

pub use self::extraction::Extraction;
pub(crate) use self::nature::{Nature, nature};
use self::route::{Route, no_words, not_text, route};
use crate::extract::{self, Inside, Start};
use crate::readers::Layout;
use crate::refusal::{Reason, Refusal};
use crate::settings::Settings;
use crate::source::Source;
use crate::table;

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
    let (opened, column, readers) = (source.open()?, settings.column.as_deref(), settings.readers);
    let (inside, doubt) = if table::is_binary(&opened.head) {
        let inside = match table::open_binary(opened, source.location(), column) {
            Ok(tables) => extract::take_from(tables, column, readers),
            Err(cause) if cause.kind() == io::ErrorKind::FileTooLarge => return Err(cause),
            Err(cause) if cause.kind() == io::ErrorKind::Unsupported => {
                Inside::Nothing(Reason::NotText.refusal(
                    "it is an office document, or has a password; save it as plain text, CSV or xlsx",
                ))
            }
            Err(cause) => {
                Inside::Nothing(Reason::Damaged.refusal(format!("it does not open as a table: {cause}")))
            }
        };
        (inside, Arc::default())
    } else {
        if let Some(message) = not_text(&opened.head) {
            return Ok(Err(Reason::NotText.refusal(message)));
        }
        let opened = opened.into_lines(settings.encoding)?;
        if let Some(refusal) = no_words(&opened.head) {
            return Ok(Err(refusal));
        }
        let head = head_text(&opened.head);
        match route(&head, settings, detect) {
            Route::Direct(reader) => return Ok(reader.map(|(_, reader)| Content::Text(opened, reader))),
            Route::Wrapped(wrapper, refusal) => {
                let head = head.into_owned();
                let stream = TextStream::new(opened, settings.encoding);
                let doubt = Arc::clone(&stream.doubt);
                match ((wrapper.open)(&Start { text: &head, column, readers }, stream)?, refusal) {
                    (Inside::Nothing(_), Some(refusal)) => return Ok(Err(refusal)),
                    (inside, _) => (inside, doubt),
                }
            }
        }
    };
    let (extractor, may_be_tagged) = match inside {
        Inside::Nothing(refusal) => return Ok(Err(refusal)),
        Inside::Tokens(lines, sample, _) => return Ok(Ok(Content::Tokens(Opened::new(lines)?, sample))),
        Inside::Prose(extractor) => (extractor, false),
        Inside::Text(extractor) => (extractor, true),
    };
    Ok(Ok(Content::Blocks(Box::new(Extraction::new(source.key, extractor, may_be_tagged, doubt)?))))
}
