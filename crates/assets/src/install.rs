//! Runs installers.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use indicatif::ProgressBar;

use crate::Assets;

/// How many of a failed installer's last lines are shown.
const TAIL: usize = 6;

/// Runs a command quietly. An error names it and gives its last words.
pub(crate) fn run(command: &mut Command) -> Result<(), String> {
    let program = Path::new(command.get_program()).display().to_string();
    tracing::debug!(?command, "running an installer");
    let spinner = ProgressBar::new_spinner().with_message(program.clone());
    spinner.enable_steady_tick(Duration::from_millis(200));
    let output = command.stdin(Stdio::null()).output();
    spinner.finish_and_clear();
    let output = output.map_err(|error| format!("{program}: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    let words = if output.stderr.trim_ascii().is_empty() { &output.stdout } else { &output.stderr };
    let words = String::from_utf8_lossy(words);
    let lines: Vec<&str> = words.trim().lines().collect();
    Err(format!(
        "{program} failed ({})\n{}",
        output.status,
        lines[lines.len().saturating_sub(TAIL)..].join("\n")
    ))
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
    (assets.tell)(notice);
    let channel = ["--override-channels", "-c", "conda-forge"];
    run(Command::new(conda).args(["create", "-y", "-q", "-p"]).arg(prefix).args(channel).args(arguments))
}
