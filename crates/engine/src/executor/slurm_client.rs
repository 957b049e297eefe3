//! The four Slurm commands that the executor calls. Jobs are known by a name unique to one array.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Stdio;

use tokio::process::Command;

use crate::EngineError;

/// Slurm's own default for `MaxArraySize`.
const DEFAULT_ARRAY_LIMIT: usize = 1001;

async fn call(command: &mut Command) -> Result<String, EngineError> {
    let program = command.as_std().get_program().to_string_lossy().into_owned();
    // Ctrl-C could cut a submission short, and leave its job unknown.
    diathesis_system::shield_from_ctrl_c(command.as_std_mut());
    let output = command.stdin(Stdio::null()).output().await.map_err(|error| {
        EngineError::Slurm(format!("cannot start {program} ({error}); run on a node that can submit jobs"))
    })?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(EngineError::Slurm(format!("{program} failed: {}", said.trim())));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// squeue and scancel take default filters from the environment, which would hide our jobs.
fn unfiltered(program: &str, name: &str) -> Command {
    let mut command = Command::new(program);
    let prefix = format!("{}_", program.to_uppercase());
    for (variable, _) in std::env::vars_os() {
        if variable.as_encoded_bytes().starts_with(prefix.as_bytes()) {
            command.env_remove(variable);
        }
    }
    command.arg(format!("--name={name}")).arg(format!("--user={}", diathesis_system::user()));
    command
}

/// The most elements that the cluster allows in one array.
pub(super) async fn array_limit() -> usize {
    let config = call(Command::new("scontrol").args(["show", "config"])).await;
    config.ok().and_then(|config| limit_in(&config)).unwrap_or(DEFAULT_ARRAY_LIMIT)
}

/// Indices run from 0 to below `MaxArraySize`. The scheduler's `max_array_tasks` may lower the count further.
fn limit_in(config: &str) -> Option<usize> {
    let number_after = |key| {
        let digits = config.split_once(key)?.1.trim_start_matches([' ', '=']);
        digits.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    };
    ["MaxArraySize", "max_array_tasks"].into_iter().filter_map(number_after).min()
}

/// Submits `folder/run.sh` as an array. Each element logs to `INDEX.log` in that folder.
pub(super) async fn submit(
    name: &str,
    folder: &Path,
    array: &str,
    site: &[String],
) -> Result<(), EngineError> {
    let log = log_pattern(folder);
    // Ours come after the site's, and so win.
    let mut sbatch = Command::new("sbatch");
    sbatch.args(site).arg(format!("--job-name={name}")).arg(format!("--array={array}"));
    sbatch.arg(format!("--output={log}")).arg(format!("--error={log}")).arg("--open-mode=append");
    call(sbatch.arg(folder.join("run.sh"))).await.map(drop)
}

/// Whether a command failed because the controller did not answer. It may have been carried out all the same.
pub(super) fn went_unanswered(error: &EngineError) -> bool {
    const SIGNS: [&str; 6] = [
        "timed out",
        "unable to contact slurm controller",
        "zero bytes were transmitted",
        "temporarily unavailable",
        "standby mode",
        "connection reset",
    ];
    let said = error.to_string().to_lowercase();
    SIGNS.iter().any(|sign| said.contains(sign))
}

/// Whether the controller has the array, or has had it lately.
pub(super) async fn knows(name: &str) -> Result<bool, EngineError> {
    let listed = call(unfiltered("squeue", name).args(["--all", "--noheader", "--states=all"])).await?;
    Ok(!listed.trim().is_empty())
}

/// Slurm expands `%` anywhere in the path, and nothing in one with a backslash. There its own
/// messages are lost, but the script still writes the worker's.
fn log_pattern(folder: &Path) -> String {
    match folder.to_str().filter(|folder| !folder.contains('\\')) {
        Some(folder) => format!("{}/%a.log", folder.replace('%', "%%")),
        None => "/dev/null".to_owned(),
    }
}

/// Where an array stands in the queue.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// Every element is pending, for these reasons.
    Pending(String),
    /// An element is running or completing, or the scheduler has yet to look at it.
    Active,
    Gone,
}

pub(super) async fn standing(name: &str) -> Result<Standing, EngineError> {
    let listed = call(unfiltered("squeue", name).args(["--all", "--noheader", "--format=%T %r"])).await?;
    Ok(standing_in(&listed))
}

/// Each line has a state and a reason. A reason may hold spaces, and is `None` until the scheduler has one.
fn standing_in(listed: &str) -> Standing {
    let lines = listed.trim().lines().map(|line| line.trim().strip_prefix("PENDING "));
    match lines.map(|reason| reason.filter(|&reason| reason != "None")).collect::<Option<BTreeSet<_>>>() {
        None => Standing::Active,
        Some(reasons) if reasons.is_empty() => Standing::Gone,
        Some(reasons) => Standing::Pending(Vec::from_iter(reasons).join("; ")),
    }
}

pub(super) async fn cancel(name: &str) -> Result<(), EngineError> {
    call(&mut unfiltered("scancel", name)).await.map(drop)
}

#[cfg(test)]
mod tests {
    use super::{Standing, limit_in, standing_in};

    #[test]
    fn a_reason_is_given_only_while_nothing_runs() {
        let pending = |reason: &str| Standing::Pending(reason.to_owned());
        assert_eq!(standing_in("PENDING Priority\nPENDING Priority\n"), pending("Priority"));
        assert_eq!(standing_in("PENDING ReqNodeNotAvail, Reserved\n"), pending("ReqNodeNotAvail, Reserved"));
        assert_eq!(standing_in("PENDING Resources\nRUNNING None\n"), Standing::Active);
        assert_eq!(standing_in("PENDING None\n"), Standing::Active);
        assert_eq!(standing_in("\n"), Standing::Gone);
    }

    #[test]
    fn the_lower_of_the_two_array_limits_holds() {
        assert_eq!(limit_in("MaxArraySize            = 1001\nMaxJobCount = 10000"), Some(1001));
        assert_eq!(
            limit_in("MaxArraySize = 40000\nSchedulerParameters = defer,max_array_tasks=500,x"),
            Some(500)
        );
        assert_eq!(limit_in("ClusterName = local"), None);
    }
}
