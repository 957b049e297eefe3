//! Submitting to a controller that does not always answer, with scripts in Slurm's place.

use std::os::unix::fs::symlink;

use crate::support::Sandbox;

const TIMEOUT: &str =
    "echo 'sbatch: error: Batch job submission failed: Socket timed out on send/recv operation' >&2";

/// Runs one array, whose first `sbatch` does `first` and fails. Gives whether all went well, and what Slurm saw.
fn submit(first: &str) -> (bool, String) {
    let sandbox = Sandbox::new();
    let run = "SLURM_ARRAY_TASK_ID=0 sh \"$(cat script)\"";
    let sbatch = format!(
        "for script; do :; done; echo \"$script\" > script; echo sbatch >> seen
         if mkdir tried; then {first}; exit 1; fi; echo > queued"
    );
    // A queued job runs when the queue is next polled, and the first question goes unanswered.
    let squeue = format!(
        "if mkdir asked; then exit 1; fi; [ -e queued ] || exit 0
         case \"$*\" in *--states=all*) echo 1 ;; *) rm queued; echo ran >> seen; {run} ;; esac"
    );
    for (name, script) in
        [("sbatch", sbatch), ("squeue", squeue), ("scontrol", "".into()), ("scancel", "".into())]
    {
        sandbox.write(&format!("bin/{name}.sh"), script);
        let stand_in = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/tests/it/program.sh");
        symlink(stand_in, sandbox.path(&format!("bin/{name}"))).unwrap();
    }
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    let arguments = ["run-stage", "parse/verbs", "--executor=slurm", "--set=slurm.tasks_per_job=99"];
    let output = sandbox.command(&arguments).env("PATH", path).output().unwrap();
    (output.status.success(), sandbox.read("seen").replace('\n', " "))
}

#[test]
fn a_submission_that_was_lost_is_repeated() {
    assert_eq!(submit(TIMEOUT), (true, "sbatch sbatch ran ".into()));
}

#[test]
fn a_submission_whose_answer_was_lost_is_not() {
    assert_eq!(submit(&format!("echo > queued; {TIMEOUT}")), (true, "sbatch ran ".into()));
}

#[test]
fn a_refusal_is_final() {
    assert_eq!(submit("echo 'invalid partition specified' >&2"), (false, "sbatch ".into()));
}
