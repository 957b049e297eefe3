//! Text for people. It may quote a corpus, so all of it is escaped, and a closed pipe never panics.

use std::io::{self, IsTerminal, Write};

use diathesis_table::for_terminal;
use tracing::Level;

/// Prints a line of progress, a warning or an error on standard error.
macro_rules! note {
    ($($format:tt)*) => { $crate::terminal::write_note(&format!($($format)*)) };
}

/// Prints a line of a command's answer on standard output, and gives a `Result`.
macro_rules! say {
    ($($format:tt)*) => { $crate::terminal::write_answer(&format!($($format)*)) };
}

pub(crate) fn write_note(text: &str) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(io::stderr(), "{}", for_terminal(text));
}

pub(crate) fn write_answer(text: &str) -> Result<(), crate::error::CliError> {
    writeln!(io::stdout(), "{}", for_terminal(text)).map_err(crate::error::CliError::Stdout)
}

/// Whether progress bars have a terminal to draw on.
pub(crate) fn shows_progress() -> bool {
    io::stderr().is_terminal()
}

/// Warnings always show; each `-v` adds a level.
pub(crate) fn start_tracing(verbosity: u8) {
    let level = [Level::WARN, Level::DEBUG].get(usize::from(verbosity)).copied().unwrap_or(Level::TRACE);
    let subscriber = tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(level);
    // This fails only if a subscriber is already set.
    let _ = match verbosity {
        0 => subscriber.without_time().with_target(false).try_init(),
        _ => subscriber.try_init(),
    };
}
