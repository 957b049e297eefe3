//! What a wrapper must be able to do: recognise a file by its head, and take the text out step by step.

use std::io;

use diathesis_decode::{Stream, TextStream};

use super::blocks::Extract;
use crate::readers::{Layout, Readers};
use crate::refusal::Refusal;

/// The start of a file, and the column that the user names.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Start<'a> {
    pub text: &'a str,
    pub column: Option<&'a str>,
    pub readers: Readers,
}

/// A kind of wrapper.
pub(crate) struct Wrapper {
    pub is_table: bool,
    pub recognises: fn(&Start<'_>) -> bool,
    pub open: fn(&Start<'_>, TextStream) -> io::Result<Inside>,
}

/// What a wrapper holds.
pub(crate) enum Inside {
    /// Text that is known to have no tags.
    Prose(Box<dyn Extractor>),
    /// Text that may be tagged.
    Text(Box<dyn Extractor>),
    /// A table of tokens, as lines with tabs, with the first of them and their layout.
    Tokens(Stream, String, Layout),
    Nothing(Refusal),
}

pub(crate) trait Extractor: Send {
    /// Takes out a little more: a line, a row or an element. Says whether the file may hold more.
    fn step(&mut self, out: &mut Extract) -> io::Result<bool>;
}

/// A wrapper that goes line by line.
pub(super) trait ByLine: Send + 'static {
    fn line(&mut self, number: u64, text: &str, out: &mut Extract);

    /// Deals with what is still held at the end of the file.
    fn end(&mut self, _out: &mut Extract) {}
}

pub(super) fn by_line(stream: TextStream, state: impl ByLine) -> Box<dyn Extractor> {
    Box::new((stream, state))
}

impl<S: ByLine> Extractor for (TextStream, S) {
    fn step(&mut self, out: &mut Extract) -> io::Result<bool> {
        let next = self.0.next_line_with_end()?;
        out.has_returns = next.as_ref().is_some_and(|(.., end)| *end > 1);
        let line = next.map(|(number, text, _)| (number, text));
        match &line {
            Some((number, text)) => self.1.line(*number, text, out),
            None => self.1.end(out),
        }
        Ok(line.is_some())
    }
}
