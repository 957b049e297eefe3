//! How a caller follows a run and stops it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use crate::EngineError;

/// A request to stop, which any thread may make. Clones share it.
#[derive(Debug, Clone, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// Asks the run to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether anyone has asked.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn check(&self) -> Result<(), EngineError> {
        if self.is_cancelled() { Err(EngineError::Interrupted) } else { Ok(()) }
    }

    /// Waits, unless the run is cancelled meanwhile.
    pub(crate) async fn sleep(&self, time: Duration) -> Result<(), EngineError> {
        let end = Instant::now() + time;
        while Instant::now() < end {
            sleep_until(end.min(Instant::now() + Duration::from_millis(50))).await;
            self.check()?;
        }
        Ok(())
    }
}

/// Follows a flag that the caller already has.
impl From<Arc<AtomicBool>> for Cancellation {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// Something that happens during a run. It displays as one line for people.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A step has work to do, or one more of its tasks has ended.
    #[non_exhaustive]
    Progress {
        /// The step's id.
        step: &'static str,
        /// How many of its tasks are done, those from earlier runs included.
        done: usize,
        /// How many it has.
        tasks: usize,
    },
    /// All of a step's jobs are pending in Slurm's queue.
    #[non_exhaustive]
    Waiting {
        /// The step's id.
        step: &'static str,
        /// Slurm's own reason, such as `Resources` or `PartitionTimeLimit`.
        reason: String,
    },
    /// Something that the user should know, and that does not stop the run.
    Warning(String),
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Progress { step, done, tasks } => write!(f, "{step}: {done} of {tasks} tasks"),
            Self::Waiting { step, reason } => write!(f, "{step}: pending in Slurm's queue: {reason}"),
            Self::Warning(text) => f.write_str(text),
        }
    }
}

/// The caller's hold on a run. By default it cannot be stopped, and warnings go to `tracing`.
#[derive(Clone)]
#[must_use]
pub struct Control {
    pub(crate) cancellation: Cancellation,
    pub(crate) stops_on_signals: bool,
    observer: Arc<dyn Fn(&Event) + Send + Sync>,
}

impl Default for Control {
    fn default() -> Self {
        Self { cancellation: Cancellation::default(), stops_on_signals: false, observer: Arc::new(log) }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("cancellation", &self.cancellation).finish_non_exhaustive()
    }
}

fn log(event: &Event) {
    if !matches!(event, Event::Progress { .. }) {
        tracing::warn!("{event}");
    }
}

impl Control {
    /// Once this is cancelled no task starts, cluster jobs are withdrawn, and tasks under way stop at their
    /// next input or output. The run returns when they have.
    pub fn cancellation(self, cancellation: Cancellation) -> Self {
        Self { cancellation, ..self }
    }

    /// Gives every [`Event`] to `observer`, on another thread than the caller's.
    pub fn on_event(self, observer: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        Self { observer: Arc::new(observer), ..self }
    }

    /// For a program's `main`: handles SIGINT and SIGTERM for the rest of the process's life. On either, the run
    /// withdraws its cluster jobs and returns at once, and the caller should exit.
    pub fn stop_on_signals(self) -> Self {
        Self { stops_on_signals: true, ..self }
    }

    pub(crate) fn tell(&self, event: &Event) {
        (self.observer)(event);
    }

    pub(crate) fn warn(&self, text: String) {
        self.tell(&Event::Warning(text));
    }
}
