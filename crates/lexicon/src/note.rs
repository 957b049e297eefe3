//! Notes on how a list was read.

use std::fmt;

/// Something that the user should know about how a list was read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    /// The line or spreadsheet row, from 1, if the note is about one.
    pub line: Option<u64>,
    /// What was guessed, changed or skipped.
    pub message: String,
}

impl Note {
    pub(crate) fn at(line: u64, message: String) -> Self {
        Self { line: Some(line), message }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        f.write_str(&self.message)
    }
}
