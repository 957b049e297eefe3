use crate::support::Sandbox;

const PIPELINE: &str = r#"
[verbs]
corpora = ["sample:verbs"]

[model-verbs]
repeats = 2
short_repeats = 1
samples = 1
permutations = 0
learners = ["rules"]

[model-verbs.setups.extended]
"#;

/// The steps that ran.
fn run(sandbox: &Sandbox, settings: &[&str]) -> Vec<String> {
    let (_, log) = sandbox.ok(&[&["run-experiment", "study.toml"], settings].concat());
    log.lines().filter_map(|line| Some(line.split_once(": ran ")?.0.to_owned())).collect()
}

#[test]
fn a_learners_parameter_reruns_only_the_model_and_the_report() {
    let sandbox = Sandbox::new();
    sandbox.write("study.toml", PIPELINE);
    run(&sandbox, &[]);
    let accuracy = sandbox.read("runs/study/tables/accuracy.csv");
    assert!(accuracy.starts_with("task,features,forms,learner,protocol,accuracy,se,baseline,"), "{accuracy}");
    assert!(accuracy.contains("all classes,extended,all,logistic,10-fold x 2,"), "{accuracy}");

    assert_eq!(run(&sandbox, &["--set", "model-verbs.rules.min_cases=12"]), ["model-verbs", "report"]);
    assert_ne!(sandbox.read("runs/study/tables/accuracy.csv"), accuracy);
}

#[test]
fn frequency_bands_give_each_class_as_many_verbs() {
    let sandbox = Sandbox::new();
    sandbox.write("study.toml", PIPELINE);
    run(&sandbox, &["--set", "sample.per_band=5", "--set", "sample.bands=1"]);
    let (kept, _) = sandbox.ok(&["inspect", "sample/verbs", "study.toml", "--where", "kept=true"]);
    assert_eq!(
        ["unergative", "unaccusative", "object-drop"].map(|class| kept.matches(class).count()),
        [5; 3]
    );
}
