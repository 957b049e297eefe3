//! One parser process.

use std::io;
use std::process::Stdio;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use diathesis_system::ProcessGroup;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::answer::Reader;
use crate::program::Program;
use crate::request::Request;

/// The longest line that a parser may print.
const MAX_LINE: u64 = 16 << 20;
/// How much of the end of a worker's stderr is kept.
const STDERR_TAIL: usize = 4096;
/// How long a dying worker has to give its exit status and the end of its stderr.
const EXIT_WAIT: Duration = Duration::from_secs(1);

/// When a worker's input is closed.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Close {
    Never,
    /// This long after the batch is written, if the answers are still not in.
    After(Duration),
}

/// A process and its children, which all die when this is dropped or when we do.
pub(crate) struct Worker {
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: BufReader<ChildStdout>,
    stderr: Arc<Mutex<Vec<u8>>>,
    stderr_task: JoinHandle<()>,
    group: ProcessGroup,
    /// The sentences answered so far.
    pub served: usize,
}

impl Worker {
    pub fn start(program: &Program) -> io::Result<Self> {
        let mut command = program.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, mut child) = ProcessGroup::spawn(&mut command)?;
        let stdout = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let stderr = Arc::default();
        let pipe = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr_task = tokio::spawn(keep_tail(pipe, Arc::clone(&stderr)));
        tracing::debug!(parser = program.name, pid = child.id(), "started a worker");
        Ok(Self { stdin: child.stdin.take(), child, stdout, stderr, stderr_task, group, served: 0 })
    }

    /// Whether it can take another batch.
    pub fn is_open(&mut self) -> bool {
        self.stdin.is_some() && matches!(self.child.try_wait(), Ok(None))
    }

    /// Sends `input` and adds an answer for each request, up to the first that fails.
    /// An error says what the worker did.
    pub async fn exchange(
        &mut self,
        input: &str,
        requests: &[Request],
        (close, time_limit): (Close, Duration),
        answers: &mut Vec<String>,
    ) -> Result<(), String> {
        let stdin = &mut self.stdin;
        // Writing and reading overlap, or both sides would block on full pipes.
        let write = async {
            let Some(pipe) = stdin else { return };
            // A worker that stops reading is found out by what it fails to answer.
            let _ = pipe.write_all(input.as_bytes()).await;
            if let Close::After(wait) = close {
                sleep(wait).await;
                *stdin = None;
            }
        };
        let read = read_answers(&mut self.stdout, requests, time_limit, answers);
        let outcome = tokio::select! {
            outcome = read => outcome,
            outcome = async { write.await; std::future::pending().await } => outcome,
        };
        self.served += requests.len();
        match outcome {
            Ok(()) => Ok(()),
            Err(Fault::Wrong(problem)) => Err(problem),
            Err(Fault::Ended) => Err(match timeout(EXIT_WAIT, self.child.wait()).await {
                Ok(Ok(status)) => format!("stopped ({status}) before it had answered"),
                _ => "closed its output before it had answered".into(),
            }),
        }
    }

    /// Kills it and gives the end of its stderr.
    pub async fn kill_and_read_stderr(mut self) -> String {
        drop(self.group);
        let _ = timeout(EXIT_WAIT, &mut self.stderr_task).await;
        let tail = self.stderr.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(&tail).trim().to_owned()
    }
}

enum Fault {
    Ended,
    Wrong(String),
}

async fn read_answers(
    stdout: &mut BufReader<ChildStdout>,
    requests: &[Request],
    time_limit: Duration,
    answers: &mut Vec<String>,
) -> Result<(), Fault> {
    let mut line = Vec::new();
    for request in requests {
        let mut reader = Reader::new(request);
        let deadline = Instant::now() + time_limit;
        let answer = loop {
            line.clear();
            let mut limited = (&mut *stdout).take(MAX_LINE);
            let read = timeout_at(deadline, limited.read_until(b'\n', &mut line)).await;
            // A worker that prints comments for ever never makes the read wait.
            let (Ok(read), true) = (read, Instant::now() < deadline) else {
                let what = if reader.started() { "only part of an answer" } else { "no answer" };
                let seconds = time_limit.as_secs();
                return Err(Fault::Wrong(format!("gave {what} in {seconds} s (the `timeout` setting)")));
            };
            if line.len() as u64 == MAX_LINE {
                return Err(Fault::Wrong(format!("printed a line of over {} MB", MAX_LINE >> 20)));
            }
            // A line without its end may have been cut short; the last blank line may be missing.
            let ended = read.is_err() || !line.ends_with(b"\n");
            let text = String::from_utf8_lossy(&line);
            let whole = !ended || text.split('\t').count() == 10;
            let mut answer = if whole { reader.line(&text).map_err(Fault::Wrong)? } else { None };
            if ended {
                answer = Some(reader.line("").map_err(Fault::Wrong)?.ok_or(Fault::Ended)?);
            }
            if let Some(answer) = answer {
                break answer;
            }
        };
        answers.push(answer);
    }
    Ok(())
}

async fn keep_tail(mut pipe: ChildStderr, tail: Arc<Mutex<Vec<u8>>>) {
    let mut chunk = vec![0; STDERR_TAIL];
    while let Ok(length @ 1..) = pipe.read(&mut chunk).await {
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend_from_slice(&chunk[..length]);
        let excess = tail.len().saturating_sub(STDERR_TAIL);
        tail.drain(..excess);
    }
}
