//! Runs installers.

use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use crate::settings::CANCEL_INTERVAL;
use crate::{Assets, FetchEvent};

/// How many of a failed installer's last lines are shown.
const TAIL: usize = 6;

/// Runs a command quietly, unless the caller cancels. An error names it and gives its last words.
fn run(assets: &Assets, command: &mut Command) -> Result<(), String> {
    assets.check_cancelled().map_err(|error| error.to_string())?;
    let program = Path::new(command.get_program()).display().to_string();
    tracing::debug!(?command, "running an installer");
    let outcome = status_and_output(assets, command, &program);
    assets.report(FetchEvent::Ended);
    let (status, output) = outcome.map_err(|error| format!("{program}: {error}"))?;
    if status.success() {
        return Ok(());
    }
    let lines: Vec<&str> = output.trim().lines().collect();
    Err(format!("{program} failed ({status})\n{}", lines[lines.len().saturating_sub(TAIL)..].join("\n")))
}

fn status_and_output(
    assets: &Assets,
    command: &mut Command,
    program: &str,
) -> io::Result<(ExitStatus, String)> {
    let mut log = tempfile::tempfile_in(&assets.cache)?;
    let mut child = command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?).spawn()?;
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        assets.report(FetchEvent::Installing { program });
        if assets.check_cancelled().is_err() {
            child.kill()?;
        }
        std::thread::sleep(CANCEL_INTERVAL);
    };
    let mut output = Vec::new();
    log.rewind()?;
    log.read_to_end(&mut output)?;
    Ok((status, String::from_utf8_lossy(&output).into_owned()))
}

/// Makes an environment of conda-forge's packages, whose checksums the installer verifies.
pub(crate) fn from_conda_forge(
    assets: &Assets,
    prefix: &Path,
    arguments: &[&str],
    notice: &str,
) -> Result<(), String> {
    let conda = assets.program(&["micromamba", "mamba", "conda"]);
    let conda = conda.ok_or("micromamba, mamba and conda are not on PATH")?;
    assets.note(notice);
    let channel = ["--override-channels", "-c", "conda-forge"];
    run(
        assets,
        Command::new(conda).args(["create", "-y", "-q", "-p"]).arg(prefix).args(channel).args(arguments),
    )
}
