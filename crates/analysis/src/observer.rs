//! How the caller follows the work, and stops it.

use std::fmt;

/// Receives notes and progress as they arise, on any thread, and can cancel.
pub trait Observer: Send + Sync {
    /// Takes a note. The same notes are in the answer.
    fn note(&self, _note: &Note) {}

    /// Takes the state of a long task.
    fn progress(&self, _progress: &Progress<'_>) {}

    /// Is asked often. Once it says yes, the work ends with an error of the kind `Cancelled`.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// The observer that ignores everything and never cancels.
#[derive(Debug, Clone, Copy, Default)]
pub struct Silent;

impl Observer for Silent {}

/// How much a note matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// What is being done, or has been.
    Status,
    /// What a reader of the table could not tell from it.
    Note,
    /// A reason to doubt the counts.
    Warning,
}

/// Something to tell the user. It may quote the corpus, so escape it before showing it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// How much it matters.
    pub level: Level,
    /// What it says.
    pub text: String,
    /// What a file may hold of it, which quotes nothing.
    pub(crate) recorded: Option<String>,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.level {
            Level::Status => f.write_str(&self.text),
            Level::Note => write!(f, "note: {}", self.text),
            Level::Warning => write!(f, "warning: {}", self.text),
        }
    }
}

/// How far a task has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The task, such as `parsing` or a step's id.
    pub task: &'a str,
    /// What is counted, in the plural.
    pub unit: &'a str,
    /// How many are done.
    pub done: u64,
    /// How many there are, if that is known. The task has ended when it equals `done`.
    pub total: Option<u64>,
}

impl<'a> Progress<'a> {
    /// The state of `task`.
    pub fn new(task: &'a str, unit: &'a str, done: u64, total: Option<u64>) -> Self {
        Self { task, unit, done, total }
    }
}
