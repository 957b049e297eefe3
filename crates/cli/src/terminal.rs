//! Text for people. It may quote a corpus, so all of it is escaped, and a closed pipe never panics.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use diathesis_analysis::{Error, Note, Observer, Progress};
use diathesis_table::for_terminal;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tracing::Level;
use tracing_subscriber::fmt::format::FmtSpan;

use crate::error::Result;

/// Prints a line of a command's answer on standard output, and gives a `Result`.
macro_rules! say {
    ($($format:tt)*) => { $crate::terminal::write_answer(&format!($($format)*)) };
}

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

pub(crate) fn write_note(text: &str) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(io::stderr(), "{}", for_terminal(text));
}

pub(crate) fn write_answer(text: &str) -> Result {
    Ok(writeln!(io::stdout(), "{}", for_terminal(text)).map_err(Error::Stream)?)
}

/// Prints notes on standard error and, if that is a terminal, a bar for the latest task.
pub(crate) struct Terminal {
    started: Instant,
    is_quiet: bool,
    draws: bool,
    bar: Mutex<Option<ProgressBar>>,
}

impl Terminal {
    pub(crate) fn new(is_quiet: bool) -> Self {
        Self {
            started: Instant::now(),
            is_quiet,
            draws: !is_quiet && io::stderr().is_terminal(),
            bar: Mutex::default(),
        }
    }

    pub(crate) fn clear(&self) {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

impl Observer for Terminal {
    fn note(&self, note: &Note) {
        if self.is_quiet && note.level < diathesis_analysis::Level::Warning {
            return;
        }
        match &*self.bar.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(bar) => bar.suspend(|| write_note(&note.to_string())),
            None => write_note(&note.to_string()),
        }
    }

    fn progress(&self, &Progress { task, unit, done, total, .. }: &Progress<'_>) {
        if !self.draws || (total.is_none() && self.started.elapsed() < PATIENCE) {
            return;
        }
        let mut shown = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        let task = for_terminal(task);
        shown.take_if(|bar| bar.prefix() != task || total == Some(done));
        if total != Some(done) {
            shown.get_or_insert_with(|| new_bar(&task, unit, total)).set_position(done);
        }
    }
}

fn new_bar(task: &str, unit: &str, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{prefix:18} {wide_bar} {human_pos}/{human_len} {msg} {elapsed}")
        }
        None => (ProgressBar::no_length(), "{spinner} {prefix}: {human_pos} {msg}, {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = bar.with_style(style).with_prefix(task.to_owned()).with_message(unit.to_owned());
    bar.enable_steady_tick(Duration::from_millis(250));
    bar.with_finish(ProgressFinish::AndClear)
}

/// Warnings always show. Each `-v` adds a level, and each span shows its fields and time as it closes.
pub(crate) fn start_tracing(verbosity: u8) {
    let level = [Level::WARN, Level::DEBUG].get(usize::from(verbosity)).copied().unwrap_or(Level::TRACE);
    let subscriber =
        tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(level).with_target(false);
    // This fails only if a subscriber is already set.
    let _ = match verbosity {
        0 => subscriber.without_time().try_init(),
        _ => subscriber.with_span_events(FmtSpan::CLOSE).try_init(),
    };
}
