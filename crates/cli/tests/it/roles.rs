//! Role labelling, through the pipeline.

use crate::support::Sandbox;

const PIPELINE: &str = r#"
[frames]
corpus = "sample:framenet"
[annotate]
parses = "sample:frames.conllu"
[bands]
bounds = [5, 7, 9, 11]
seeds = 1
[model-roles]
folds = 3
"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("roles.toml", PIPELINE);
    sandbox
}

#[test]
fn both_experiments_run_and_the_first_can_be_switched_off() {
    let sandbox = sandbox();
    let rows_by_experiment = |setting| {
        sandbox.ok(&["run-experiment", "roles.toml", "--set", setting]);
        sandbox.ok(&["inspect", "model-roles", "roles.toml", "--output", "counts.csv"]);
        let counts = sandbox.read("counts.csv");
        ["1,", "2,"].map(|start| counts.lines().filter(|line| line.starts_with(start)).count())
    };
    // Frames x folds x learners x (parsed, gold, and gold without lexical features or, on the sample, the weaker model).
    assert_eq!(rows_by_experiment("model-roles.experiment_1=true"), [8 * 3 * 2 * 3, 8 * 3 * 2 * 3]);
    assert_eq!(rows_by_experiment("model-roles.experiment_1=false"), [0, 8 * 3 * 2 * 3]);
    let (candidates, _) = sandbox.ok(&["inspect", "extract/candidates", "roles.toml"]);
    assert!(candidates.contains("nsubj"), "{candidates}");
}

#[test]
fn bad_settings_are_refused_before_any_work() {
    let sandbox = sandbox();
    for (setting, message) in
        [("model-roles.folds=1", "between 2 and 100"), ("model-roles.mbl.k=0", "`k` must be")]
    {
        let output = sandbox.command(&["status", "roles.toml", "--set", setting]).output().unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(message),
            "{output:?}"
        );
    }
}
