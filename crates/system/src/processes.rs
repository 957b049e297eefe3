//! Child processes and signals.

use std::io;
#[cfg(unix)]
use std::os::unix::process::CommandExt;
#[cfg(windows)]
use std::os::windows::process::CommandExt;
use std::process::Command;

/// Whether this is a system that a cluster's jobs can run on.
pub const IS_UNIX: bool = cfg!(unix);

/// Does work on a stack of 8 MB, as the first thread has on Unix. On Windows it has 1 MB.
pub fn on_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    if cfg!(unix) {
        return work();
    }
    std::thread::scope(|scope| {
        match std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, &work) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(),
        }
    })
}

/// A command that the system's shell runs: `sh`, or `cmd` on Windows.
pub fn shell(line: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "/bin/sh" });
    #[cfg(unix)]
    command.args(["-c", line]);
    // With /S, cmd takes off the outer quotation marks and leaves the rest of the line alone.
    #[cfg(windows)]
    command.raw_arg(format!("/D /S /C \"{line}\""));
    command
}

/// Keeps the terminal's Ctrl-C from reaching a command.
pub fn shield_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    command.process_group(0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    }
}

/// The user, as other programs accept it: a number on Unix and a name on Windows.
pub fn user() -> String {
    #[cfg(unix)]
    return rustix::process::getuid().as_raw().to_string();
    #[cfg(windows)]
    return std::env::var("USERNAME").unwrap_or_default();
}

/// Takes over Ctrl-C, and SIGTERM or Ctrl-Break, for the rest of the process's life. The future ends on either.
///
/// # Errors
///
/// If the handlers cannot be installed. It must be called within a tokio runtime.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut interrupt, mut terminate) =
        (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_break()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// A process and its children, which all die when this is dropped or when we do.
#[derive(Debug)]
pub struct ProcessGroup {
    /// Leads the group, and kills it when its input ends. Only we hold that pipe, so it ends even if we are
    /// killed outright.
    #[cfg(unix)]
    guard: std::process::Child,
    /// Kills its processes when its one handle is closed.
    #[cfg(windows)]
    _job: win32job::Job,
}

impl ProcessGroup {
    /// Starts a command in a group of its own, which Ctrl-C does not reach.
    ///
    /// # Errors
    ///
    /// If the command cannot be started.
    pub fn spawn(command: &mut tokio::process::Command) -> io::Result<(Self, tokio::process::Child)> {
        #[cfg(unix)]
        {
            use std::process::Stdio;
            let mut guard = shell("trap '' HUP INT TERM; read -r line; kill -s KILL 0");
            guard.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let group = Self { guard: guard.spawn()? };
            let child = command.process_group(group.guard.id() as i32).spawn()?;
            Ok((group, child))
        }
        #[cfg(windows)]
        {
            let job = win32job::Job::create_with_limit_info(
                win32job::ExtendedLimitInfo::new().limit_kill_on_job_close(),
            )?;
            shield_from_ctrl_c(command.as_std_mut());
            let child = command.kill_on_drop(true).spawn()?;
            job.assign_process(child.raw_handle().ok_or(io::ErrorKind::NotFound)? as isize)?;
            Ok((Self { _job: job }, child))
        }
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        // The guard has not been waited for, so its id cannot have passed to another process.
        let _ = kill_process_group(Pid::from_child(&self.guard), Signal::KILL);
        let _ = self.guard.wait();
    }
}
